#include "physics/water/grid/grid.h"

enum {
    BORDER = 3, /* cells beyond the wall: stencils reach one, and their neighbours one more */
    RODS_A_CELL = 4,
};

static const double FEWEST_ACROSS = 8;
/* A few drops in a large vessel would ask for a huge grid. These bound its cells. */
static const double MOST_CELLS_A_DROPLET = 100, MOST_CELLS = 4e6;
static const float SMALLEST_OPENING = 0.005F;
/* No kernel reaches this far from the centre of its cell. */
static const double REACH = 1.75;

static double half_depth(const struct vessel *vessel)
{
    return vessel->is_box ? vessel->half_depth : vessel->radius;
}

static double choose_spacing(const struct vessel *vessel, double volume, int droplets)
{
    double narrowest = fmin(2 * vessel->radius, 2 * vessel->height);
    double wanted = fmin(portable_cbrt(volume / droplets), narrowest / FEWEST_ACROSS);
    double bounds = 4 * vessel->radius * half_depth(vessel) * vessel->height;
    double most = fmin(MOST_CELLS_A_DROPLET * fmax(droplets, 1000), MOST_CELLS);
    return fmax(fmin(wanted, half_depth(vessel)), portable_cbrt(bounds / most));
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
                 (int)ceil(half_depth(vessel) / h) + BORDER - 1},
    };
    grid.stride[Z] = 1;
    grid.stride[X] = grid.size[Z];
    grid.stride[Y] = grid.size[Z] * grid.size[X];
    grid.count = grid.stride[Y] * grid.size[Y];
    return grid;
}

void grid_place_arrays(struct grid *grid, struct arena *arena)
{
    ARENA_PLACE(arena, grid->cells, grid->count);
    for (int axis = 0; axis < AXES; axis++) {
        ARENA_PLACE(arena, grid->openings[axis], grid->count);
    }
    ARENA_PLACE(arena, grid->safe_radius, SLICES_A_CELL * grid->size[Y]);
}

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

/* The part of a node's kernel that lies inside the vessel, summed over thin rods along x. A cell's
 * kernel is the markers' own: a hat along each axis. A face's is the slope of that, so it is a box
 * along the face's axis. With that pair, and no other, water slides along a slanted wall freely. */
static double share_inside(const struct grid *grid, vec3 node, int lattice)
{
    const struct vessel *vessel = grid->vessel;
    double top = grid->base.y + vessel->height / grid->spacing;
    double depth = half_depth(vessel) / grid->spacing;
    double x = node.x - grid->base.x, sum = 0;
    for (int j = -RODS_A_CELL; j < RODS_A_CELL; j++) {
        double low = clamp(node.y + (double)j / RODS_A_CELL, grid->base.y, top);
        double high = clamp(node.y + (j + 1.0) / RODS_A_CELL, grid->base.y, top);
        double tall = kernel_between(lattice == Y, low - node.y, high - node.y);
        double radius = radius_at(grid, (low + high) / 2);
        double reach = vessel->is_box ? depth : radius;
        for (int k = -RODS_A_CELL; k < RODS_A_CELL && tall > 0; k++) {
            double near = clamp(node.z + (double)k / RODS_A_CELL, -reach, reach);
            double far = clamp(node.z + (k + 1.0) / RODS_A_CELL, -reach, reach);
            double z = vessel->is_box ? 0 : (near + far) / 2;
            double end = sqrt(square(radius) - square(z));
            sum += tall * kernel_between(lattice == Z, near - node.z, far - node.z) *
                   kernel_between(lattice == X, -end - x, end - x);
        }
    }
    return sum;
}

static double clearance_at(const struct grid *grid, vec3 at)
{
    return vessel_clearance(grid->vessel, grid_to_vessel(grid, at), NULL) / grid->spacing;
}

static void cut_cell(struct grid *grid, int index, vec3 centre)
{
    double clearance = clearance_at(grid, centre);
    bool is_cut = fabs(clearance) < REACH;
    float capacity = (float)(is_cut ? share_inside(grid, centre, CENTRES) : clearance > 0);
    grid->cells[index] = (struct cell){capacity, index, (float)centre.x, (float)centre.y};
    for (int axis = 0; axis < AXES; axis++) {
        vec3 face = {centre.x - (axis == X) / 2.0, centre.y - (axis == Y) / 2.0,
                     centre.z - (axis == Z) / 2.0};
        double gap = is_cut ? clearance_at(grid, face) : clearance;
        float share = (float)(is_cut ? share_inside(grid, face, axis) : gap > 0);
        bool is_open = share >= SMALLEST_OPENING && face.z > 0; /* nothing crosses the mirror */
        grid->openings[axis][index] = (struct opening){is_open ? share : 0, (float)gap};
    }
}

static int roomiest_neighbour(const struct grid *grid, int index)
{
    int best = index;
    for (int side = 0; side < SIDES; side++) {
        int other = grid_neighbour(grid, index, side);
        best = grid->cells[other].capacity > grid->cells[best].capacity ? other : best;
    }
    return best;
}

static int inner_cell(const struct grid *grid, int index)
{
    for (int hops = 0; hops < AXES && grid->cells[index].capacity < 0.5F; hops++) {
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
    for (int index = 0; index < grid->count; index++) {
        int i = index % grid->stride[Y] / grid->stride[X], j = index / grid->stride[Y];
        cut_cell(grid, index, (vec3){i + 0.5, j + 0.5, index % grid->stride[X] + 0.5});
    }
    for (int index = grid->stride[Y]; index < grid->count - grid->stride[Y]; index++) {
        if (grid->cells[index].capacity > 0) {
            grid->cells[index].inner = inner_cell(grid, index);
        }
    }
    for (int slice = 0; slice < SLICES_A_CELL * grid->size[Y]; slice++) {
        double low = (double)slice / SLICES_A_CELL - WALL_MARGIN;
        double high = (double)(slice + 1) / SLICES_A_CELL + WALL_MARGIN;
        grid->safe_radius[slice] = (float)fmax(0, narrowest_between(grid, low, high) - WALL_MARGIN);
    }
}
