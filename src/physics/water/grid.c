/* What the wall leaves of each cell and face (Batty, Bertails and Bridson, 2007): the share of its
 * kernel that lies inside. A cell's kernel is the markers' own, a hat along each axis. A face's is
 * the slope of that, so it is a box along the face's axis. With this pair, a uniform flow along a
 * slanted wall leaves every cell in balance. With plain cubes it does not, and the wall is rough.
 */
#include "physics/water/grid.h"

#include <stddef.h>

enum {
    BORDER = 3, /* cells beyond the wall: stencils reach one, and their neighbours one more */
    RODS_A_CELL = 4,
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

static const float SMALLEST_OPENING = 0.005F;

int grid_most_inside(const struct grid *grid)
{
    return (grid->size[X] - 2 * BORDER + 2) * (grid->size[Y] - 2 * BORDER + 2) *
           (grid->size[Z] - 1);
}

/* The inside of the vessel around one line of nodes, as thin rods along x. */
struct rods {
    int count;
    double weight[4 * RODS_A_CELL * RODS_A_CELL], end[4 * RODS_A_CELL * RODS_A_CELL];
    double total, shortest, longest;
};

/* In cells, at a height on the grid. */
static double radius_at(const struct grid *grid, double y)
{
    return vessel_radius_at(grid->vessel, (y - grid->base.y) * grid->spacing) / grid->spacing;
}

/* The part of a kernel that lies below `t`: of the hat 1 - |t|, or of the unit box. */
static double kernel_below(bool is_box, double t)
{
    t = clamp(t, -1, 1);
    return is_box ? clamp(0.5 + t, 0, 1) : 0.5 + t - t * fabs(t) / 2;
}

static double kernel_between(bool is_box, double low, double high)
{
    return kernel_below(is_box, high) - kernel_below(is_box, low);
}

static void cut_rods(const struct grid *grid, int lattice, double y, double z, struct rods *rods)
{
    const struct vessel *vessel = grid->vessel;
    double top = grid->base.y + vessel->height / grid->spacing;
    rods->count = 0;
    rods->total = rods->longest = 0;
    rods->shortest = INFINITY;
    for (int j = -RODS_A_CELL; j < RODS_A_CELL; j++) {
        double low = clamp(y + (double)j / RODS_A_CELL, grid->base.y, top);
        double high = clamp(y + (j + 1.0) / RODS_A_CELL, grid->base.y, top);
        double tall = kernel_between(lattice == Y, low - y, high - y);
        double radius = radius_at(grid, (low + high) / 2);
        double reach = vessel->is_box ? vessel->half_depth / grid->spacing : radius;
        for (int k = -RODS_A_CELL; k < RODS_A_CELL && tall > 0; k++) {
            double near = clamp(z + (double)k / RODS_A_CELL, -reach, reach);
            double far = clamp(z + (k + 1.0) / RODS_A_CELL, -reach, reach);
            double weight = tall * kernel_between(lattice == Z, near - z, far - z);
            if (weight > 0) {
                double end =
                    vessel->is_box ? radius : sqrt(square(radius) - square(near + far) / 4);
                rods->weight[rods->count] = weight;
                rods->end[rods->count++] = end;
                rods->total += weight;
                rods->shortest = end < rods->shortest ? end : rods->shortest;
                rods->longest = end > rods->longest ? end : rods->longest;
            }
        }
    }
}

/* Of the node that is `x` from the axis. */
static double share_inside(const struct rods *rods, int lattice, double x)
{
    if (x + 1 <= rods->shortest || x - 1 >= rods->longest) {
        return x < rods->shortest ? rods->total : 0;
    }
    double sum = 0;
    for (int n = 0; n < rods->count; n++) {
        sum += rods->weight[n] * kernel_between(lattice == X, -rods->end[n] - x, rods->end[n] - x);
    }
    return sum;
}

/* Nothing crosses the mirror. */
static void set_node(struct grid *grid, int lattice, int index, vec3 at, double share)
{
    if (lattice == CENTRES) {
        grid->capacity[index] = (float)share;
        return;
    }
    grid->opening[lattice][index] = share >= SMALLEST_OPENING && at.z > 0 ? (float)share : 0;
    grid->clearance[lattice][index] = share > 0 ? 1 : -1;
    if (share > 0 && (share < 1 || grid->spacing < CAPILLARY_LENGTH)) {
        double clearance = vessel_clearance(grid->vessel, grid_to_vessel(grid, at), NULL);
        grid->clearance[lattice][index] = (float)(clearance / grid->spacing);
    }
}

/* One line of nodes along x. Its left half mirrors its right. */
static void cut_line(struct grid *grid, int lattice, int j, int k)
{
    vec3 at = {0, lattice == Y ? j : j + 0.5, lattice == Z ? k : k + 0.5};
    struct rods rods;
    cut_rods(grid, lattice, at.y, at.z, &rods);
    int line = j * grid->stride[Y] + k, middle = grid->size[X] / 2;
    for (int i = middle; i < grid->size[X]; i++) {
        at.x = lattice == X ? i : i + 0.5;
        int index = line + i * grid->stride[X];
        int image = line + (2 * middle - i - (lattice != X)) * grid->stride[X];
        set_node(grid, lattice, index, at, share_inside(&rods, lattice, at.x - middle));
        if (lattice == CENTRES) {
            grid->capacity[image] = grid->capacity[index];
        } else {
            grid->opening[lattice][image] = grid->opening[lattice][index];
            grid->clearance[lattice][image] = grid->clearance[lattice][index];
        }
    }
}

static int roomiest_neighbour(const struct grid *grid, int index)
{
    int best = index;
    for (int side = 0; side < SIDES; side++) {
        int other = grid_neighbour(grid, index, side);
        best = grid->capacity[other] > grid->capacity[best] ? other : best;
    }
    return best;
}

static int inner_cell(const struct grid *grid, int index)
{
    for (int hops = 0; hops < AXES && grid->capacity[index] > 0 && grid->capacity[index] < 0.5F;
         hops++) {
        index = roomiest_neighbour(grid, index);
    }
    return index;
}

/* The outline is straight between its points, so it is narrowest at one of them or at an end. */
static double narrowest_between(const struct grid *grid, double low, double high)
{
    const struct point_list *profile = &grid->vessel->profile;
    double radius = fmin(radius_at(grid, low), radius_at(grid, high));
    for (int i = 0; i < profile->count; i++) {
        double y = grid_from_vessel(grid, profile->at[i]).y;
        radius = y >= low && y <= high ? fmin(radius, profile->at[i].x / grid->spacing) : radius;
    }
    return radius;
}

void grid_cut(struct grid *grid)
{
    for (int j = 0; j < grid->size[Y]; j++) {
        for (int k = 0; k < grid->size[Z]; k++) {
            for (int lattice = 0; lattice <= CENTRES; lattice++) {
                cut_line(grid, lattice, j, k);
            }
            for (int i = 0; i < grid->size[X]; i++) {
                int index = i * grid->stride[X] + j * grid->stride[Y] + k;
                grid->centre[X][index] = (float)i + 0.5F;
                grid->centre[Y][index] = (float)j + 0.5F;
                grid->centre[Z][index] = (float)k + 0.5F;
            }
        }
    }
    for (int index = 0; index < grid->count; index++) {
        grid->inner[index] = inner_cell(grid, index);
    }
    for (int slice = 0; slice < SLICES_A_CELL * grid->size[Y]; slice++) {
        double low = (double)slice / SLICES_A_CELL - WALL_MARGIN;
        double high = (double)(slice + 1) / SLICES_A_CELL + WALL_MARGIN;
        grid->safe_radius[slice] = (float)fmax(0, narrowest_between(grid, low, high) - WALL_MARGIN);
    }
}
