/* The pressure's Poisson equation, L p = b, for eight right-hand sides at once. */
#ifndef PHYSICS_WATER_POISSON_H
#define PHYSICS_WATER_POISSON_H

#include "physics/water/float8.h"
#include "physics/water/grid.h"

/* L[i][neighbour[side]] = -conductance[side], with sides as in grid_neighbour(). */
struct poisson_row {
    int neighbour[SIDES];
    float conductance[SIDES];
    float diagonal;
    float inverse_pivot; /* of the preconditioner */
};

/* Rows count from 1, in the order of their cells. Row 0 is the air, and is zero in every array. */
struct poisson {
    int count;
    int middle, upper; /* the first rows of one layer of cells halfway up, and above it */
    struct poisson_row *rows;
    float8 *solution; /* starts as a guess */
    float8 *residual; /* starts as b */
    float8 *smoothed, *direction, *image;
    float tolerance[WIDTH]; /* for each lane: the energy of the error that may remain */
    int threads;
};

void poisson_solve(struct poisson *poisson), poisson_solve_avx2(struct poisson *poisson);

#endif
