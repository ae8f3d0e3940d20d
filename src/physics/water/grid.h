/* A staggered grid (Harlow and Welch, 1965), fixed in the bottle and cut by its wall. Pressure
 * lives at the centres of cells, and each part of the velocity on the faces across its axis.
 *
 * The throw is its own mirror image in the plane z = 0, so the grid covers only z > 0.
 * Lengths on the grid are in cells: cell (i, j, k) reaches from (i, j, k) to (i+1, j+1, k+1). A
 * face has the index of the cell on its high side. */
#ifndef PHYSICS_WATER_GRID_H
#define PHYSICS_WATER_GRID_H

#include "physics/bottle/vessel.h"

enum {
    X,
    Y,
    Z,
    AXES,
    CENTRES = AXES, /* the fourth lattice, beside the three of faces */
    SIDES = 2 * AXES,
    SLICES_A_CELL = 8,
};

struct grid {
    const struct vessel *vessel;
    double spacing; /* m */
    vec2 base;      /* where the origin of the vessel's frame is */
    int size[AXES], stride[AXES], count;

    /* For each cell. */
    float *centre[AXES];
    float *capacity; /* the volume that markers give it when the vessel is full */
    int *inner;      /* if the wall cuts most of it away, a roomy cell nearby; else itself */

    /* For each face. */
    float *opening[AXES];   /* A: the share of its kernel that lies inside the wall */
    float *clearance[AXES]; /* of its centre from the wall; negative outside; see grid_cut() */

    float *safe_radius; /* in each thin slice across y: a point nearer the axis is surely inside */
};

/* A marker that comes nearer the wall than this is put back, twice as far from it. */
#define WALL_MARGIN 0.01

/* The grid for this volume of water. Its arrays are still to be placed. */
struct grid grid_around(const struct vessel *vessel, double volume, int droplets);

/* No lattice has more nodes that markers can touch. */
int grid_most_inside(const struct grid *grid);

/* Of water, sqrt(sigma / rho g), m. */
#define CAPILLARY_LENGTH 2.7e-3

/* Fills them. A clearance is exact up to one cell or that length, whichever is more. */
void grid_cut(struct grid *grid);

static inline int grid_neighbour(const struct grid *grid, int index, int side)
{
    return index + (side % 2 ? 1 : -1) * grid->stride[side / 2];
}

/* Between the grid and the vessel's frame. */
static inline vec3 grid_to_vessel(const struct grid *grid, vec3 at)
{
    double h = grid->spacing;
    return (vec3){(at.x - grid->base.x) * h, (at.y - grid->base.y) * h, at.z * h};
}

static inline vec2 grid_from_vessel(const struct grid *grid, vec2 point)
{
    return vec2_add_scaled(grid->base, point, 1 / grid->spacing);
}

#endif
