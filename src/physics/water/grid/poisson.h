/* The pressure's Poisson equation, L p = b, for eight right-hand sides at once. */
#ifndef PHYSICS_WATER_GRID_POISSON_H
#define PHYSICS_WATER_GRID_POISSON_H

#include "physics/water/grid/float8.h"
#include "physics/water/grid/grid.h"

/* The entries of L beside the diagonal, towards one side: L[i][row[a]] = -conductance[a]. */
struct side {
    int row[AXES];
    float conductance[AXES];
};

struct poisson_row {
    struct side low, high; /* the rows before it, and after it */
    float diagonal;
    float inverse_pivot; /* of the preconditioner */
};

/* Rows count from 1. Row 0 stands for the air, and is zero in every array. */
struct poisson {
    int count;
    struct poisson_row *rows;
    float8 *solution; /* starts as a guess */
    float8 *residual; /* starts as b */
    float8 *smoothed, *direction, *image;
    float tolerance[WIDTH]; /* for each lane: the energy of the error that may remain */
    int iterations;
};

void poisson_solve(struct poisson *poisson);
void poisson_solve_avx2(struct poisson *poisson);

#endif
