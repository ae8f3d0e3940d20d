/* Pressure, and the second pass over pairs of neighbours: the push that it gives. */
#ifndef CORE_WATER_KERNELS_PRESSURE_H
#define CORE_WATER_KERNELS_PRESSURE_H

#include "core/water/kernels/shell.h"

/* The equation of state. Pressure follows the squeeze, leads it a little (a bulk viscosity), and
 * is eased by the shell's recoil (recoil.c). It is never negative: water that is pulled parts. */
static inline lanes pressure_of(const struct fluid *fluid, int first)
{
    const struct droplets *droplets = &fluid->droplets;
    lanes squeeze = sub(load(droplets->density + first), splat(1));
    lanes lead = mul(every(fluid->scales.bulk_time), load(droplets->swelling + first));
    lanes eased = add(add(mul(every(fluid->recoil[ALONG_X]), load(droplets->wall_slope.x + first)),
                          mul(every(fluid->recoil[ALONG_Y]), load(droplets->wall_slope.y + first))),
                      mul(every(fluid->recoil[ABOUT_Z]), load(droplets->wall_lever + first)));
    return mul(every(square(fluid->scales.sound)), positive_part(sub(add(squeeze, lead), eased)));
}

/* Adds the push of eight droplets on the shell, as its x, y and torque. Returns their levers. */
static inline lanes3 add_push(lanes3 *push, const struct droplets *droplets, int first,
                              lanes pressure)
{
    lanes3 lever = {load(droplets->wall_slope.x + first), load(droplets->wall_slope.y + first),
                    load(droplets->wall_lever + first)};
    *push = add_scaled3(*push, lever, pressure);
    return lever;
}

static inline void total3(float to[3], lanes3 a)
{
    float sums[QUAD];
    total4(sums, a.x, a.y, a.z, a.z);
    memcpy(to, sums, 3 * sizeof(float));
}

KERNEL sum_recoil(struct fluid *fluid, int block)
{
    struct span span = block_span(block, fluid->droplets.slots);
    lanes3 push = zero3(), by_x = zero3(), by_y = zero3(), by_turn = zero3();
    for (int i = span.first; i < span.end; i += LANES) {
        lanes pressure = pressure_of(fluid, i);
        lanes3 lever = add_push(&push, &fluid->droplets, i, pressure);
        lanes3 pressed = scale3(lever, choose(less(splat(0), pressure), splat(1), splat(0)));
        by_x = add_scaled3(by_x, pressed, lever.x);
        by_y = add_scaled3(by_y, pressed, lever.y);
        by_turn = add_scaled3(by_turn, pressed, lever.z);
    }
    struct block_sums *sums = &fluid->sums[block];
    total3(sums->push, push);
    total3(sums->stiffness[ALONG_X], by_x);
    total3(sums->stiffness[ALONG_Y], by_y);
    total3(sums->stiffness[ABOUT_Z], by_turn);
}

/* Fixes each pressure, tells the neighbours, and lets it push on the wall. */
KERNEL set_pressure(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct span span = block_span(block, droplets->slots);
    lanes3 push = zero3();
    for (int i = span.first; i < span.end; i += LANES) {
        lanes pressure = pressure_of(fluid, i);
        store(droplets->pressure + i, pressure);
        add_push(&push, droplets, i, pressure);
        lanes3 from_wall = scale3(load3(droplets->wall_slope, i), pressure);
        store3(droplets->by_wall, i, sub3(load3(droplets->by_wall, i), from_wall));
    }
    for (int i = span.first; i < span.end; i++) {
        droplets->place_quads[QUAD * i + 3] = droplets->pressure[i];
    }
    total3(fluid->sums[block].push, push);
}

/* acceleration = -sum of (own pressure + neighbour's) grad W: equal and opposite for each pair,
 * and exactly the force whose work changes the elastic energy. */
static inline void push_neighbours(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const float *places = droplets->place_quads;
    const uint32_t *entries = fluid->neighbours.entries + (size_t)block * BLOCK_ROOM;
    const float *slopes = fluid->neighbours.slopes + (size_t)block * BLOCK_ROOM;
    struct span span = block_span(block, droplets->count);
    float steepness = (float)(20 * fluid->scales.weight / fluid->scales.support);

    for (int i = span.first; i < span.end; i++) {
        lanes3 place = splat3(places + QUAD * i), push = zero3();
        lanes pressure = splat(places[QUAD * i + 3]);
        const uint32_t *end = entries + fluid->neighbours.length[i];
        for (; entries < end; entries += LANES, slopes += LANES) {
            lanes other[QUAD];
            gather(other, places, entries);
            lanes strength = mul(add(pressure, other[3]), load(slopes));
            push = add_scaled3(push, sub3(place, vector_part(other)), strength);
        }
        float sums[3];
        total3(sums, push);
        droplets->by_pressure.x[i] = steepness * sums[0];
        droplets->by_pressure.y[i] = steepness * sums[1];
        droplets->by_pressure.z[i] = steepness * sums[2];
    }
}

KERNEL find_acceleration(struct fluid *fluid, int block)
{
    push_neighbours(fluid, block);

    const struct droplets *droplets = &fluid->droplets;
    struct span span = block_span(block, droplets->slots);
    lanes3 gravity = every_in_plane(fluid->gravity);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 sum = add3(load3(droplets->by_pressure, i), load3(droplets->by_viscosity, i));
        sum = add3(add3(sum, load3(droplets->by_wall, i)), gravity);
        store3(droplets->acceleration, i, scale3(sum, load(droplets->present + i)));
    }
}

#endif
