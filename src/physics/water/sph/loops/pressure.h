/* Pressure, and the second pass over pairs: the push that it gives. */
#ifndef PHYSICS_WATER_SPH_LOOPS_PRESSURE_H
#define PHYSICS_WATER_SPH_LOOPS_PRESSURE_H

#include "physics/water/sph/loops/smoothing_kernel.h"

/* What the shell feels of a force: its x and y, and its torque in place of z. */
static inline lanes3 with_torque(lanes3 arm, lanes3 force)
{
    return (lanes3){force.x, force.y, cross_z(arm, force)};
}

/* The equation of state. Pressure follows the squeeze, less what the water has crept and the shell
 * has recoiled. It is never negative: water that is pulled parts.
 *
 * Below the rest density it falls gently from soft_pressure to zero. Droplets at the surface lack
 * neighbours above them. Without that soft part they would bear no weight until they had crowded
 * into a crust, and breaking that crust would double the damping of every wave. */
static inline lanes pressure_of(const struct fluid *fluid, int first)
{
    const struct droplets *droplets = &fluid->droplets;
    lanes3 recoil = {every(fluid->recoil[ALONG_X]), every(fluid->recoil[ALONG_Y]),
                     every(fluid->recoil[ABOUT_Z])};
    lanes eased = add(fetch(droplets->relaxation_strain + first),
                      dot3(recoil, fetch3(droplets->density_jacobian, first)));
    lanes squeeze = sub(sub(fetch(droplets->density + first), splat(1)), eased);
    lanes stiff = mul(squeeze, every(square(fluid->scales.sound)));
    lanes soft = mul(squeeze, every(fluid->soft_pressure / SOFT_SQUEEZE));
    return positive_part(add(every(fluid->soft_pressure), larger(stiff, soft)));
}

LOOP sum_recoil(struct fluid *fluid, int block)
{
    struct span span = block_span(block, fluid->droplets.slots);
    lanes3 push = zero3(), by_x = zero3(), by_y = zero3(), by_turn = zero3();
    for (int i = span.first; i < span.end; i += LANES) {
        lanes pressure = pressure_of(fluid, i);
        lanes3 density_jacobian = fetch3(fluid->droplets.density_jacobian, i);
        lanes3 pressed =
            choose3(less(every(fluid->soft_pressure), pressure), density_jacobian, zero3());
        push = add_scaled3(push, density_jacobian, pressure);
        by_x = add_scaled3(by_x, pressed, density_jacobian.x);
        by_y = add_scaled3(by_y, pressed, density_jacobian.y);
        by_turn = add_scaled3(by_turn, pressed, density_jacobian.z);
    }
    struct block_sums *sums = &fluid->sums[block];
    total3(sums->push, push);
    total3(sums->stiffness[ALONG_X], by_x);
    total3(sums->stiffness[ALONG_Y], by_y);
    total3(sums->stiffness[ABOUT_Z], by_turn);
}

/* Fixes each pressure, and puts it where neighbours read it. */
LOOP set_pressure(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    struct span span = block_span(block, droplets->slots);
    lanes per_support = every(1 / fluid->scales.support);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes pressure = pressure_of(fluid, i);
        lanes3 place = scale3(fetch3(droplets->position, i), per_support);
        store(droplets->pressure + i, pressure);
        store_quads(droplets->place_quads + QUAD * i, place.x, place.y, place.z, pressure);
    }
}

/* acceleration = -sum of (own pressure + neighbour's) grad W, for neighbours and their images:
 * exactly the force whose work changes the elastic energy. The part along the line between two
 * droplets is equal and opposite. The part along the wall's normal goes back to the shell. */
LOOP find_push(struct fluid *fluid, int block)
{
    const struct droplets *droplets = &fluid->droplets;
    const struct block_lists *lists = &fluid->neighbours.lists[block];
    const float *quads = droplets->place_quads;
    struct span span = block_span(block, droplets->slots);
    struct pair_sum3 apart;
    struct pair_sum inward;
    lanes3 apart_sum = zero3();
    lanes inward_sum = splat(0);

    for (int k = 0, count = lists->count; k < count; k++) {
        struct chunk chunk = lists->chunks[k];
        struct pair_batch pairs =
            pair_batch_of(quads, span.first + chunk.owner, lists->others + k * LANES);
        lanes pressure = add(pairs.own, pairs.other);
        lanes strength = mul(pressure, fetch(lists->slope + k * LANES));
        apart_sum = pair_sum3_add(&apart, chunk, apart_sum, scale3(pairs.difference, strength));
        inward_sum =
            pair_sum_add(&inward, chunk, inward_sum, mul(pressure, fetch(lists->lean + k * LANES)));
    }

    struct shell_lanes shell = shell_lanes_of(&fluid->shell);
    lanes steepness = every(kernel_gradient(&fluid->scales));
    lanes3 on_shell = zero3();
    for (int i = span.first; i < span.end; i += LANES) {
        store3(droplets->by_pressure, i, scale3(pair_sum3_totals(&apart, i), steepness));
        lanes off_wall = mul(add(steepness, steepness), pair_sum_totals(&inward, i));
        off_wall = add(off_wall, mul(fetch(droplets->pressure + i), fetch(droplets->cushion + i)));
        lanes3 by_wall =
            add_scaled3(fetch3(droplets->by_wall, i), fetch3(droplets->inward, i), off_wall);
        store3(droplets->by_wall, i, by_wall);
        on_shell = sub3(on_shell, with_torque(arm_to(&shell, droplets, i), by_wall));
    }
    total3(fluid->sums[block].on_shell, on_shell);
}

#endif
