/* The integrators' six moves (physics/move.h), for eight droplets at a time. Creep moves as a
 * velocity does, with its rate in place of an acceleration. */
#ifndef PHYSICS_WATER_SPH_LOOPS_MOVE_H
#define PHYSICS_WATER_SPH_LOOPS_MOVE_H

#include "physics/water/sph/loops/shell.h"
#include "physics/water/sph/settings.h"

/* to = from + h rate */
static inline void advance(struct field3 to, struct field3 from, struct field3 rate, double h,
                           struct span span)
{
    for (int i = span.first; i < span.end; i += LANES) {
        store3(to, i, add_scaled3(load3(from, i), load3(rate, i), every(h)));
    }
}

struct kicked {
    struct field3 velocity;
    float *creep;
};

/* to = from + h (acceleration, and rate of creep) */
static inline void kick(const struct fluid *fluid, struct kicked to, struct kicked from, double h,
                        struct span span)
{
    const struct droplets *all = &fluid->droplets;
    lanes3 gravity = every_in_plane(fluid->gravity);
    lanes yield = every(CREEP / square(fluid->scales.sound));
    lanes share = every(h / fluid->scales.creep_time);
    for (int i = span.first; i < span.end; i += LANES) {
        lanes3 acceleration =
            add3(add3(load3(all->by_pressure, i), load3(all->by_wall, i)), gravity);
        lanes time = mul(every(h), load(all->present + i));
        store3(to.velocity, i, add_scaled3(load3(from.velocity, i), acceleration, time));

        /* The floor keeps an old creep from fading into the processor's slow, tiny numbers. */
        lanes goal = larger(mul(yield, load(all->pressure + i)), splat(1e-15F));
        store(to.creep + i, add(load(from.creep + i), mul(share, sub(goal, load(all->creep + i)))));
    }
}

KERNEL move_droplets(struct fluid *fluid, int block)
{
    const struct droplets *all = &fluid->droplets;
    struct span span = block_span(block, all->slots);
    struct kicked now = {all->velocity, all->creep}, marked = {all->v0, all->creep0};
    struct kicked tally = {all->dv, all->dcreep};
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
            store3(all->x0, i, load3(all->position, i));
            store3(all->v0, i, load3(all->velocity, i));
            store(all->creep0 + i, load(all->creep + i));
            store3(all->dx, i, zero3());
            store3(all->dv, i, zero3());
            store(all->dcreep + i, splat(0));
        }
        break;
    case MOVE_TALLY:
        advance(all->dx, all->dx, all->velocity, h, span);
        kick(fluid, tally, tally, h, span);
        break;
    case MOVE_PROBE:
        advance(all->position, all->x0, all->velocity, h, span);
        kick(fluid, now, marked, h, span);
        break;
    case MOVE_COMMIT:
        advance(all->position, all->x0, all->dx, 1, span);
        advance(all->velocity, all->v0, all->dv, 1, span);
        for (int i = span.first; i < span.end; i += LANES) {
            store(all->creep + i, add(load(all->creep0 + i), load(all->dcreep + i)));
        }
        break;
    }
}

#endif
