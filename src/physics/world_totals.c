/* The sums over a world and over one body, with their potential energy. */
#include "physics/force/forces.h"

struct totals world_body_totals(const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    struct totals totals = {0};
    if (index < world->bottle_count) {
        bottle_add_totals(&world->bottles[index], &totals);
    } else {
        body_add_totals(body, &totals);
    }
    if (!body->weightless) {
        vec3 centre = {totals.centre.x, totals.centre.y, body->now.z};
        totals.potential += gravity_energy(&world->spec, totals.mass, centre);
    }
    totals.potential += buoyancy_energy(world, index);
    return totals;
}

struct totals world_totals(const struct world *world)
{
    struct totals sum = {0};
    for (int i = 0; i < world->body_count; i++) {
        if (!world->bodies[i].fixed) {
            struct totals part = world_body_totals(world, i);
            totals_add(&sum, &part);
        }
    }
    for (int i = 0; i < world->spring_count; i++) {
        sum.elastic += spring_energy(&world->springs[i]);
    }
    return sum;
}
