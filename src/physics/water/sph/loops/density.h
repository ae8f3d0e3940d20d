/* The first pass over pairs: each droplet's density is the smoothing kernel summed over its
 * neighbours, and over their images in the wall.
 *
 * If two droplets are `distance` apart, with clearances a and b from a flat wall, each is
 * sqrt(distance^2 + 4 a b) from the other's image. That needs no image to be stored, and it stays
 * smooth and symmetric on a curved wall. */
#ifndef PHYSICS_WATER_SPH_LOOPS_DENSITY_H
#define PHYSICS_WATER_SPH_LOOPS_DENSITY_H

#include "physics/water/sph/loops/pressure.h"
#include "physics/water/sph/loops/smoothing_kernel.h"

/* Chunks are measured a batch at a time, and only then weighed. Two short loops keep the processor
 * busier than one long one, in which every result waits for the last. */
enum {
    BATCH = 32
};

/* In supports. */
struct separation {
    lanes squared, image_squared; /* to the neighbours, and to their images */
    lanes own, other;             /* clearances */
};

static inline struct separation separation_of(struct pair_batch pairs)
{
    lanes squared = dot3(pairs.difference, pairs.difference);
    lanes beyond = mul(mul(splat(4), pairs.own), pairs.other);
    return (struct separation){squared, add(squared, beyond), pairs.own, pairs.other};
}

/* `pressing` is how fast the images' part of the density rises as the wall comes nearer. */
static inline void sum_kernels(const float *quads, int first_slot, struct block_lists *lists,
                               struct pair_sum *density, struct pair_sum *pressing)
{
    lanes density_sum = splat(0), pressing_sum = splat(0);
    for (int start = 0, count = lists->count; start < count; start += BATCH) {
        int end = start + BATCH < count ? start + BATCH : count;
        struct separation batch[BATCH];
        for (int k = start; k < end; k++) {
            int slot = first_slot + lists->chunks[k].owner;
            batch[k - start] = separation_of(pair_batch_of(quads, slot, lists->others + k * LANES));
        }
        for (int k = start; k < end; k++) {
            const struct separation *apart = &batch[k - start];
            struct chunk chunk = lists->chunks[k];
            struct kernel_value direct = kernel_at(apart->squared),
                                image = kernel_at(apart->image_squared);
            density_sum =
                pair_sum_add(density, chunk, density_sum, add(direct.height, image.height));
            pressing_sum = pair_sum_add(pressing, chunk, pressing_sum,
                                        mul(image.slope, add(apart->own, apart->other)));
            store(lists->slope + k * LANES, add(direct.slope, image.slope));
            store(lists->lean + k * LANES, mul(image.slope, apart->other));
        }
    }
}

/* Adds to the density that the cushion gave (wall.h). */
LOOP find_density(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct span span = block_span(block, droplets->slots);
    struct pair_sum density, pressing;
    sum_kernels(droplets->place_quads, span.first, &fluid->neighbours.lists[block], &density,
                &pressing);

    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    lanes scale = every(fluid->scales.kernel_scale);
    lanes steepness = every(-2 * kernel_gradient(&fluid->scales));
    for (int i = span.first; i < span.end; i += LANES) {
        lanes summed = mul(scale, pair_sum_totals(&density, i));
        store(droplets->density + i, add(fetch(droplets->density + i), summed));
        lanes rise =
            sub(mul(steepness, pair_sum_totals(&pressing, i)), fetch(droplets->cushion + i));
        lanes3 outward = scale3(fetch3(droplets->inward, i), rise);
        store3(droplets->density_jacobian, i, with_torque(arm_to(&shell, droplets, i), outward));
    }
    sum_recoil(fluid, block);
}

#endif
