/* The integrators' six moves (physics/move.h), for eight droplets at a time. The relaxation strain
 * moves as a velocity does, with its rate in place of an acceleration. */
#ifndef PHYSICS_WATER_SPH_LOOPS_MOVE_H
#define PHYSICS_WATER_SPH_LOOPS_MOVE_H

#include "physics/water/sph/loops/shell.h"
#include "physics/water/sph/settings.h"

/* to = from + h rate */
static inline void advance(struct field3 to, struct field3 from, struct field3 rate, double h,
                           struct span span)
{
    for (int i = span.first; i < span.end; i += LANES) {
        store3(to, i, add_scaled3(fetch3(from, i), fetch3(rate, i), every(h)));
    }
}

struct kicked {
    struct field3 velocity;
    float *relaxation_strain;
};

/* to = from + h (acceleration, and rate of relaxation strain) */
static inline void kick(const struct fluid *fluid, struct kicked to, struct kicked from, double h,
                        struct span span)
{
    const struct droplets *all = &fluid->droplets;
    lanes3 gravity = every_in_plane(fluid->gravity);
    lanes yield = every(RELAXATION_STRAIN / square(fluid->scales.sound));
    lanes share = every(h / fluid->scales.relaxation_time);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 acceleration =
            add3(add3(fetch3(all->by_pressure, i), fetch3(all->by_wall, i)), gravity);
        lanes time = mul(every(h), fetch(all->present + i));
        store3(to.velocity, i, add_scaled3(fetch3(from.velocity, i), acceleration, time));

        /* The floor keeps an old relaxation strain from fading into the processor's slow, tiny
         * numbers. */
        lanes goal = larger(mul(yield, fetch(all->pressure + i)), splat(1e-15F));
        store(to.relaxation_strain + i,
              add(fetch(from.relaxation_strain + i),
                  mul(share, sub(goal, fetch(all->relaxation_strain + i)))));
    }
}

LOOP move_droplets(struct fluid *fluid, int block)
{
    const struct droplets *all = &fluid->droplets;
    struct span span = block_span(block, all->slots);
    struct kicked now = {all->velocity, all->relaxation_strain},
                  marked = {all->v0, all->relaxation_strain0};
    struct kicked sums = {all->dv, all->relaxation_rate};
    double h = fluid->move.h;
    switch (fluid->move.kind) {
    case MOVE_KICK:
        kick(fluid, now, now, h, span);
        break;
    case MOVE_DRIFT:
        advance(all->position, all->position, all->velocity, h, span);
        break;
    case MOVE_MARK:
        for (int i = span.first; i < span.end; i += LANES) {
            store3(all->x0, i, fetch3(all->position, i));
            store3(all->v0, i, fetch3(all->velocity, i));
            store(all->relaxation_strain0 + i, fetch(all->relaxation_strain + i));
            store3(all->dx, i, zero3());
            store3(all->dv, i, zero3());
            store(all->relaxation_rate + i, splat(0));
        }
        break;
    case MOVE_SUM:
        advance(all->dx, all->dx, all->velocity, h, span);
        kick(fluid, sums, sums, h, span);
        break;
    case MOVE_PROBE:
        advance(all->position, all->x0, all->velocity, h, span);
        kick(fluid, now, marked, h, span);
        break;
    case MOVE_COMMIT:
        advance(all->position, all->x0, all->dx, 1, span);
        advance(all->velocity, all->v0, all->dv, 1, span);
        for (int i = span.first; i < span.end; i += LANES) {
            store(all->relaxation_strain + i,
                  add(fetch(all->relaxation_strain0 + i), fetch(all->relaxation_rate + i)));
        }
        break;
    }
}

#endif
