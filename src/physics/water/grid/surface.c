/* The free surface: which cells are liquid, and which are air. */
#include "physics/water/grid/water.h"

static const int NEAR_MARKERS = 1 << WIDTH;

/* The grid's stages work on runs of eight cells, and only where markers are. Elsewhere every array
 * that they read holds zeros, so no step depends on what a snapshot leaves out. */
static void forget_run(struct grid_water *water, int first)
{
    const size_t size = WIDTH * sizeof(float);
    memset(water->row_of + first, 0, size);
    for (struct faces *faces = water->faces; faces < water->faces + AXES; faces++) {
        float *arrays[] = {faces->in_liquid,    faces->mass,  faces->momentum, faces->share,
                           faces->give,         faces->keep,  faces->velocity, faces->gathered,
                           faces->end_velocity, faces->travel};
        for (int i = 0; i < COUNT_OF(arrays); i++) {
            memset(arrays[i] + first, 0, size);
        }
        memset(faces->flows + 2 * first, 0, 2 * size);
    }
}

/* A face can hold mass only if a cell beside it holds volume. */
static bool markers_come_near(const struct grid_water *water, int first)
{
    float8 around = eight(water->volumes + first);
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        around += eight(water->volumes + grid_neighbour(&water->grid, first, side));
    }
    return lane_bits(around > 0) != 0;
}

/* The surface lies where markers fill half of the room. A sliver of a cell has too few markers to
 * tell, so it is judged together with its inner cell. Returns a bit for each cell of the run. */
static int half_full_cells(const struct grid_water *water, int first)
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
static bool air_can_reach(const struct grid_water *water, int index)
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
static int liquid_cells(const struct grid_water *water, int first)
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
    return liquid;
}

/* The threads take the grid's layers in turns, since the water may lie anywhere. */
void TWIN(surface_find)(struct grid_water *water, int thread)
{
    const struct grid *grid = &water->grid;
    int a_layer = (grid->stride[Y] + WIDTH - 1) / WIDTH;
    int end = (grid->count - grid->stride[Y]) / WIDTH;
    for (int start = (1 + thread) * a_layer; start < end; start += water->threads * a_layer) {
        for (int run = start; run < start + a_layer && run < end; run++) {
            bool is_near = markers_come_near(water, run * WIDTH);
            if (!is_near && water->run_marks[run] != 0) {
                forget_run(water, run * WIDTH);
            }
            water->run_marks[run] = is_near ? NEAR_MARKERS | liquid_cells(water, run * WIDTH) : 0;
        }
    }
}

/* Lists the runs, and gives each liquid cell a row. */
void TWIN(surface_list)(struct grid_water *water)
{
    int rows = 0, runs = 0;
    for (int run = 0; run < water->grid.count / WIDTH; run++) {
        int marks = water->run_marks[run];
        if (marks == 0) {
            continue;
        }
        int first = water->runs[runs++] = run * WIDTH;
        memset(water->row_of + first, 0, WIDTH * sizeof *water->row_of);
        for (marks &= ~NEAR_MARKERS; marks != 0; marks &= marks - 1) {
            int index = first + __builtin_ctz((unsigned)marks);
            water->row_of[index] = ++rows;
            water->cell_of[rows] = index;
        }
    }
    water->run_count = runs;
    water->poisson.count = rows;
}
