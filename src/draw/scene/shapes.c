/* Circles, polygons, springs and pivots. */
#include "draw/scene/viewport.h"

struct style body_style(const struct world *world, int body)
{
    if (body < world->bottle_count) {
        return PLAIN(COLOUR_SHELL);
    }
    if (!body_is_movable(&world->bodies[body])) {
        return PLAIN(COLOUR_GROUND);
    }
    return BOLD(colour_shade(COLOUR_SERIES, (body - world->bottle_count + 1) % SERIES_SHADES));
}

/* A circle of a few cells looks rounder as one of these than as lines. */
static const struct sprite {
    double below_radius; /* columns */
    int width, height;
    const char *rows[4]; /* x is the inside */
} SPRITES[] = {
    {0.6, 1, 1, {"o"}},
    {1.0, 1, 1, {"O"}},
    {1.3, 2, 1, {"()"}},
    {1.9, 3, 3, {" _", "(_)", ""}},
    {2.5, 4, 2, {"/\"\"\\", "\\__/"}},
    {3.5, 6, 3, {" .--.", "(xxxx)", " '--'"}},
    {4.5, 8, 4, {" .-\"\"-.", "/xxxxxx\\", "\\xxxxxx/", " '-..-'"}},
};

/* False if the circle is too large for a sprite. */
static bool draw_small_disc(const struct pen *pen, vec2 centre, double radius, char filling)
{
    const struct sprite *sprite = SPRITES;
    while (radius >= sprite->below_radius) {
        if (++sprite == SPRITES + COUNT_OF(SPRITES)) {
            return false;
        }
    }
    vec2 corner = {centre.x + 0.5 - sprite->width / 2.0, centre.y + 0.5 - sprite->height / 2.0};
    for (int row = 0; row < sprite->height; row++) {
        const char *text = sprite->rows[row];
        for (int column = 0; text[column]; column++) {
            int glyph = text[column] == 'x' ? filling : (text[column] == ' ' ? 0 : text[column]);
            if (glyph) {
                pen_mark(pen, (vec2){corner.x + column, corner.y + row}, (unsigned)glyph);
            }
        }
    }
    return true;
}

double body_depth(const void *body, vec2 point)
{
    const struct shape *shape = &((const struct body *)body)->shape;
    vec2 local = body_to_local(body, point);
    double depth = shape->radius - vec2_length(local);
    for (int i = 0; shape->kind == SHAPE_POLYGON && i < shape->count; i++) {
        vec2 edge = vec2_sub(shape->vertices[(i + 1) % shape->count], shape->vertices[i]);
        depth =
            fmin(depth, vec2_cross(edge, vec2_sub(local, shape->vertices[i])) / vec2_length(edge));
    }
    return depth;
}

struct region body_region(const struct body *body)
{
    return (struct region){body_depth, body, body_bounds(body), NULL};
}

void draw_disc(const struct viewport *viewport, vec2 centre, double radius, struct style style,
               char filling)
{
    struct pen pen = viewport_pen(viewport, style);
    double columns = radius * viewport->camera.scale;
    struct body disc = {.shape = {SHAPE_CIRCLE, .radius = radius},
                        .now = {.position = centre, .rotation = rotation_of(0)}};
    if ((viewport->canvas.glyphs == GLYPHS_FINE && columns > 0.6) ||
        !draw_small_disc(&pen, viewport_point(viewport, centre), columns, filling)) {
        region_draw(viewport, body_region(&disc), style, filling);
    }
}

static void draw_wheel(const struct viewport *viewport, const struct body *body, struct style style,
                       char filling)
{
    double radius = body->shape.radius;
    double columns = radius * viewport->camera.scale;
    vec2 middle = body_to_world(body, (vec2){0, 0});
    draw_disc(viewport, middle, radius, style, filling);
    if (columns > 8 && viewport->canvas.glyphs == GLYPHS_FINE && viewport->canvas.tinted &&
        style.colour != COLOUR_FAINT) {
        draw_disc(viewport, middle, radius * (1 - 1.5 / columns), PLAIN(COLOUR_GLASS),
                  ' '); /* a tyre */
    }
    if (columns < 1.3 && !body->solid && !body_is_movable(body)) { /* a target */
        vec2 at = viewport_point(viewport, middle);
        canvas_text(viewport->canvas, cell_of(at.x) - 1, cell_of(at.y), BOLD(COLOUR_BAD), "(+)");
    }
    if (columns >= 2.5 && body_is_movable(body)) { /* a spoke, to show it turning */
        struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_PLAIN));
        vec2 tip = {radius * fmax(1 - 1.5 / columns, 0.5), 0};
        pen_line(&pen, viewport_point(viewport, middle), viewport_body_point(viewport, body, tip));
    }
}

/* In ASCII, a rectangle that is square to the screen is neatest on whole cells. Its size is rounded
 * apart from its place, so that it keeps its shape as it moves. False for any other shape. */
static bool draw_level_box(const struct pen *pen, const vec2 *points, int count, char filling)
{
    struct bounds bounds = EMPTY_BOUNDS;
    for (int i = 0; i < count; i++) {
        vec2 edge = vec2_sub(points[(i + 1) % count], points[i]);
        if (count != 4 || fmin(fabs(edge.x), fabs(edge.y)) > 0.25) {
            return false;
        }
        bounds_include(&bounds, points[i], 0);
    }
    int width = int_max(cell_of(bounds_size(bounds).x + 1), 1);
    int height = int_max(cell_of(bounds_size(bounds).y + 0.5), 1);
    int left = cell_of((bounds.low.x + bounds.high.x - width) / 2 + 0.5);
    int top = cell_of(bounds.high.y + 0.5) - height;
    canvas_fill(pen->canvas, (struct rect){left, top, width, height}, '|', pen->style);
    struct rect inside = {left + 1, top, width - 2, height};
    canvas_fill(pen->canvas, inside, (unsigned char)filling, pen->style);
    canvas_fill(pen->canvas, (struct rect){left + 1, top - 1, width - 2, 1}, '_', pen->style);
    if (filling == ' ') {
        inside = (struct rect){left + 1, top + height - 1, width - 2, 1};
        canvas_fill(pen->canvas, inside, '_', pen->style);
    }
    return true;
}

static void draw_polygon(const struct viewport *viewport, const struct body *body,
                         struct style style, char filling)
{
    struct pen pen = viewport_pen(viewport, style);
    if (body->shape.radius * viewport->camera.scale < 1.8) {
        vec2 middle = viewport_point(viewport, body_centre(body));
        if (body->shape.radius * viewport->camera.scale < 1) {
            pen_mark(&pen, middle, canvas_glyph(viewport->canvas, '#', u'■'));
        } else {
            canvas_text(viewport->canvas, cell_of(middle.x - 0.5), cell_of(middle.y), style, "[]");
        }
        return;
    }
    vec2 points[MAX_VERTICES];
    for (int i = 0; i < body->shape.count; i++) {
        points[i] = viewport_body_point(viewport, body, body->shape.vertices[i]);
    }
    if (viewport->canvas.glyphs == GLYPHS_FINE ||
        !draw_level_box(&pen, points, body->shape.count, filling)) {
        region_draw(viewport, body_region(body), style, filling);
    }
}

void draw_body(const struct viewport *viewport, const struct body *body, struct style style)
{
    char filling = body_is_movable(body) || !body->solid ? ' ' : '/';
    if (body->shape.kind == SHAPE_CIRCLE) {
        draw_wheel(viewport, body, style, filling);
    } else if (body->shape.kind == SHAPE_POLYGON) {
        draw_polygon(viewport, body, style, filling);
    }
}

/* One cell thick. As it stretches, its coils part. */
static void draw_ascii_spring(const struct pen *pen, vec2 from, vec2 to, int coils)
{
    vec2 along = vec2_sub(to, from);
    bool level = fabs(along.x) > fabs(along.y);
    const char *coil = level ? "/\\_W" : "><|z"; /* its two halves, a gap, and one squeezed shut */
    double cells = fmin(fmax(fabs(along.x), fabs(along.y)), 1000);
    double pitch = cells / coils;
    for (int i = 0; i < cells; i++) {
        int part = pitch < 1.7 ? 3 : int_min((int)fmod(i, pitch), 2);
        pen_mark(pen, vec2_add_scaled(from, along, i / cells), (unsigned char)coil[part]);
    }
}

void draw_spring(const struct viewport *viewport, vec2 from, vec2 to, int coils, double radius,
                 struct style style)
{
    struct pen pen = viewport_pen(viewport, style);
    if (viewport->canvas.glyphs == GLYPHS_ASCII) {
        draw_ascii_spring(&pen, viewport_point(viewport, from), viewport_point(viewport, to),
                          coils);
        return;
    }
    vec2 along = vec2_sub(to, from);
    double length = vec2_length(along);
    if (length == 0) {
        return;
    }
    vec2 aside = vec2_scale(vec2_perp(along), radius / length);
    vec2 last = from;
    for (int i = 0; i <= 2 * coils; i++) {
        vec2 next = vec2_add_scaled(from, along, (i + 0.5) / (2 * coils));
        next = i < 2 * coils ? vec2_add_scaled(next, aside, i % 2 ? -1 : 1) : to;
        pen_line(&pen, viewport_point(viewport, last), viewport_point(viewport, next));
        last = next;
    }
}

static vec2 attached_point(const struct body *body, vec2 at)
{
    return body ? body_to_world(body, at) : at;
}

void draw_springs(const struct viewport *viewport, const struct world *world)
{
    struct pen anchor = viewport_pen(viewport, BOLD(COLOUR_GROUND));
    for (int i = 0; i < world->spring_count; i++) {
        const struct spring *spring = &world->springs[i];
        vec2 from = attached_point(spring->from, spring->spec->from.at);
        vec2 to = attached_point(spring->to, spring->spec->to.at);
        double rest = unless_auto(spring->spec->length, spring->length);
        int coils = (int)clamp(rest * viewport->camera.scale / 3, 2, 16);
        draw_spring(viewport, from, to, coils, 1.5 / viewport->camera.scale, PLAIN(COLOUR_PLAIN));
        if (!spring->from) {
            pen_mark(&anchor, viewport_point(viewport, from), '#');
        }
        if (!spring->to) {
            pen_mark(&anchor, viewport_point(viewport, to), '#');
        }
    }
}

static bool is_pivoted(const struct body *body)
{
    return body_is_movable(body) && body->inverse_mass == 0;
}

void draw_beams(const struct viewport *viewport, const struct world *world)
{
    for (int i = 0; i < world->bottle_count; i++) {
        const struct body *body = &world->bodies[i];
        if (is_pivoted(body)) {
            vec2 pivot = viewport_point(viewport, body->now.position);
            int reach = cell_of(1.7 * world->bottles[i].vessel.radius * viewport->camera.scale);
            struct rect beam = {cell_of(pivot.x) - reach, cell_of(pivot.y), 2 * reach + 1, 1};
            canvas_fill(viewport->canvas, beam, canvas_glyph(viewport->canvas, '=', u'═'),
                        PLAIN(COLOUR_GROUND));
        }
    }
}

void draw_pivots(const struct viewport *viewport, const struct world *world)
{
    struct pen pin = viewport_pen(viewport, BOLD(COLOUR_WARNING));
    struct pen rod = viewport_pen(viewport, PLAIN(COLOUR_FAINT));
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        if (is_pivoted(body)) {
            vec2 pivot = viewport_point(viewport, body->now.position);
            double arm = vec2_length(body->anchor);
            if (arm > body->shape.radius) { /* it hangs on a rod, like a pendulum's bob */
                vec2 rim = vec2_scale(body->anchor, body->shape.radius / arm);
                pen_line(&rod, pivot, viewport_body_point(viewport, body, rim));
            }
            if (body->shape.radius * viewport->camera.scale > 8) { /* room for a bearing */
                pen_mark(&pin, (vec2){pivot.x - 1, pivot.y}, '(');
                pen_mark(&pin, (vec2){pivot.x + 1, pivot.y}, ')');
            }
            pen_mark(&pin, pivot, '+');
        }
    }
    for (int i = 0; i < world->hinge_count; i++) {
        pen_mark(&pin, viewport_body_point(viewport, world->hinges[i].a, world->hinges[i].on_a),
                 '+');
    }
}
