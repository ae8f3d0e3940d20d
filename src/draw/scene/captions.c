/* Words in the picture: the names of bodies, and the verdict on a throw. */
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
    return cell.wash == WASH_NONE && (cell.glyph == ' ' || is_dot || is_ripple);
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
