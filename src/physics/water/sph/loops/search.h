/* Making the lists of neighbours (neighbours.c calls these). */
#ifndef PHYSICS_WATER_SPH_LOOPS_SEARCH_H
#define PHYSICS_WATER_SPH_LOOPS_SEARCH_H

#include "physics/water/sph/loops/shell.h"

LOOP find_speed(struct fluid *fluid, int block)
{
    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    struct span span = block_span(block, fluid->droplets.slots);
    lanes fastest = splat(0);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 slip = slip_of(&shell, &fluid->droplets, i);
        fastest = larger(dot3(slip, slip), fastest);
    }
    fluid->sums[block].speed_squared = largest(fastest);
}

/* Listing by where the droplets will be, and not where they are, does the work of the usual
 * "skin" of extra neighbours without its cost. */
LOOP predict_places(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    struct span span = block_span(block, droplets->slots);
    lanes lead = every(fluid->neighbours.lead);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 arm = add_scaled3(arm_to(&shell, droplets, i), slip_of(&shell, droplets, i), lead);
        store3(fluid->neighbours.place, i, in_vessel_frame(&shell, arm));
    }
}

/* Appends the slots of `run` that are within reach of `here`, and returns the list's new end. It
 * may write a set of lanes beyond that. */
static inline uint32_t *list_run(const struct neighbours *neighbours, struct field3 place,
                                 lanes3 here, lanes reach_squared, struct span run,
                                 uint32_t *restrict end, const uint32_t *limit)
{
    for (int j = run.first; j < run.end && end < limit; j += LANES) {
        lanes3 apart = sub3(here, fetch3(place, j));
        int left = run.end - j < LANES ? run.end - j : LANES;
        unsigned near = mask_bits(less(dot3(apart, apart), reach_squared)) & ((1U << left) - 1);
        for (int k = 0; k < LANES; k++) {
            end[k] = (uint32_t)(QUAD * j) + neighbours->set_offsets[near][k];
        }
        end += neighbours->set_count[near];
    }
    return end;
}

/* Pads the list that stops at `end` to whole chunks, at least one, and returns its new end. */
static inline uint32_t *close_list(struct block_lists *lists, int owner, uint32_t *end,
                                   uint32_t nobody)
{
    for (int k = 0; k < LANES; k++) {
        end[k] = nobody;
    }
    int filled = (int)(end - lists->others + LANES - 1) / LANES;
    lists->chunks[lists->count++] = (struct chunk){owner, 0};
    while (lists->count < filled) {
        lists->chunks[lists->count++] = (struct chunk){owner, 1};
    }
    return lists->others + lists->count * LANES;
}

LOOP list_neighbours(struct fluid *fluid, int block)
{
    struct neighbours *neighbours = &fluid->neighbours;
    const struct search_grid grid = neighbours->grid;
    struct field3 place = neighbours->place;
    struct span span = block_span(block, fluid->droplets.slots);
    lanes reach_squared = splat(neighbours->reach * neighbours->reach);
    uint32_t nobody = (uint32_t)(QUAD * fluid->droplets.slots);
    struct block_lists *lists = &neighbours->lists[block];
    uint32_t *end = lists->others;
    const uint32_t *limit = end + (CHUNKS_A_BLOCK - 1) * LANES;

    lists->count = 0;
    for (int i = span.first; i < span.end; i++) {
        lanes3 here = {splat(place.x[i]), splat(place.y[i]), splat(place.z[i])};

        /* Cells along x hold consecutive slots, so nine runs cover all around. */
        for (int dy = -1; dy <= 1 && i < fluid->droplets.count; dy++) {
            for (int dz = -1; dz <= 1; dz++) {
                const int *row = grid.first_slot + grid.cell[i] + (dy * grid.nz + dz) * grid.nx;
                struct span run = {row[-CELLS_ALONG], row[CELLS_ALONG + 1]};
                end = list_run(neighbours, place, here, reach_squared, run, end, limit);
            }
        }
        if (end >= limit) {
            lists->count = -1;
            return;
        }
        end = close_list(lists, i - span.first, end, nobody);
    }
}

#endif
