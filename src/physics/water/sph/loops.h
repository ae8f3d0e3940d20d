/* The loops over droplets. They are written once, in loops/, over the eight-lane type of lanes/,
 * and compiled once for each instruction set (path_*.c). */
#ifndef PHYSICS_WATER_SPH_LOOPS_H
#define PHYSICS_WATER_SPH_LOOPS_H

#include "physics/water/lanes_path.h"
#include "physics/water/sph/fluid.h"

/* Works on one block of droplets, and writes nothing that belongs to another. */
typedef void block_kernel(struct fluid *fluid, int block);

struct kernels {
    block_kernel *find_speed, *predict_places, *list_neighbours; /* loops/search.h */
    block_kernel *feel_walls, *find_clearance;                   /* loops/wall.h */
    block_kernel *find_density;                                  /* loops/density.h */
    block_kernel *sum_recoil, *set_pressure, *find_push;         /* loops/pressure.h */
    block_kernel *publish_motion, *apply_viscosity;              /* loops/viscosity.h */
    block_kernel *move;                                          /* loops/move.h */
};

/* NULL where the compiler's target lacks the instruction set. */
extern const struct kernels *const KERNELS_PLAIN;
extern const struct kernels *const KERNELS_SSE2;
extern const struct kernels *const KERNELS_NEON;
extern const struct kernels *const KERNELS_AVX2;

/* NULL if this machine cannot run that path. */
const struct kernels *kernels_for(enum lanes_path path);

/* Gives each thread a run of blocks, with about the same number of neighbours in each. */
void share_out_blocks(struct fluid *fluid);

/* Runs a kernel on every block, shared between the fluid's threads. */
void for_each_block(struct fluid *fluid, block_kernel *kernel);

#endif
