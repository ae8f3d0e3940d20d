#include "physics/water/sph/neighbours.h"

#include <stdlib.h>

#include "physics/water/sph/loops.h"
#include "physics/water/sph/settings.h"

enum {
    CELLS_A_DROPLET = 4,
    FEWEST_CELLS = 4096,
};

/* Cells are a little larger than the reach, so that rounding cannot hide a neighbour. */
static const double CELL_SLACK = 1.001;

static void tabulate_bit_patterns(struct neighbours *neighbours)
{
    for (unsigned bits = 0; bits < 1U << LANES; bits++) {
        for (unsigned lane = 0; lane < LANES; lane++) {
            if (bits >> lane & 1U) {
                neighbours->set_offsets[bits][neighbours->set_count[bits]++] = QUAD * lane;
            }
        }
    }
}

bool neighbours_init(struct neighbours *neighbours, const struct droplets *droplets, int blocks)
{
    size_t slots = (size_t)droplets->slots;
    int most_cells = FEWEST_CELLS + CELLS_A_DROPLET * droplets->count;
    *neighbours = (struct neighbours){
        .grid.most_cells = most_cells,
        .grid.first_slot = calloc((size_t)most_cells + 1, sizeof(int)),
        .grid.cell = calloc(slots, sizeof(int)),
        /* Lists are made between steps, when this is free. */
        .place = droplets->x0,
        .lists = calloc((size_t)blocks, sizeof(struct block_lists)),
        .destination = calloc(slots, sizeof(int)),
    };
    tabulate_bit_patterns(neighbours);
    return neighbours->grid.first_slot && neighbours->grid.cell && neighbours->lists &&
           neighbours->destination;
}

void neighbours_free(struct neighbours *neighbours)
{
    free(neighbours->grid.first_slot);
    free(neighbours->grid.cell);
    free(neighbours->lists);
    free(neighbours->destination);
}

/* The stretch of one axis that the water covers. */
struct extent {
    float low, high;
};

/* `limit` bounds it even when the state has run away. */
static struct extent extent_of(const float *values, int count, double limit)
{
    float low = (float)limit, high = (float)-limit;
    for (int i = 0; i < count; i++) {
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }
    low = (float)fmax(low, -limit);
    return (struct extent){low, (float)clamp(high, low, limit)};
}

static double cells_over(struct extent extent, double size, int border)
{
    return floor((extent.high - extent.low) / size) + 1 + 2 * border;
}

/* Anything beyond the extent, NaN included, goes in a cell at its edge. */
static int cell_along(float value, struct extent extent, double per_metre, int cells, int border)
{
    double index = ((double)value - extent.low) * per_metre;
    double last = cells - 1 - 2 * border;
    return border + (int)(index > 0 ? (index < last ? index : last) : 0);
}

static void assign_cells(struct fluid *fluid)
{
    struct search_grid *grid = &fluid->neighbours.grid;
    struct field3 place = fluid->neighbours.place;
    const struct vessel *vessel = fluid->setup.vessel;
    int count = fluid->droplets.count;
    double limit = 2 * (vessel->height + vessel->radius + vessel->half_depth);
    struct extent x = extent_of(place.x, count, limit), y = extent_of(place.y, count, limit),
                  z = extent_of(place.z, count, limit);

    /* A thin spray in a large vessel gets larger cells, not more of them. */
    double size = CELL_SLACK * fluid->neighbours.reach;
    while (cells_over(x, size / CELLS_ALONG, CELLS_ALONG) * cells_over(y, size, 1) *
               cells_over(z, size, 1) >
           grid->most_cells) {
        size *= 1.25;
    }
    grid->nx = (int)cells_over(x, size / CELLS_ALONG, CELLS_ALONG);
    grid->ny = (int)cells_over(y, size, 1);
    grid->nz = (int)cells_over(z, size, 1);

    double per_metre = 1 / size;
    for (int i = 0; i < count; i++) {
        int ix = cell_along(place.x[i], x, CELLS_ALONG * per_metre, grid->nx, CELLS_ALONG);
        int iy = cell_along(place.y[i], y, per_metre, grid->ny, 1);
        int iz = cell_along(place.z[i], z, per_metre, grid->nz, 1);
        grid->cell[i] = (iy * grid->nz + iz) * grid->nx + ix;
    }
}

/* A counting sort, which keeps the order within each cell. */
static void sort_by_cell(struct fluid *fluid)
{
    struct search_grid *grid = &fluid->neighbours.grid;
    int *destination = fluid->neighbours.destination;
    int count = fluid->droplets.count, cells = grid->nx * grid->ny * grid->nz;

    memset(grid->first_slot, 0, ((size_t)cells + 1) * sizeof(int));
    for (int i = 0; i < count; i++) {
        grid->first_slot[grid->cell[i]]++;
    }
    for (int cell = 0, before = 0; cell <= cells; cell++) {
        before += grid->first_slot[cell];
        grid->first_slot[cell] = before;
    }
    for (int i = count - 1; i >= 0; i--) {
        destination[i] = --grid->first_slot[grid->cell[i]];
    }
    droplets_reorder(&fluid->droplets, destination);

    for (int cell = 0; cell < cells; cell++) {
        for (int i = grid->first_slot[cell]; i < grid->first_slot[cell + 1]; i++) {
            grid->cell[i] = cell;
        }
    }
}

/* Of the fastest droplet, relative to the shell, in spacings a second. */
static double top_speed(const struct fluid *fluid)
{
    float speed_squared = 0;
    for (int block = 0; block < fluid->blocks; block++) {
        float of_block = fluid->sums[block].speed_squared;
        speed_squared = of_block > speed_squared ? of_block : speed_squared;
    }
    return sqrtf(speed_squared) / fluid->scales.spacing;
}

static double choose_life(struct fluid *fluid, double longest)
{
    for_each_block(fluid, fluid->loops->find_speed);
    return longest / fmax(1, ceil(top_speed(fluid) * longest / LIST_TRAVEL));
}

void neighbours_age(struct fluid *fluid, double dt)
{
    struct neighbours *neighbours = &fluid->neighbours;
    neighbours->travel += top_speed(fluid) * dt;
    neighbours->life -= dt;
    /* Lists with less than half a step to live are as good as spent. So are those that a blow has
     * overtaken. */
    if (neighbours->life < dt / 2 || neighbours->travel > LIST_TRAVEL) {
        neighbours->life = 0;
    }
}

static bool any_overflowed(const struct fluid *fluid)
{
    for (int block = 0; block < fluid->blocks; block++) {
        if (fluid->neighbours.lists[block].count < 0) {
            return true;
        }
    }
    return false;
}

void neighbours_find(struct fluid *fluid, double longest)
{
    struct neighbours *neighbours = &fluid->neighbours;
    neighbours->life = choose_life(fluid, longest);
    neighbours->travel = 0;
    neighbours->lead = neighbours->life / 2;
    neighbours->reach = (float)(LIST_REACH * fluid->scales.support);

    for_each_block(fluid, fluid->loops->predict_places);
    assign_cells(fluid);
    sort_by_cell(fluid);
    for_each_block(fluid, fluid->loops->predict_places);

    /* Water crushed beyond the lists' room loses its farthest, weakest pairs, on both sides. */

    for_each_block(fluid, fluid->loops->list_neighbours);
    while (any_overflowed(fluid)) {
        neighbours->reach *= 0.95F;
        for_each_block(fluid, fluid->loops->list_neighbours);
    }
    share_out_blocks(fluid);
}
