/* All that is not a bottle or a hand: backdrop, table, pool, planet, bodies, springs and pivots. */
#include "draw/chart.h"
#include "draw/scene/camera.h"
#include "figure/sketch/art.h"

static const unsigned BODY_COLOURS[] = {0xe69f00, 0x1fae83, 0xcc79a7, 0x56b4e9, 0xe8642c};
static const unsigned WOOD = 0xd9b98c, DARK_WOOD = 0x9a7648, STONE = 0xaab4bf, WHITE = 0xffffff;

/* The grid is fixed in the world, so it shows how a following camera moves. */
void sketch_backdrop(struct sketch *sketch, double grid_step)
{
    struct bounds view = sketch->view;
    struct paint paint = LINE(0xdde5ec, 1, 1);
    sketch_box(sketch, FILL(0xf6f8fa, 1), view.low, view.high);
    vec2 size = bounds_size(view);
    for (int i = 0; i <= size.x / grid_step; i++) {
        double x = (ceil(view.low.x / grid_step) + i) * grid_step;
        sketch_line(sketch, paint, (vec2){x, view.low.y}, (vec2){x, view.high.y});
    }
    for (int i = 0; i <= size.y / grid_step; i++) {
        double y = (ceil(view.low.y / grid_step) + i) * grid_step;
        sketch_line(sketch, paint, (vec2){view.low.x, y}, (vec2){view.high.x, y});
    }
}

/* Places the sketch on an endless surface through (0, height). Returns the part below it that the
 * view may hold, in that frame. */
static struct bounds place_on_plane(struct sketch *sketch, double height, double tilt)
{
    struct bounds view = sketch->view;
    vec2 origin = {0, height};
    vec2 middle =
        vec2_unrotate(vec2_sub(vec2_between(view.low, view.high, 0.5), origin), rotation_of(tilt));
    double reach = vec2_length(bounds_size(view)) / 2;
    sketch_place(sketch, origin, tilt);
    return (struct bounds){{middle.x - reach, fmin(middle.y, 0) - reach}, {middle.x + reach, 0}};
}

/* The joints in its edge travel with the surface, so a moving table is seen to move. */
static void draw_table(struct sketch *sketch, const struct world *world)
{
    const struct table_spec *table = &world->spec.table;
    struct bounds below = place_on_plane(sketch, table->height, table->tilt);
    double edge = -10 * sketch->pixel, gap = round_up_nicely(60 * sketch->pixel);
    double travel = table->speed * world->clock.time;
    sketch_box(sketch, FILL(0xecdcc3, 1), below.low, below.high);
    sketch_box(sketch, FILL(WOOD, 1), (vec2){below.low.x, edge}, below.high);
    for (int i = 0; table->speed != 0 && i < bounds_size(below).x / gap; i++) {
        double x = (ceil((below.low.x - travel) / gap) + i) * gap + travel;
        sketch_line(sketch, LINE(DARK_WOOD, 1, 1.5), (vec2){x, edge}, (vec2){x, 0});
    }
    sketch_line(sketch, LINE(DARK_WOOD, 1, 1.5), (vec2){below.low.x, 0}, below.high);
    sketch_place_on(sketch, NULL);
}

void sketch_ground(struct sketch *sketch, const struct world *world)
{
    if (world->spec.planet.mass > 0) {
        sketch_ball(sketch, 0x2f8fd3, (vec2){0, 0},
                    fmax(world->spec.planet.radius, 4 * sketch->pixel));
    }
    if (world->table) {
        draw_table(sketch, world);
    }
}

void sketch_ball(struct sketch *sketch, unsigned colour, vec2 centre, double radius)
{
    sketch_disc(sketch, FILL(colour, 1), centre, radius);
    if (radius > 5 * sketch->pixel) {
        sketch_disc(sketch, FILL(WHITE, 0.35), vec2_add_scaled(centre, (vec2){-0.3, 0.35}, radius),
                    0.3 * radius);
        sketch_disc(sketch, LINE(colour_between(colour, 0, 0.4), 1, 1.2), centre, radius);
    }
}

void sketch_centre_of_mass(struct sketch *sketch, vec2 centre)
{
    sketch_disc(sketch, FILL(WHITE, 1), centre, 4.2 * sketch->pixel);
    sketch_disc(sketch, FILL(INK, 1), centre, 2.8 * sketch->pixel);
}

void sketch_spring(struct sketch *sketch, vec2 from, vec2 to, int coils, double radius)
{
    vec2 along = vec2_sub(to, from);
    vec2 aside = vec2_scale(vec2_perp(along), radius / fmax(vec2_length(along), sketch->pixel));
    sketch_begin(sketch, LINE(0x66788a, 1, 1.4));
    sketch_point(sketch, from);
    for (int i = 0; i < 2 * coils; i++) {
        vec2 middle = vec2_add_scaled(from, along, 0.1 + 0.8 * (i + 0.5) / (2 * coils));
        sketch_point(sketch, vec2_add_scaled(middle, aside, i % 2 ? -1 : 1));
    }
    sketch_point(sketch, to);
}

/* One that would be too small to see is drawn larger than life. */
static void draw_body(struct sketch *sketch, const struct body *body, unsigned colour)
{
    const struct shape *shape = &body->shape;
    struct paint edge = LINE(colour_between(colour, 0, 0.4), 1, 1.2);
    vec2 middle = body_to_world(body, (vec2){0, 0});
    if (shape->kind == SHAPE_CIRCLE || shape->radius < 4 * sketch->pixel) {
        sketch_ball(sketch, colour, middle, fmax(shape->radius, 4 * sketch->pixel));
        if (shape->radius > 8 * sketch->pixel && body_is_movable(body)) { /* to show it turning */
            sketch_line(sketch, edge, middle, body_to_world(body, (vec2){shape->radius, 0}));
        }
        return;
    }
    sketch_place_on(sketch, body);
    sketch_polygon(sketch, FILL(colour, 1), shape->vertices, shape->count);
    sketch_polygon(sketch, edge, shape->vertices, shape->count);
    sketch_place_on(sketch, NULL);
}

static vec2 spring_end(struct sketch *sketch, const struct body *body, vec2 at)
{
    if (!body) {
        sketch_disc(sketch, FILL(INK, 1), at, 4 * sketch->pixel);
    }
    return body ? body_to_world(body, at) : at;
}

void sketch_bodies(struct sketch *sketch, const struct world *world)
{
    for (int i = 0; i < world->spring_count; i++) {
        const struct spring *spring = &world->springs[i];
        vec2 from = spring_end(sketch, spring->from, spring->spec->from.at);
        vec2 to = spring_end(sketch, spring->to, spring->spec->to.at);
        double rest = unless_auto(spring->spec->length, spring->length);
        sketch_spring(sketch, from, to, (int)clamp(rest / sketch->pixel / 16, 3, 16),
                      9 * sketch->pixel);
    }
    for (int i = 0; i < world->spec.body_count; i++) {
        const struct body *body = &world->bodies[world->bottle_count + i];
        if (body->pinned) { /* it may hang on a rod, like a pendulum's bob */
            sketch_line(sketch, LINE(0x66788a, 1, 2), body->now.position, body_centre(body));
        }
        draw_body(sketch, body, body->fixed ? STONE : BODY_COLOURS[i % COUNT_OF(BODY_COLOURS)]);
    }
}

static void draw_pin(struct sketch *sketch, vec2 at)
{
    sketch_disc(sketch, FILL(INK, 1), at, 6 * sketch->pixel);
    sketch_disc(sketch, FILL(WHITE, 1), at, 3 * sketch->pixel);
}

void sketch_foreground(struct sketch *sketch, const struct world *world)
{
    for (int i = 0; i < world->body_count; i++) {
        if (world->bodies[i].pinned) {
            draw_pin(sketch, world->bodies[i].now.position);
        }
    }
    for (int i = 0; i < world->hinge_count; i++) {
        draw_pin(sketch, body_to_world(world->hinges[i].a, world->hinges[i].on_a));
    }
    if (world->spec.pool.density > 0) {
        struct bounds below = place_on_plane(sketch, world->spec.pool.level, world->spec.tilt);
        sketch_box(sketch, FILL(0x2f9fe3, 0.35), below.low, below.high);
        sketch_line(sketch, LINE(0x177ccb, 1, 1.5), (vec2){below.low.x, 0}, below.high);
        sketch_place_on(sketch, NULL);
    }
}
