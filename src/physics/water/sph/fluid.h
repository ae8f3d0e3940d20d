/* Water as droplets: weakly compressible smoothed particle hydrodynamics (SPH). This is the state
 * that the files of this folder share. docs/sph.md has the equations, in the same names. */
#ifndef PHYSICS_WATER_SPH_FLUID_H
#define PHYSICS_WATER_SPH_FLUID_H

#include "physics/contents/contents.h"
#include "physics/water/options.h"
#include "physics/water/sph/droplets.h"
#include "physics/water/sph/neighbours.h"
#include "physics/water/sph/scales.h"
#include "physics/water/sph/walls.h"

/* Sums over one block of droplets. Blocks are then added in order, so that no result depends on
 * how they were shared between threads. Forces are per droplet mass. */
struct block_sums {
    float on_shell[FREEDOMS];            /* of pressure and friction */
    float push[FREEDOMS];                /* of pressure, as recoil.c estimates it */
    float stiffness[FREEDOMS][FREEDOMS]; /* how that push falls as the shell gives way */
    float speed_squared;                 /* of the fastest droplet, relative to the shell */
    float clearance;                     /* of the droplet nearest to a wall */
};

/* The shell as the droplets see it, relative to the travelling origin. */
struct shell_view {
    vec2 position, velocity; /* of the anchor */
    vec2 anchor;             /* in the vessel's frame */
    struct rotation rotation;
    double spin;
};

/* Floats lose precision far from zero, so droplets are measured from a point that coasts along
 * with them, and is put back among them from time to time. */
struct origin {
    vec2 position, velocity;
    struct move_memory memory[2];
};

struct fluid {
    struct contents contents;
    struct contents_setup setup;
    const struct loops *loops;
    int threads;
    int *first_block; /* of each thread, and one more for the end */

    struct scales scales;
    struct walls walls;
    struct droplets droplets;
    struct origin origin;
    struct neighbours neighbours;

    int blocks;
    struct block_sums *sums;

    /* What the loops are working on at the moment. */
    struct shell_view shell;
    struct move move;
    vec2 gravity;
    double recoil[FREEDOMS];

    /* What the water presses on the shell with, for each kilogram: now, and lately. */
    vec2 weight_now, weight;
    double soft_pressure; /* see loops/pressure.h; m^2/s^2 */

    double recoil_energy; /* J */
    double unsmoothed;    /* s of viscosity that has yet to act */
    bool mid_step;        /* from a step's first forces until `confine` */
};

/* The slots of one block: from `first` up to, but not including, `end`. */
struct span {
    int first, end;
};

static inline struct span block_span(int block, int limit)
{
    int end = (block + 1) * BLOCK;
    return (struct span){block * BLOCK, end < limit ? end : limit};
}

static inline void fluid_view_shell(struct fluid *fluid, const struct body *shell)
{
    fluid->shell = (struct shell_view){
        .position = vec2_sub(shell->now.position, fluid->origin.position),
        .velocity = vec2_sub(shell->now.velocity, fluid->origin.velocity),
        .anchor = shell->anchor,
        .rotation = shell->now.rotation,
        .spin = shell->now.spin,
    };
}

/* The droplet in a slot, in the world frame. */
struct particle fluid_droplet(const struct fluid *fluid, int slot);

/* The stages of a step, as contents.h describes them. */
void fluid_find_forces(struct fluid *fluid, struct body *shell, vec2 gravity);
void fluid_move(struct contents *contents, struct move move);
void fluid_weigh(struct fluid *fluid, double dt);
void fluid_apply_viscosity(struct fluid *fluid);
bool fluid_confine(struct fluid *fluid, struct body *shell, double dt);

/* What others may ask of it (measure.c). */
void fluid_add_totals(const struct contents *contents, const struct body *shell,
                      struct totals *totals);
struct particle fluid_particle(const struct contents *contents, const struct body *shell,
                               int index);
void fluid_report(const struct contents *contents, const struct body *shell, int index,
                  struct particle_report *report);

#endif
