/* The first pass over pairs: each droplet's density is the smoothing kernel summed over its
 * neighbours, and over their images in the wall.
 *
 * If two droplets are `distance` apart, with clearances a and b from a flat wall, each is
 * sqrt(distance^2 + 4 a b) from the other's image. That needs no image to be stored, and it stays
 * smooth and symmetric on a curved wall. */
#ifndef CORE_WATER_KERNELS_DENSITY_H
#define CORE_WATER_KERNELS_DENSITY_H

#include "core/water/kernels/pairs.h"
#include "core/water/kernels/pressure.h"

/* Adds to the density that the cushion gave (wall.h). */
KERNEL find_density(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct block_lists *lists = &fluid->neighbours.lists[block];
    const float *quads = droplets->place_quads;
    struct span span = block_span(block, droplets->slots);
    struct tally density, pressing;
    tally_clear(&density);
    tally_clear(&pressing);

    for (int chunk = 0, chunks = lists->chunks; chunk < chunks; chunk++) {
        int owner = lists->owner[chunk];
        struct pairs pairs = pairs_of(quads, span.first + owner, lists->others + chunk * LANES);
        lanes squared = dot3(pairs.difference, pairs.difference);
        struct bell direct = bell_at(squared);
        struct bell image = bell_at(add(squared, mul(mul(splat(4), pairs.own), pairs.other)));
        tally_add(&density, owner, add(direct.height, image.height));
        tally_add(&pressing, owner, mul(image.slope, add(pairs.own, pairs.other)));
        store(lists->slope + chunk * LANES, add(direct.slope, image.slope));
        store(lists->lean + chunk * LANES, mul(image.slope, pairs.other));
    }

    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    lanes scale = every(fluid->scales.bell_scale);
    lanes steepness = every(-2 * bell_gradient(&fluid->scales));
    for (int i = span.first; i < span.end; i += LANES) {
        lanes summed = mul(scale, tally_totals(&density, i));
        store(droplets->density + i, add(load(droplets->density + i), summed));
        lanes rise = sub(mul(steepness, tally_totals(&pressing, i)), load(droplets->cushion + i));
        lanes3 outward = scale3(load3(droplets->inward, i), rise);
        store3(droplets->levers, i, with_torque(arm_to(&shell, droplets, i), outward));
    }
    sum_recoil(fluid, block);
}

#endif
