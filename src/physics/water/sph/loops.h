/* The loops over droplets. They are written once, in loops/, over the eight-lane type of lanes/,
 * and compiled once for each instruction set (path_*.c). */
#ifndef PHYSICS_WATER_SPH_LOOPS_H
#define PHYSICS_WATER_SPH_LOOPS_H

#include "physics/water/lanes_path.h"
#include "physics/water/sph/fluid.h"

/* Works on one block of droplets, and writes nothing that belongs to another. */
typedef void block_loop(struct fluid *fluid, int block);

struct loops {
    block_loop *find_speed, *predict_places, *list_neighbours; /* loops/search.h */
    block_loop *feel_walls, *find_clearance;                   /* loops/wall.h */
    block_loop *find_density;                                  /* loops/density.h */
    block_loop *sum_recoil, *set_pressure, *find_push;         /* loops/pressure.h */
    block_loop *publish_motion, *apply_viscosity;              /* loops/viscosity.h */
    block_loop *move;                                          /* loops/move.h */
};

/* NULL where the compiler's target lacks the instruction set. */
extern const struct loops *const LOOPS_PLAIN;
extern const struct loops *const LOOPS_SSE2;
extern const struct loops *const LOOPS_NEON;
extern const struct loops *const LOOPS_AVX2;

/* NULL if this machine cannot run that path. */
const struct loops *loops_for(enum lanes_path path);

/* Gives each thread a run of blocks, with about the same number of neighbours in each. */
void share_out_blocks(struct fluid *fluid);

/* Runs a loop on every block, shared between the fluid's threads. */
void for_each_block(struct fluid *fluid, block_loop *loop);

#endif
