#include "physics/water/grid.h"

enum {
    BORDER = 3, /* cells beyond the wall: stencils reach one, and their neighbours one more */
};

static const double FEWEST_ACROSS = 8;
/* A few drops in a large vessel would ask for a huge grid. These bound its cells. */
static const double MOST_CELLS_A_DROPLET = 100, MOST_CELLS = 4e6;

static double choose_spacing(const struct vessel *vessel, double volume, int droplets)
{
    double narrowest = fmin(2 * vessel->radius, 2 * vessel->height);
    double wanted = fmin(portable_cbrt(volume / droplets), narrowest / FEWEST_ACROSS);
    double bounds = 4 * vessel->radius * vessel_half_depth(vessel) * vessel->height;
    double most = fmin(MOST_CELLS_A_DROPLET * fmax(droplets, 1000), MOST_CELLS);
    return fmax(fmin(wanted, vessel_half_depth(vessel)), portable_cbrt(bounds / most));
}

struct grid grid_around(const struct vessel *vessel, double volume, int droplets)
{
    double h = choose_spacing(vessel, volume, droplets);
    int half_width = (int)ceil(vessel->radius / h) + BORDER;
    struct grid grid = {
        .vessel = vessel,
        .spacing = h,
        .base = {half_width, BORDER},
        .size = {2 * half_width, (int)ceil(vessel->height / h) + 2 * BORDER,
                 (int)ceil(vessel_half_depth(vessel) / h) + BORDER - 1},
    };
    grid.stride[Z] = 1;
    grid.stride[X] = grid.size[Z];
    grid.stride[Y] = grid.size[Z] * grid.size[X];
    grid.count = grid.stride[Y] * grid.size[Y];
    return grid;
}

void grid_place_arrays(struct grid *grid, struct arena *arena)
{
    ARENA_PLACE(arena, grid->capacity, grid->count);
    ARENA_PLACE(arena, grid->inner, grid->count);
    for (int axis = 0; axis < AXES; axis++) {
        ARENA_PLACE(arena, grid->centre[axis], grid->count);
        ARENA_PLACE(arena, grid->opening[axis], grid->count);
        ARENA_PLACE(arena, grid->clearance[axis], grid->count);
    }
    ARENA_PLACE(arena, grid->safe_radius, SLICES_A_CELL * grid->size[Y]);
}
