/* The integrators' six moves (core/move.h), for eight droplets at a time. */
#ifndef CORE_WATER_KERNELS_MOVE_H
#define CORE_WATER_KERNELS_MOVE_H

#include "core/water/kernels/shell.h"

/* to = from + h rate */
static inline void advance(struct field3 to, struct field3 from, struct field3 rate, double h,
                           struct span span)
{
    for (int i = span.first; i < span.end; i += LANES) {
        store3(to, i, add_scaled3(load3(from, i), load3(rate, i), every(h)));
    }
}

KERNEL move_droplets(struct fluid *fluid, int block)
{
    const struct droplets *all = &fluid->droplets;
    struct span span = block_span(block, all->slots);
    double h = fluid->move.h;
    switch (fluid->move.kind) {
    case MOVE_KICK:
        advance(all->velocity, all->velocity, all->acceleration, h, span);
        break;
    case MOVE_DRIFT:
        advance(all->position, all->position, all->velocity, h, span);
        break;
    case MOVE_MARK:
        for (int i = span.first; i < span.end; i += LANES) {
            store3(all->x0, i, load3(all->position, i));
            store3(all->v0, i, load3(all->velocity, i));
            store3(all->dx, i, zero3());
            store3(all->dv, i, zero3());
        }
        break;
    case MOVE_TALLY:
        advance(all->dx, all->dx, all->velocity, h, span);
        advance(all->dv, all->dv, all->acceleration, h, span);
        break;
    case MOVE_PROBE:
        advance(all->position, all->x0, all->velocity, h, span);
        advance(all->velocity, all->v0, all->acceleration, h, span);
        break;
    case MOVE_COMMIT:
        advance(all->position, all->x0, all->dx, 1, span);
        advance(all->velocity, all->v0, all->dv, 1, span);
        break;
    }
}

#endif
