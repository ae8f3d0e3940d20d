#include "physics/totals.h"

/* Two masses apart by r, with relative velocity v, add mu r^2 to the inertia and mu r x v to the
 * angular momentum about their common centre, where mu is the reduced mass. */
void totals_add(struct totals *sum, const struct totals *part)
{
    if (sum->mass > 0 && part->mass > 0) {
        double share = part->mass / (sum->mass + part->mass);
        double reduced_mass = sum->mass * share;
        vec2 r = vec2_sub(part->centre, sum->centre);
        vec2 v = vec2_sub(vec2_scale(part->momentum, 1 / part->mass),
                          vec2_scale(sum->momentum, 1 / sum->mass));
        sum->inertia += reduced_mass * vec2_dot(r, r);
        sum->angular_momentum += reduced_mass * vec2_cross(r, v);
        sum->centre = vec2_add_scaled(sum->centre, r, share);
    } else if (part->mass > 0) {
        sum->centre = part->centre;
    }
    sum->mass += part->mass;
    sum->momentum = vec2_add(sum->momentum, part->momentum);
    sum->inertia += part->inertia;
    sum->angular_momentum += part->angular_momentum;
    sum->kinetic += part->kinetic;
    sum->potential += part->potential;
    sum->elastic += part->elastic;
}

void totals_add_point(struct totals *sum, double mass, vec2 position, vec3 velocity)
{
    struct totals point = {
        .mass = mass,
        .centre = position,
        .momentum = {mass * velocity.x, mass * velocity.y},
        .kinetic = mass * (square(velocity.x) + square(velocity.y) + square(velocity.z)) / 2,
    };
    totals_add(sum, &point);
}
