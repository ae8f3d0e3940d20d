/* The free surface: which cells are liquid, and which are air. */
#include "physics/water/grid/water.h"

/* Lists the cells whose faces may hold markers' mass: those with volume, and their neighbours. */
static void find_near_cells(struct grid_water *water)
{
    const int *stride = water->grid.stride;
    const float *volumes = water->volumes;
    int count = 0;
    for (int first = stride[Y]; first + 4 <= water->grid.count - stride[Y]; first += 4) {
        float4 around, one;
        memcpy(&around, volumes + first, sizeof around);
        UNROLL for (int side = 0; side < SIDES; side++)
        {
            memcpy(&one, volumes + grid_neighbour(&water->grid, first, side), sizeof one);
            around += one;
        }
        if (lanes_dot(around, (float4){1, 1, 1, 1}) > 0) {
            UNROLL for (int lane = 0; lane < 4; lane++)
            {
                water->near[count] = first + lane;
                count += around[lane] > 0;
            }
        }
    }
    water->near_count = count;
}

/* The surface lies where markers fill half of the room. A sliver of a cell has too few markers to
 * tell, so it is judged together with its inner neighbour. */
static bool is_half_full(const struct grid_water *water, int index)
{
    const struct cell *cells = water->grid.cells;
    int inner = cells[index].inner;
    return 2 * (water->volumes[index] + water->volumes[inner]) >
           cells[index].capacity + cells[inner].capacity;
}

static bool has_opening(const struct grid *grid, int index)
{
    float open = 0;
    UNROLL for (int axis = 0; axis < AXES; axis++)
    {
        open += grid->openings[axis][index].share +
                grid->openings[axis][index + grid->stride[axis]].share;
    }
    return open > 0;
}

/* The bottle is full of air, and water does not tear: a gap opens only where air can get in. */
static bool air_can_reach(const struct grid_water *water, int index)
{
    const struct grid *grid = &water->grid;
    bool can = !water->was_liquid[index];
    UNROLL for (int axis = 0; axis < AXES; axis++)
    {
        int stride = grid->stride[axis];
        can |= grid->openings[axis][index].share > 0 && !water->was_liquid[index - stride];
        can |= grid->openings[axis][index + stride].share > 0 && !water->was_liquid[index + stride];
    }
    return can;
}

void surface_find(struct grid_water *water)
{
    find_near_cells(water);
    int rows = 0;
    for (int n = 0; n < water->near_count; n++) {
        int index = water->near[n];
        bool is_liquid = is_half_full(water, index) ||
                         (water->was_liquid[index] && !air_can_reach(water, index));
        if (is_liquid && has_opening(&water->grid, index)) {
            water->row_of[index] = ++rows;
            water->cell_of[rows] = index;
        }
    }
    water->poisson.count = rows;
}

/* Leaves the working space all zeros, so that no step depends on what a snapshot does not hold. */
void surface_clear(struct grid_water *water)
{
    for (int n = 0; n < water->near_count; n++) {
        int index = water->near[n];
        water->volumes[index] = 0;
        water->row_of[index] = 0;
        UNROLL for (int axis = 0; axis < AXES; axis++)
        {
            struct faces *faces = &water->faces[axis];
            faces->deposits[index] = (struct deposit){0};
            faces->flows[index] = (struct flow){0};
            faces->layer[index] = 0;
        }
    }
}
