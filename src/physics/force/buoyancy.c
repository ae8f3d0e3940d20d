/* A pool. Archimedes: the liquid that a body displaces pushes it up with its own weight,
 * F = -rho V g, through the centre of that volume. It also drags on that volume,
 * F = -rate rho V v. Waves and added mass are left out. */
#include "physics/force/forces.h"

/* The depth of the origin of the body's frame under the surface. */
static double origin_depth(const struct world *world, const struct body *body, vec2 up)
{
    vec2 surface = {0, world->spec.pool.level};
    return vec2_dot(vec2_sub(surface, body_to_world(body, (vec2){0, 0})), up);
}

/* In the body's frame. A plain body is a prism, `depth` long. */
static struct portion portion_below(const struct world *world, int index, vec2 up, double level)
{
    if (index < world->bottle_count) {
        return vessel_portion_below(&world->bottles[index].vessel, up, level);
    }
    const struct shape *shape = &world->bodies[index].shape;
    struct area_moments face =
        shape->kind == SHAPE_CIRCLE
            ? circle_moments_below(shape->radius, up, level)
            : polygon_moments_below(shape->vertices, shape->count, up, level);
    double depth = world->spec.bodies[index - world->bottle_count].depth;
    return (struct portion){face.area * depth, face.centroid};
}

/* In the world frame. */
static struct portion submerged(const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    if (world->spec.pool.density == 0 || body->fixed) {
        return (struct portion){0};
    }
    vec2 up = spec_up(&world->spec);
    struct portion wet = portion_below(world, index, vec2_unrotate(up, body->now.rotation),
                                       origin_depth(world, body, up));
    wet.centroid = body_to_world(body, wet.centroid);
    return wet;
}

void buoyancy_apply(const struct world *world, struct force_sums *sums)
{
    const struct pool_spec *pool = &world->spec.pool;
    for (int i = 0; pool->density > 0 && i < world->body_count; i++) {
        struct portion wet = submerged(world, i);
        vec2 force = vec2_scale(spec_gravity(&world->spec), -pool->density * wet.volume);
        body_add_force(sum_for(sums, i), force, wet.centroid);
    }
}

void pool_drag_apply(const struct world *world, struct force_sums *sums)
{
    const struct pool_spec *pool = &world->spec.pool;
    for (int i = 0; pool->density > 0 && pool->drag > 0 && i < world->body_count; i++) {
        struct body *body = sum_for(sums, i);
        struct portion wet = submerged(world, i);
        if (wet.volume > 0) {
            double resistance = pool->drag * pool->density * wet.volume;
            vec2 velocity = body_velocity_at(body, wet.centroid);
            body_add_force(body, vec2_scale(velocity, -resistance), wet.centroid);
            body->torque -= resistance * body->inertia / body->mass * body->now.spin;
        }
    }
}

/* The work of lifting the displaced liquid to the surface. */
double buoyancy_energy(const struct world *world, int index)
{
    struct portion wet = submerged(world, index);
    if (wet.volume == 0) {
        return 0;
    }
    vec2 lift = vec2_sub((vec2){0, world->spec.pool.level}, wet.centroid);
    return -world->spec.pool.density * wet.volume * vec2_dot(spec_gravity(&world->spec), lift);
}

/* At worst the whole body is under, and all of its buoyancy comes and goes over its thickness.
 * One with less inertia than a uniform plate rocks faster than it bobs. */
struct stiffness pool_stiffness(const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    if (world->spec.pool.density == 0 || !body_is_movable(body)) {
        return (struct stiffness){0};
    }
    double volume = portion_below(world, index, (vec2){0, 1}, 2 * body->shape.radius).volume;
    struct area_moments plate = shape_moments(&body->shape);
    double rocking = plate.gyration * body->inverse_inertia;
    double lightness = world->spec.pool.density * volume * fmax(1 / body->mass, rocking);
    double thickness = plate.area / (2 * body->shape.radius);
    return (struct stiffness){lightness * world->spec.gravity / thickness,
                              lightness * world->spec.pool.drag};
}
