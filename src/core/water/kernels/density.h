/* The first pass over pairs of neighbours: density, its rate of change, and viscosity.
 *
 * The smoothing kernel is Wendland's C2 (1995). With distance q in supports and gap = 1 - q,
 *     W = weight gap^4 (5 - 4 gap),    dW/dq = -20 weight gap^3 q. */
#ifndef CORE_WATER_KERNELS_DENSITY_H
#define CORE_WATER_KERNELS_DENSITY_H

#include "core/water/kernels/pressure.h"
#include "core/water/kernels/wall.h"

/* Copies positions and velocities to where neighbours read them. */
KERNEL publish(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct span span = block_span(block, droplets->slots);
    lanes per_support = every(1 / fluid->scales.support);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 place = scale3(load3(droplets->position, i), per_support);
        lanes3 velocity = load3(droplets->velocity, i);
        store_quads(droplets->place_quads + QUAD * i, place.x, place.y, place.z, splat(0));
        store_quads(droplets->velocity_quads + QUAD * i, velocity.x, velocity.y, velocity.z,
                    splat(0));
    }
}

/* Two droplets that part or close feel a drag along the line between them:
 *     acceleration = -rate gap^3 (velocity . apart) apart.
 * Over evenly spread neighbours that adds up to viscosity times the Laplacian of the velocity, if
 * the rate is this one. A force along that line keeps angular momentum. */
static inline double viscous_pair_rate(const struct scales *scales)
{
    return 6300 / PI * scales->viscosity / (square(scales->support) * SUPPORT * SUPPORT * SUPPORT);
}

static inline void sum_neighbours(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const float *places = droplets->place_quads, *velocities = droplets->velocity_quads;
    const uint32_t *entries = fluid->neighbours.entries + (size_t)block * BLOCK_ROOM;
    float *slopes = fluid->neighbours.slopes + (size_t)block * BLOCK_ROOM;
    struct span span = block_span(block, droplets->count);
    float weight = (float)fluid->scales.weight;
    float steepness = (float)(-20 * fluid->scales.weight / fluid->scales.support);
    float rate = (float)-viscous_pair_rate(&fluid->scales);
    lanes collision = every(COLLISION * fluid->scales.support / fluid->scales.viscosity);

    for (int i = span.first; i < span.end; i++) {
        lanes3 place = splat3(places + QUAD * i), velocity = splat3(velocities + QUAD * i);
        lanes density = splat(0), parting = splat(0);
        lanes3 drag = zero3();
        const uint32_t *end = entries + fluid->neighbours.length[i];
        for (; entries < end; entries += LANES, slopes += LANES) {
            lanes other[QUAD];
            gather(other, places, entries);
            lanes3 apart = sub3(place, vector_part(other));
            lanes gap = positive_part(sub(splat(1), root(dot3(apart, apart))));
            lanes slope = mul(mul(gap, gap), gap);
            store(slopes, slope);
            density = add(density, mul(mul(slope, gap), sub(splat(1.25F), gap)));

            gather(other, velocities, entries);
            lanes closing = dot3(sub3(velocity, vector_part(other)), apart);
            lanes pair_parting = mul(slope, closing);
            parting = add(parting, pair_parting);
            pair_parting =
                mul(pair_parting, sub(splat(1), mul(collision, smaller(closing, splat(0)))));
            drag = add_scaled3(drag, apart, pair_parting);
        }
        float sums[QUAD];
        total4(sums, drag.x, drag.y, drag.z, parting);
        droplets->by_viscosity.x[i] = rate * sums[0];
        droplets->by_viscosity.y[i] = rate * sums[1];
        droplets->by_viscosity.z[i] = rate * sums[2];
        droplets->swelling[i] += steepness * sums[3];
        droplets->density[i] += 4 * weight * total(density);
    }
}

KERNEL find_density(struct fluid *fluid, int block)
{
    feel_walls(fluid, block);
    sum_neighbours(fluid, block);
    sum_recoil(fluid, block);
}

#endif
