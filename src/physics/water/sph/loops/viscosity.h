/* Viscosity. Two droplets that part or close feel a drag along the line between them:
 *     acceleration = -rate slope (velocity . apart) apart.
 * A force along that line keeps angular momentum, and leaves a rigid rotation alone. */
#ifndef PHYSICS_WATER_SPH_LOOPS_VISCOSITY_H
#define PHYSICS_WATER_SPH_LOOPS_VISCOSITY_H

#include "physics/water/sph/loops/smoothing_kernel.h"

/* Puts positions and velocities where neighbours read them. */
LOOP publish_motion(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct span span = block_span(block, droplets->slots);
    lanes per_support = every(1 / fluid->scales.support), nothing = splat(0);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 place = scale3(fetch3(droplets->position, i), per_support);
        lanes3 velocity = fetch3(droplets->velocity, i);
        store_quads(droplets->place_quads + QUAD * i, place.x, place.y, place.z, nothing);
        store_quads(droplets->velocity_quads + QUAD * i, velocity.x, velocity.y, velocity.z,
                    nothing);
    }
}

/* With this rate the drags of evenly spread neighbours add up to viscosity times the Laplacian of
 * the velocity. */
static inline double viscous_pair_rate(const struct scales *scales)
{
    return 2 * scales->viscosity * kernel_gradient(scales) /
           (scales->kernel_width * scales->support);
}

/* For the time in fluid->unsmoothed. */
LOOP apply_viscosity(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const struct block_lists *lists = &fluid->neighbours.lists[block];
    const float *places = droplets->place_quads, *velocities = droplets->velocity_quads;
    struct span span = block_span(block, droplets->slots);
    struct pair_sum3 drag;
    lanes3 drag_sum = zero3();

    for (int k = 0, count = lists->count; k < count; k++) {
        struct chunk chunk = lists->chunks[k];
        const uint32_t *others = lists->others + k * LANES;
        lanes3 apart = pair_batch_of(places, span.first + chunk.owner, others).difference;
        lanes parting =
            dot3(pair_batch_of(velocities, span.first + chunk.owner, others).difference, apart);
        drag_sum = pair_sum3_add(&drag, chunk, drag_sum,
                                 scale3(apart, mul(parting, kernel_at(dot3(apart, apart)).slope)));
    }

    lanes rate = every(-viscous_pair_rate(&fluid->scales)), time = every(fluid->unsmoothed);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 acceleration = scale3(pair_sum3_totals(&drag, i), rate);
        store3(droplets->by_viscosity, i, acceleration);
        store3(droplets->velocity, i,
               add_scaled3(fetch3(droplets->velocity, i), acceleration, time));
    }
}

#endif
