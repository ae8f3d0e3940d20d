/* What the picture says: the names of bodies, the lean of a landing, and the verdict. */
#include <stdio.h>

#include "draw/scene/camera.h"
#include "draw/scene/viewport.h"

enum {
    MOST_NAMED_BODIES = 10 /* in a larger crowd, only the selected body is named */
};

/* Blanks, the dots of trails, the backdrop, and the ripples below a pool's surface. */
static bool is_clear(struct canvas_cell cell)
{
    bool is_dot = cell.glyph == '.' || cell.glyph == '\'' ||
                  ((cell.glyph > '~' || cell.glyph == '+') && cell.style.colour == COLOUR_FAINT);
    bool is_ripple = cell.glyph == '~' && cell.style.colour >= colour_shade(COLOUR_WATER, 2);
    return cell.wash == COLOUR_PLAIN && (cell.glyph == ' ' || is_dot || is_ripple);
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
    struct bounds bounds = body_bounds(body);
    vec2 low = viewport_point(viewport, bounds.low);
    vec2 high = viewport_point(viewport, bounds.high);
    vec2 middle = vec2_between(low, high, 0.5);
    double width = canvas_text_width(body->name);
    const vec2 places[] = {
        {middle.x - width / 2 + 0.5, high.y - 1.5},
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
            name_body(viewport, body, PLAIN(COLOUR_FAINT));
        }
    }
}

void draw_verdict(struct canvas canvas, const struct bottle *bottle)
{
    if (bottle->flight.phase == PHASE_UPRIGHT) {
        canvas_centre(canvas, 0, REVERSED(COLOUR_GOOD), " \\o/  UPRIGHT!  \\o/ ");
    } else if (bottle->flight.phase == PHASE_ON_CAP) {
        canvas_centre(canvas, 0, REVERSED(COLOUR_WARNING), " \\o/  ON ITS CAP!  \\o/ ");
    } else if (bottle->flight.phase == PHASE_FALLEN) {
        canvas_centre(canvas, 0, REVERSED(COLOUR_BAD), " fallen ");
    }
}

/* As a bottle lands: the range of lean from which its weight turns it back upright. The range
 * widens as the water falls to the base, which is why water helps a landing. */

static const double NEAR_THE_TABLE = 0.3; /* of the bottle's height, under its base */
static const double RAY_LENGTH = 0.95;    /* of its height */

/* From the vertical, anticlockwise, between -pi and pi. */
static double lean_of(const struct world *world, const struct bottle *bottle)
{
    return remainder(bottle->body->now.angle - world->spec.tilt, 2 * PI);
}

static bool is_landing(const struct world *world, const struct bottle *bottle)
{
    if (!world->table || fabs(lean_of(world, bottle)) > PI / 3) {
        return false;
    }
    double clearance = body_to_local(world->table, body_to_world(bottle->body, (vec2){0, 0})).y;
    bool falls = vec2_dot(world_totals(world).momentum, spec_up(&world->spec)) < 0;
    return bottle->flight.phase == PHASE_LANDING ||
           (bottle->flight.phase == PHASE_FLIGHT && falls &&
            clearance < NEAR_THE_TABLE * bottle->vessel.height);
}

static struct style style_for(struct tipping_angles range, double lean)
{
    return PLAIN(lean < range.left && lean > -range.right ? COLOUR_GOOD : COLOUR_BAD);
}

/* The rays show where each wall would be when the bottle is about to tip that way. */
void draw_lean_range(const struct viewport *viewport, const struct world *world,
                     const struct bottle *bottle)
{
    if (!is_landing(world, bottle)) {
        return;
    }
    struct tipping_angles range = bottle_tipping_angles(bottle);
    struct pen pen = viewport_pen(viewport, style_for(range, lean_of(world, bottle)));
    vec2 base = body_to_world(bottle->body, (vec2){0, 0});
    vec2 along_table = vec2_rotate((vec2){1, 0}, world->table->now.rotation);
    for (int side = -1; side <= 1; side += 2) {
        double angle = world->spec.tilt + (side < 0 ? range.left : -range.right);
        vec2 foot = vec2_add_scaled(base, along_table, side * bottle->vessel.radius);
        vec2 tip = vec2_add_scaled(foot, (vec2){-sin(angle), cos(angle)},
                                   RAY_LENGTH * bottle->vessel.height);
        pen_line(&pen, viewport_point(viewport, foot), viewport_point(viewport, tip));
    }
}

void draw_lean_caption(struct canvas canvas, const struct world *world, const struct bottle *bottle)
{
    if (!is_landing(world, bottle)) {
        return;
    }
    struct tipping_angles range = bottle_tipping_angles(bottle);
    double lean = lean_of(world, bottle);
    char text[64];
    snprintf(text, sizeof text, " lean %2.0f deg; it tips at %2.0f ", fabs(lean) / DEGREE,
             (lean > 0 ? range.left : range.right) / DEGREE);
    canvas_centre(canvas, 0, style_for(range, lean), text);
}
