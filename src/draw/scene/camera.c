#include "draw/scene/camera.h"

#include "physics/throw/throw.h"

/* So that a lone point can be framed, m. */
static const double SMALLEST_SCENE = 1e-4;

void bounds_include(struct bounds *bounds, vec2 centre, double radius)
{
    vec2 reach = {radius, radius};
    bounds_join(bounds, (struct bounds){vec2_sub(centre, reach), vec2_add(centre, reach)});
}

void bounds_join(struct bounds *bounds, struct bounds other)
{
    bounds->low = (vec2){fmin(bounds->low.x, other.low.x), fmin(bounds->low.y, other.low.y)};
    bounds->high = (vec2){fmax(bounds->high.x, other.high.x), fmax(bounds->high.y, other.high.y)};
}

struct bounds bounds_turned(struct bounds bounds, struct rotation by)
{
    struct bounds turned = EMPTY_BOUNDS;
    for (int corner = 0; corner < 4; corner++) {
        vec2 point = {corner & 1 ? bounds.high.x : bounds.low.x,
                      corner & 2 ? bounds.high.y : bounds.low.y};
        bounds_include(&turned, vec2_rotate(point, by), 0);
    }
    return turned;
}

struct camera camera_framing(struct bounds bounds, int width, int height)
{
    if (bounds_are_empty(bounds)) {
        bounds_include(&bounds, (vec2){0, 0}, 1);
    }
    vec2 size = bounds_size(bounds);
    double across = fmax(width - 3, 1) / fmax(size.x, SMALLEST_SCENE);
    double upward = fmax(height - 2, 1) * CELL_ASPECT / fmax(size.y, SMALLEST_SCENE);
    return (struct camera){vec2_add_scaled(bounds.low, size, 0.5), fmin(across, upward), width,
                           height};
}

/* Rows of the picture that are kept for the table. */
static const double TABLE_ROWS = 1;
static const double HAND_ROOM = 0.05; /* m about the cap */

struct bounds body_bounds(const struct body *body)
{
    struct bounds bounds = EMPTY_BOUNDS;
    if (body->shape.kind == SHAPE_CIRCLE) {
        bounds_include(&bounds, body_to_world(body, (vec2){0, 0}), body->shape.radius);
    } else if (body->shape.kind == SHAPE_POLYGON) {
        for (int i = 0; i < body->shape.count; i++) {
            bounds_include(&bounds, body_to_world(body, body->shape.vertices[i]), 0);
        }
    }
    if (body->shape.kind != SHAPE_GROUND) {
        bounds_include(&bounds, body->now.position, 0); /* its pivot may lie outside it */
    }
    return bounds;
}

static double table_height_at(const struct world *world, double x)
{
    return world->spec.table.height + x * tan(world->spec.table.tilt);
}

struct bounds scene_bounds(const struct world *world)
{
    struct bounds bounds = EMPTY_BOUNDS;
    for (int i = 0; i < world->body_count; i++) {
        bounds_join(&bounds, body_bounds(&world->bodies[i]));
    }
    for (int i = 0; i < world->spring_count; i++) {
        const struct spring *spring = &world->springs[i];
        if (!spring->from || !spring->to) {
            bounds_include(&bounds, spring->from ? spring->spec->to.at : spring->spec->from.at, 0);
        }
    }
    if (world->spec.planet.mass > 0) {
        bounds_include(&bounds, (vec2){0, 0}, world->spec.planet.radius);
    }
    double x = bounds_are_empty(bounds) ? 0 : (bounds.low.x + bounds.high.x) / 2;
    if (world->table) {
        bounds_include(&bounds, (vec2){x, table_height_at(world, x)}, 0);
    }
    if (world->spec.pool.density > 0) {
        bounds_include(&bounds, (vec2){x, world->spec.pool.level}, 0.2 * bounds_size(bounds).y);
    }
    return bounds;
}

/* The parabola down to the table. */
static void expect_flight(const struct world *world, vec2 centre, vec2 velocity, double radius,
                          struct bounds *bounds)
{
    double gravity = -spec_gravity(&world->spec).y;
    double drop = centre.y - table_height_at(world, centre.x);
    if (gravity <= 0 || drop < 0) {
        return;
    }
    double rise = square(fmax(velocity.y, 0)) / (2 * gravity);
    double duration = (velocity.y + sqrt(square(velocity.y) + 2 * gravity * drop)) / gravity;
    bounds_include(bounds, (vec2){centre.x - 0.04 * velocity.x * duration, centre.y + rise},
                   radius);
    bounds_include(bounds, (vec2){centre.x + velocity.x * duration, centre.y + rise}, radius);
}

/* The hand's whole path, and the flight that follows. */
static void expect_swing(const struct world *world, const struct bottle *bottle, double radius,
                         struct bounds *bounds)
{
    const struct swing *swing = &bottle->swing;
    for (int i = 0; i <= 20; i++) {
        struct point_motion pose = swing_pose(bottle, swing->duration * i / 20);
        bounds_include(bounds, pose_about(pose, (vec2){0, bottle->vessel.height}).position,
                       HAND_ROOM);
    }
    expect_flight(world, swing->release.position, swing->release.velocity, radius, bounds);
}

/* Kepler's ellipse, from the energy and the eccentricity vector. */
static void expect_orbit(const struct world *world, const struct body *body, struct bounds *bounds)
{
    double mu = world->spec.planet.constant * world->spec.planet.mass;
    vec2 r = body->now.position;
    vec2 v = body->now.velocity;
    double a = 1 / (2 / vec2_length(r) - vec2_dot(v, v) / mu);
    if (!(a > 0 && a < 20 * vec2_length(r))) {
        return; /* it escapes, or nearly */
    }
    vec2 e =
        vec2_add_scaled(vec2_scale(vec2_perp(v), -vec2_cross(r, v) / mu), r, -1 / vec2_length(r));
    vec2 centre = vec2_scale(e, -a);
    vec2 half = {a * sqrt(fmax(1 - square(e.y), 0)), a * sqrt(fmax(1 - square(e.x), 0))};
    bounds_join(bounds, (struct bounds){vec2_sub(centre, half), vec2_add(centre, half)});
}

struct bounds scene_expected_bounds(const struct world *world)
{
    struct bounds bounds = scene_bounds(world);
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        double radius = vec2_length(bounds_size(body_bounds(body))) / 2;
        if (i < world->bottle_count) { /* its centre of mass is not in its middle */
            radius =
                0.53 * fmax(world->bottles[i].vessel.height, 2 * world->bottles[i].vessel.radius);
        }
        if (i < world->bottle_count && world->bottles[i].swing.duration > 0) {
            expect_swing(world, &world->bottles[i], radius, &bounds);
        }
        if (body->inverse_mass == 0) {
            continue;
        }
        if (world->spec.planet.mass > 0) {
            expect_orbit(world, body, &bounds);
        } else if (world->table && !body->weightless) {
            struct totals totals = world_body_totals(world, i);
            expect_flight(world, totals.centre, vec2_scale(totals.momentum, 1 / totals.mass),
                          radius, &bounds);
        }
    }
    return bounds;
}

/* Raises the camera until only the top of the table shows, and puts that top between two rows. */
static void stand_on_table(struct camera *camera, double table_height)
{
    double row = CELL_ASPECT / camera->scale;
    double lowest = table_height + (camera->height / 2.0 - TABLE_ROWS - 0.06) * row;
    camera->centre.y = fmax(camera->centre.y, lowest);
}

struct camera camera_on_scene(const struct world *world, struct bounds bounds, int width,
                              int height)
{
    if (!world->table) {
        return camera_framing(bounds, width, height);
    }
    /* A lone bottle is seldom at its highest, and needs no row over it. */
    bool is_throw =
        world->body_count == 2 && world->bottle_count == 1 && !world->bottles[0].spec->held;
    struct camera camera = camera_framing(bounds, width + is_throw, height + is_throw);
    camera.width = width;
    camera.height = height;
    /* Of any rows to spare, a third go below. */
    double row = CELL_ASPECT / camera.scale;
    double spare = fmax(height - 1 - TABLE_ROWS - bounds_size(bounds).y / row, 0);
    camera.centre.y = -INFINITY;
    double table = table_height_at(world, camera.centre.x);
    stand_on_table(&camera, table - floor((table - bounds.low.y) / row + spare / 3) * row);
    return camera;
}

struct camera camera_on_body(const struct world *world, int index, double zoom, int width,
                             int height)
{
    const struct body *body = &world->bodies[index];
    vec2 middle = body->centre;
    double radius = 4 * body->shape.radius;
    if (index < world->bottle_count) {
        const struct vessel *vessel = &world->bottles[index].vessel;
        middle = (vec2){0, (vessel->height + vessel->cap_height / 2) / 2};
        radius = 1.03 * hypot(vessel->radius, middle.y);
    }
    struct bounds bounds = EMPTY_BOUNDS;
    bounds_include(&bounds, body_to_world(body, middle), radius);
    struct camera camera = camera_framing(bounds, width + 2, height + 1);
    camera.width = width;
    camera.height = height;
    camera.scale *= zoom;
    if (world->table && zoom <= 1) {
        double tilt = fabs(world->spec.table.tilt);
        stand_on_table(&camera, table_height_at(world, camera.centre.x) - radius * sin(tilt));
    }
    return camera;
}
