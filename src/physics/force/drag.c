/* Drag on a plain body, at its centre: F = -(b + c |u|) u, where u is its velocity through the
 * air. Its spin feels a torque -spin_drag omega, as from a bearing, with or without air. */
#include "physics/force/forces.h"

static vec3 airspeed(const struct air_spec *air, const struct body *body)
{
    vec2 velocity = body_velocity_at(body, body_centre(body));
    return (vec3){velocity.x - air->wind, velocity.y, body->now.z_velocity - air->crosswind};
}

/* b + c |u|, in N s/m. */
static double resistance(const struct air_spec *air, const struct body_spec *spec, vec3 u)
{
    double speed = sqrt(square(u.x) + square(u.y) + square(u.z));
    return air->density > 0 ? spec->linear_drag + spec->quadratic_drag * speed : 0;
}

void drag_apply(const struct world *world, struct force_sums *sums)
{
    for (int i = 0; i < world->spec.body_count; i++) {
        const struct body_spec *spec = &world->spec.bodies[i];
        struct body *body = sum_for(sums, world->bottle_count + i);
        if (spec->linear_drag > 0 || spec->quadratic_drag > 0) {
            vec3 u = airspeed(&world->spec.air, body);
            double drag = resistance(&world->spec.air, spec, u);
            body_add_force(body, (vec2){-drag * u.x, -drag * u.y}, body_centre(body));
            body->z_force -= drag * u.z;
        }
        body->torque -= spec->spin_drag * body->now.spin;
    }
}

double terminal_slope(const struct world *world, const struct body *body, double quadratic_drag)
{
    vec2 centre = body_centre(body);
    vec3 g = gravity_at(&world->spec, (vec3){centre.x, centre.y, body->now.z});
    double weight = body->mass * sqrt(square(g.x) + square(g.y) + square(g.z));
    return body->weightless ? 0 : 2 * sqrt(quadratic_drag * weight);
}

struct stiffness drag_stiffness(const struct world *world, int index)
{
    const struct body_spec *spec = &world->spec.bodies[index - world->bottle_count];
    const struct body *body = &world->bodies[index];
    if (!body_is_movable(body)) {
        return (struct stiffness){0};
    }
    /* dF/du = b + 2 c |u|: twice the resistance, less the linear part. */
    const struct air_spec *air = &world->spec.air;
    double slope =
        2 * resistance(air, spec, airspeed(air, body)) - resistance(air, spec, (vec3){0, 0, 0});
    if (air->density > 0) {
        slope = fmax(slope, terminal_slope(world, body, spec->quadratic_drag));
    }
    double rate = fmax(slope / body->mass, spec->spin_drag * body->inverse_inertia);
    return (struct stiffness){.rate = rate};
}
