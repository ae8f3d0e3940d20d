/* The free surface: which cells are liquid, and which are air. */
#include <assert.h>

#include "physics/water/water.h"

static const float PILED_UP = 1.25F; /* of a full cell */

/* The grid's stages work on runs of eight cells, and only where markers are. Elsewhere every array
 * that they read holds zeros, so no step depends on what a snapshot leaves out. */
static void forget_run(struct water *water, int first)
{
    const size_t size = WIDTH * sizeof(float);
    memset(water->row_of + first, 0, size);
    for (struct faces *faces = water->faces; faces < water->faces + AXES; faces++) {
        for (int i = 0; i < COUNT_OF(faces->singles); i++) {
            memset(faces->singles[i] + first, 0, size);
        }
        memset(faces->flows + 2 * first, 0, 2 * size);
    }
}

/* Whether a cell of the run holds volume, or one beside it on a low side (0) or a high one (1). */
INLINE bool markers_come_near(const struct water *water, int first, int high)
{
    float8 around = eight(water->volumes + first);
    UNROLL
    for (int side = high; side < SIDES; side += 2) {
        around += eight(water->volumes + grid_neighbour(&water->grid, first, side));
    }
    return lane_bits(around > 0) != 0;
}

/* The surface lies where markers fill half of the room. A sliver of a cell has too few markers to
 * tell, so it is judged together with its inner cell. Returns a bit for each cell of the run. */
static int half_full_cells(const struct water *water, int first)
{
    const struct grid *grid = &water->grid;
    float8 excess = 2 * eight(water->volumes + first) - eight(grid->capacity + first);
    float8 open = {0}, inner_excess;
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        int inner = grid->inner[first + lane];
        inner_excess[lane] = 2 * water->volumes[inner] - grid->capacity[inner];
    }
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        const float *opening = grid->opening[axis] + first;
        open += eight(opening) + eight(opening + grid->stride[axis]);
    }
    return lane_bits((excess + inner_excess > 0) & (open > 0));
}

/* The bottle is full of air, and water does not tear: a gap opens only where air can get in. */
static bool air_can_reach(const struct water *water, int index)
{
    const struct grid *grid = &water->grid;
    bool can = false;
    for (int axis = 0; axis < AXES; axis++) {
        int stride = grid->stride[axis];
        can |= grid->opening[axis][index] > 0 && !water->was_liquid[index - stride];
        can |= grid->opening[axis][index + stride] > 0 && !water->was_liquid[index + stride];
    }
    return can;
}

/* Returns a bit for each cell of the run. */
static int liquid_cells(const struct water *water, int first)
{
    int liquid = half_full_cells(water, first), emptied = 0;
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        emptied |= water->was_liquid[first + lane] << lane;
    }
    for (emptied &= ~liquid; emptied != 0; emptied &= emptied - 1) {
        int lane = __builtin_ctz((unsigned)emptied);
        liquid |= !air_can_reach(water, first + lane) << lane;
    }
    if (water->is_torn) { /* A tear closes where the water piles up. */
        float8 most = PILED_UP * eight(water->grid.capacity + first);
        liquid &= ~lane_bits((eight(water->tear_time + first) > 0) &
                             (eight(water->volumes + first) <= most));
    }
    return liquid;
}

/* Lists the runs, and gives each liquid cell a row of the Poisson equation. */
void find_surface(struct water *water)
{
    const struct grid *grid = &water->grid;
    int rows = 0, runs = 0;
    int end = (grid->count - grid->stride[Y]) / WIDTH;
    for (int run = (grid->stride[Y] + WIDTH - 1) / WIDTH; run < end; run++) {
        int first = run * WIDTH;
        /* A cell's faces are on its low sides, and hold mass only if there is volume beside them.
         */
        bool has_mass = markers_come_near(water, first, 0);
        int liquid =
            has_mass || markers_come_near(water, first, 1) ? liquid_cells(water, first) : 0;
        if (has_mass || liquid != 0) {
            water->was_run[run] = true;
            water->runs[runs++] = first;
            memset(water->row_of + first, 0, WIDTH * sizeof *water->row_of);
            for (; liquid != 0; liquid &= liquid - 1) {
                int index = first + __builtin_ctz((unsigned)liquid);
                water->row_of[index] = ++rows;
                water->cell_of[rows] = index;
            }
        } else if (water->was_run[run]) {
            water->was_run[run] = false;
            forget_run(water, first);
        }
    }
    assert(rows <= grid_most_inside(grid));
    water->run_count = runs;
    water->liquid_count = rows;
}
