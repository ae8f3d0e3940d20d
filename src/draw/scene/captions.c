/* What the picture says: the names of bodies, the lean of a landing, and the verdict. */
#include <stdio.h>

#include "draw/scene/camera.h"
#include "draw/scene/viewport.h"

enum {
    MOST_NAMED_BODIES = 10 /* in a larger crowd, only the selected body is named */
};

/* Blanks, the dots of trails, and the ripples below a pool's surface. */
static bool is_clear(struct canvas_cell cell)
{
    bool is_dot = cell.glyph == '.' || cell.glyph == '\'' ||
                  (cell.glyph > '~' && cell.style.colour == COLOUR_FAINT);
    bool is_ripple = cell.glyph == '~' && cell.style.colour >= colour_shade(COLOUR_WATER, 2);
    return (cell.wash == COLOUR_PLAIN || cell.wash == COLOUR_DEEP) &&
           (cell.glyph == ' ' || is_dot || is_ripple);
}

bool write_if_clear(struct canvas canvas, int column, int row, struct style style, const char *text)
{
    int width = canvas_text_width(text);
    for (int i = -1; i <= width; i++) {
        const struct canvas_cell *cell = canvas_at(canvas, column + i, row);
        if (cell ? !is_clear(*cell) : i >= 0 && i < width) {
            return false;
        }
    }
    canvas_text(canvas, column, row, style, text);
    return true;
}

/* Above the body if there is room; otherwise right of it, below it, or left of it. */
static void name_body(const struct viewport *viewport, const struct body *body, struct style style)
{
    struct bounds bounds = bounds_turned(body_bounds(body), rotation_of(viewport->roll));
    vec2 low = camera_to_screen(&viewport->camera, bounds.low);
    vec2 high = camera_to_screen(&viewport->camera, bounds.high);
    vec2 middle = vec2_between(low, high, 0.5);
    double width = canvas_text_width(body->name);
    const vec2 places[] = {
        {middle.x - width / 2 + 0.5, high.y - 1.2},
        {high.x + 2, middle.y},
        {middle.x - width / 2 + 0.5, low.y + 1},
        {low.x - width - 1, middle.y},
    };
    for (int i = 0; i < COUNT_OF(places); i++) {
        if (write_if_clear(viewport->canvas, cell_of(places[i].x), cell_of(places[i].y), style,
                           body->name)) {
            return;
        }
    }
}

void draw_names(const struct viewport *viewport, const struct world *world, int selected)
{
    int movable = movable_count(world);
    if (selected >= 0 && movable > 1) {
        name_body(viewport, &world->bodies[selected], REVERSED(body_style(world, selected).colour));
    }
    for (int i = 0; i < world->body_count && movable <= MOST_NAMED_BODIES; i++) {
        const struct body *body = &world->bodies[i];
        bool is_landmark = !body_is_movable(body) && !body->solid;
        if (i != selected && (is_landmark || (body_is_movable(body) && movable > 1))) {
            name_body(viewport, body, PLAIN(body_style(world, i).colour));
        }
    }
}

/* Waves spread from the point that took the blow. */
void draw_blow(const struct viewport *viewport, const struct world *world,
               const struct bottle *bottle)
{
    static const double LASTS = 0.08; /* s */
    double age = (world->clock.time - bottle->flight.touchdown_time) / LASTS;
    if (!bottle->flight.touched || age > 1 || bottle->flight.touchdown_speed < 0.3) {
        return;
    }
    struct bounds bounds = body_bounds(bottle->body);
    vec2 low = viewport_point(viewport, bounds.low), high = viewport_point(viewport, bounds.high);
    double spread = (1 + 3 * age) * bottle->vessel.radius * viewport->camera.scale / 3;
    const char *left = age < 0.5 ? "((" : "(", *right = age < 0.5 ? "))" : ")";
    for (int row = 0; row < 1 + (spread > 2); row++) {
        int at = cell_of(low.y - 0.6) - row;
        write_if_clear(viewport->canvas, cell_of(low.x - spread) - 2 + row, at,
                       BOLD(COLOUR_WARNING), left);
        write_if_clear(viewport->canvas, cell_of(high.x + spread) + 1 - row, at,
                       BOLD(COLOUR_WARNING), right);
    }
}

/* The range of lean from which its weight turns it back upright. That range widens as the water
 * falls to the base, which is why water helps a landing. */
static void draw_lean(struct canvas canvas, const struct world *world, const struct bottle *bottle)
{
    static const double WIDEST = 35 * DEGREE;
    struct tipping_angles range = bottle_tipping_angles(bottle);
    double lean = remainder(bottle->body->now.angle - world->spec.tilt, 2 * PI);
    struct style style = BOLD(lean < range.left && lean > -range.right ? COLOUR_GOOD : COLOUR_BAD);
    char text[64];
    snprintf(text, sizeof text, "lean %2.0f deg; it tips at %2.0f", fabs(lean) / DEGREE,
             (lean > 0 ? range.left : range.right) / DEGREE);
    canvas_centre(canvas, 1, style, text);
    const double marks[] = {range.left, -range.right, lean};
    int half = int_min(canvas.width / 2 - 1, 14), middle = canvas.width / 2;
    canvas_fill(canvas, (struct rect){middle - half, 2, 2 * half + 1, 1},
                canvas_glyph(canvas, '.', u'·'), PLAIN(COLOUR_FAINT));
    for (int i = 0; i < COUNT_OF(marks); i++) {
        int column = middle - (int)lround(half * clamp(marks[i] / WIDEST, -1, 1));
        canvas_put(canvas, column, 2, (unsigned char)"[]I"[i], i < 2 ? BOLD(COLOUR_PLAIN) : style);
    }
}

void draw_landing(struct canvas canvas, const struct world *world, const struct bottle *bottle)
{
    enum phase phase = bottle->flight.phase;
    if (phase == PHASE_UPRIGHT) {
        canvas_centre(canvas, 1, REVERSED(COLOUR_GOOD), " \\o/  UPRIGHT!  \\o/ ");
    } else if (phase == PHASE_ON_CAP) {
        canvas_centre(canvas, 1, REVERSED(COLOUR_WARNING), " \\o/  ON ITS CAP!  \\o/ ");
    } else if (phase == PHASE_FALLEN) {
        canvas_centre(canvas, 1, REVERSED(COLOUR_BAD), " fallen ");
    } else if (bottle->flight.touched && cos(bottle->body->now.angle - world->spec.tilt) > 0.5) {
        draw_lean(canvas, world, bottle);
    }
}
