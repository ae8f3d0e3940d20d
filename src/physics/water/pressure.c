/* The pressure projection (Chorin, 1968), with cut cells and the shell in it (Batty, Bertails and
 * Bridson, 2007). As much water must leave each liquid cell as enters it:
 *     sum over its faces of +- A w = 0,
 *     w = friction_factor w* - inverse_mass (p_high - p_low). Air has p = 0. The water's pressure
 * may be negative: the air's 100 kPa keeps it whole. Here p is an impulse, in m/s: the true
 * pressure times dt / (density h). */
#include "physics/water/water.h"

/* The error that the solve may leave: in velocities, over the velocities before it; and in the
 * shift, in cells. Both are root mean squares. */
static const float TOLERANCE = 4e-3F, SHIFT_TOLERANCE = 0.02F;
static const float STILL = 1e-3F; /* m/s */

/* Too small to matter, but a sliver that is cut off from the rest would have no solution. */
static const float LEAK = 1e-6F;

/* The share of the markers' crowding that one step removes, and the most that counts. */
static const float SHIFT_SHARE = 0.5F;
static const float MOST_CROWDING = 0.5F;

/* Density projection (Kugelstadt et al., 2019). Small errors crowd the markers, and the level would
 * sink. So a second pressure shifts them apart, and leaves their velocities alone. A cell at the
 * surface is rightly less than full. */
static float crowding(const struct water *water, int index, bool is_at_surface)
{
    float capacity = water->grid.capacity[index];
    float excess = water->volumes[index] - capacity;
    float least = is_at_surface ? 0 : -MOST_CROWDING * capacity, most = MOST_CROWDING * capacity;
    return excess < least ? least : (excess > most ? most : excess);
}

/* The velocities that a unit spin about the anchor gives this cell's faces, along x and y. */
static void find_levers(const struct water *water, int index, float levers[2])
{
    levers[X] = water->step.anchor[Y] - water->grid.centre[Y][index];
    levers[Y] = water->grid.centre[X][index] - water->step.anchor[X];
}

static void assemble_row(struct water *water, int i, struct slab_sums *sums)
{
    const struct grid *grid = &water->grid;
    int index = water->cell_of[i];
    struct poisson_row *row = &water->poisson.rows[i];
    float inflow = 0, narrowing[AXES] = {0}, squares = 0, diagonal = LEAK, to_air = 0;
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        int axis = side / 2, other = grid_neighbour(grid, index, side);
        int at = side % 2 ? other : index;
        const struct faces *faces = &water->faces[axis];
        float opening = faces->in_liquid[at] * grid->opening[axis][at];
        float conductance = opening * faces->inverse_mass[at];
        float linked = conductance * (float)(water->row_of[other] != 0);
        row->neighbour[side] = water->row_of[other];
        row->conductance[side] = linked;
        diagonal += conductance;
        to_air += conductance - linked;

        float passage = (side % 2 ? -opening : opening) * faces->friction_factor[at];
        float flux = passage * faces->velocity[at];
        narrowing[axis] += passage;
        inflow += flux;
        squares += side % 2 ? flux * flux : 0;
    }
    row->diagonal = diagonal;

    float levers[2];
    find_levers(water, index, levers);
    float4 guess = water->was_liquid[index] ? water->pressures[index] : (float4){0};
    water->poisson.solution[i] = (float8){guess[0], guess[1], guess[2], guess[3]};
    water->poisson.residual[i] = (float8){
        inflow, narrowing[X], narrowing[Y], levers[X] * narrowing[X] + levers[Y] * narrowing[Y],
        SHIFT_SHARE * (1 - water->step.memory) * crowding(water, index, to_air > 0)};

    float room = grid->capacity[index];
    sums->size += (float4){squares + STILL * STILL, room, room,
                           room * (levers[X] * levers[X] + levers[Y] * levers[Y])};
    sums->has_air |= to_air > 0;
}

static int first_row(const struct water *water, int slab)
{
    return 1 + slab_start(slab, water->poisson.count);
}

static void assemble(struct water *water, int slab)
{
    struct slab_sums sums = {.by_friction = water->slabs[slab].by_friction};
    for (int i = first_row(water, slab); i < first_row(water, slab + 1); i++) {
        assemble_row(water, i, &sums);
    }
    water->slabs[slab] = sums;
}

/* With no air, only differences of pressure count, and the markers can only be evened out. The
 * highest roomy cell is given p = 0. */
static void close_full_vessel(struct water *water)
{
    struct poisson *poisson = &water->poisson;
    double excess = 0, room = 0;
    int pinned = 1;
    for (int i = 1; i <= poisson->count; i++) {
        float capacity = water->grid.capacity[water->cell_of[i]];
        excess += poisson->residual[i][SHIFT_LANE];
        room += capacity;
        pinned = capacity > 0.5F ? i : pinned;
    }
    for (int i = 1; i <= poisson->count; i++) {
        float capacity = water->grid.capacity[water->cell_of[i]];
        poisson->residual[i][SHIFT_LANE] -= (float)(excess / room) * capacity;
    }
    poisson->rows[pinned].diagonal *= 2;
}

static void find_middle_layer(struct water *water)
{
    struct poisson *poisson = &water->poisson;
    poisson->middle = poisson->upper = 1 + poisson->count / 2;
    if (poisson->count == 0) {
        return;
    }
    int layer = water->grid.stride[Y], first = water->cell_of[poisson->middle] / layer * layer;
    while (poisson->middle > 1 && water->cell_of[poisson->middle - 1] >= first) {
        poisson->middle--;
    }
    while (poisson->upper <= poisson->count && water->cell_of[poisson->upper] < first + layer) {
        poisson->upper++;
    }
}

static void solve(struct water *water)
{
    struct poisson *poisson = &water->poisson;
    float4 size = {0};
    bool has_air = poisson->count == 0;
    for (int slab = 0; slab < SLABS; slab++) {
        size += water->slabs[slab].size;
        has_air |= water->slabs[slab].has_air;
    }
    if (!has_air) {
        close_full_vessel(water);
    }
    for (int lane = 0; lane < SHIFT_LANE; lane++) {
        poisson->tolerance[lane] = TOLERANCE * TOLERANCE * size[lane];
    }
    poisson->tolerance[SHIFT_LANE] = SHIFT_TOLERANCE * SHIFT_TOLERANCE * (float)poisson->count;
    find_middle_layer(water);
    poisson_solve(poisson);
    memset(water->was_liquid, 0, (size_t)water->grid.count);
}

/* Newton's third law: the shell gains the momentum that the faces lose. In the flow's lane that is
 * the water's impulse on the shell. In the lanes of the shell's modes it is the added mass.
 * Each cell's pressure is also kept, as the next step's guess. */
static void push_shell(struct water *water, int slab)
{
    struct push push = {0};
    for (int i = first_row(water, slab); i < first_row(water, slab + 1); i++) {
        int index = water->cell_of[i];
        float4 pressure = first_four(water->poisson.solution[i]);
        float levers[2];
        find_levers(water, index, levers);
        UNROLL
        for (int axis = X; axis <= Y; axis++) {
            const struct faces *faces = &water->faces[axis];
            int high = index + water->grid.stride[axis];
            float4 lost = pressure * (faces->gathered[index] * faces->inverse_mass[index] -
                                      faces->gathered[high] * faces->inverse_mass[high]);
            push.force[axis] += lost;
            push.moment += levers[axis] * lost;
        }
        water->was_liquid[index] = true;
        water->pressures[index] = pressure;
    }
    water->slabs[slab].by_pressure = push;
}

void solve_pressure(struct water *water)
{
    in_parallel(water, assemble, SLABS);
    solve(water);
    in_parallel(water, push_shell, SLABS);
}

void mix_pressure_lanes(struct water *water, int slab)
{
    const float4 end_lanes = water->step.end_lanes, travel_lanes = water->step.travel_lanes;
    for (int i = first_row(water, slab); i < first_row(water, slab + 1); i++) {
        float8 pressure = water->poisson.solution[i];
        int index = water->cell_of[i];
        water->end_pressure[index] = lanes_dot(first_four(pressure), end_lanes);
        water->travel_pressure[index] =
            lanes_dot(first_four(pressure), travel_lanes) + pressure[SHIFT_LANE];
    }
}
