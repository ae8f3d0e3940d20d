/* The pressure projection (Chorin, 1968), with cut cells and the shell in it (Batty, Bertails and
 * Bridson, 2007). As much water must leave each liquid cell as enters it:
 *     sum over its faces of +- A w = 0,
 *     w = friction_factor w* - inverse_mass (p_high - p_low). Air has p = 0. The water's pressure
 * may be negative: the air's 100 kPa keeps it whole. Here p is an impulse, in m/s: the true
 * pressure times dt / (density h). */
#include "physics/water/water.h"

/* The error that the solve may leave: in velocities, over the velocities before it; and in the
 * shift, in cells. Both are root mean squares. */
static const float TOLERANCE = 8e-3F, SHIFT_TOLERANCE = 0.02F;
static const float STILL = 1e-3F; /* m/s */

/* Too small to matter, but a sliver that is cut off from the rest would have no solution. */
static const float LEAK = 1e-6F;

/* The share of the markers' crowding that one step removes, and the most that counts. */
static const float SHIFT_SHARE = 0.5F;
static const float MOST_CROWDING = 0.5F;

/* Density projection (Kugelstadt et al., 2019). Small errors crowd the markers, and the level would
 * sink. So a second pressure shifts them apart, and leaves their velocities alone. A cell at the
 * surface is rightly less than full. */
INLINE float8 crowding(const struct water *water, int at, int8 is_at_surface)
{
    float8 capacity = eight(water->grid.capacity + at), most = MOST_CROWDING * capacity;
    float8 excess = eight(water->volumes + at) - capacity;
    return smaller(larger(excess, where(is_at_surface, all(0), -most)), most);
}

/* The rows of the Poisson equation for one run of cells. */
struct equations {
    float8 conductance[SIDES]; /* to liquid neighbours */
    float8 diagonal, to_air;
    float8 inflow[SHIFT_LANE + 1]; /* the right-hand side of each lane */
    float8 squares;                /* of the flow through the faces */
};

/* The flow that arrives has turned since the last step, so it no longer balances in each cell. To
 * remove just that imbalance would also remove energy, in proportion to the step. Reflecting it
 * removes none, and makes the method one of second order (Zehnder, Narain and Thomaszewski, 2018).
 * What forces have added since then, the kick, is only removed. */
INLINE void add_face(const struct water *water, int at, int side, struct equations *cells)
{
    int axis = side / 2, other = grid_neighbour(&water->grid, at, side);
    int face = side % 2 ? other : at;
    const struct faces *faces = &water->faces[axis];
    float8 opening = eight(faces->in_liquid + face) * eight(water->grid.opening[axis] + face);
    float8 conductance = opening * eight(faces->inverse_mass + face);
    cells->conductance[side] = where(is_liquid(water, other), conductance, all(0));
    cells->diagonal += conductance;
    cells->to_air += conductance - cells->conductance[side];

    float8 passage = (side % 2 ? -opening : opening) * eight(faces->friction_factor + face);
    float8 velocity = eight(faces->velocity + face);
    float8 arrived = velocity - linear_flow_at(water, &water->step.kick, axis, face);
    float8 flux = passage * (velocity + water->step.reflection * arrived);
    cells->inflow[FLOW_LANE] += flux;
    if (axis != Z) {
        cells->inflow[MODE_LANES + axis] += passage;
        cells->inflow[MODE_LANES + ABOUT_Z] += passage * lever_of(water, axis, at);
    }
    if (side % 2) {
        cells->squares += flux * flux;
    }
}

INLINE void store_row(struct water *water, int index, const struct equations *cells, int lane)
{
    int i = water->row_of[index];
    struct poisson_row *row = &water->poisson.rows[i];
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        row->neighbour[side] = water->row_of[grid_neighbour(&water->grid, index, side)];
        row->conductance[side] = cells->conductance[side][lane];
    }
    row->diagonal = cells->diagonal[lane];
    const float8 *b = cells->inflow;
    float4 guess = water->was_liquid[index] ? water->pressures[index] : (float4){0};
    water->poisson.solution[i] = (float8){guess[0], guess[1], guess[2], guess[3]};
    water->poisson.residual[i] =
        (float8){b[0][lane], b[1][lane], b[2][lane], b[3][lane], b[SHIFT_LANE][lane]};
}

static void assemble(struct water *water, int slab)
{
    float8 squares = {0}, room = {0}, inertia = {0};
    int8 has_air = {0};
    for (const int *run = first_run(water, slab); run < first_run(water, slab + 1); run++) {
        int at = *run;
        int8 liquid = is_liquid(water, at);
        if (lane_bits(liquid) == 0) {
            continue;
        }
        struct equations cells = {.diagonal = all(LEAK)};
        UNROLL
        for (int side = 0; side < SIDES; side++) {
            add_face(water, at, side, &cells);
        }
        cells.inflow[SHIFT_LANE] =
            SHIFT_SHARE * (1 - water->step.memory) * crowding(water, at, cells.to_air > 0);
        for (int left = lane_bits(liquid); left != 0; left &= left - 1) {
            int lane = __builtin_ctz((unsigned)left);
            store_row(water, at + lane, &cells, lane);
        }

        float8 capacity = where(liquid, eight(water->grid.capacity + at), all(0));
        float8 along_x = lever_of(water, X, at), along_y = lever_of(water, Y, at);
        squares += where(liquid, cells.squares + STILL * STILL, all(0));
        room += capacity;
        inertia += capacity * (along_x * along_x + along_y * along_y);
        has_air |= liquid & (cells.to_air > 0);
    }
    float mass = (float)lane_sum(room);
    water->slabs[slab].size =
        (float4){(float)lane_sum(squares), mass, mass, (float)lane_sum(inertia)};
    water->slabs[slab].has_air = lane_bits(has_air) != 0;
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

static int first_row(const struct water *water, int slab)
{
    return 1 + slab_start(slab, water->liquid_count);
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
        const float levers[] = {water->step.anchor[Y] - water->grid.centre[Y][index],
                                water->grid.centre[X][index] - water->step.anchor[X]};
        UNROLL
        for (int axis = X; axis <= Y; axis++) {
            const struct faces *faces = &water->faces[axis];
            int high = index + water->grid.stride[axis];
            float4 lost = pressure * (faces->mass[index] * faces->inverse_mass[index] -
                                      faces->mass[high] * faces->inverse_mass[high]);
            push.force[axis] += lost;
            push.moment += levers[axis] * lost;
        }
        water->was_liquid[index] = true;
        water->pressures[index] = pressure;
        water->shift_pressure[index] = water->poisson.solution[i][SHIFT_LANE];
    }
    water->slabs[slab].by_pressure = push;
}

void solve_pressure(struct water *water)
{
    in_parallel(water, assemble, SLABS);
    struct poisson *poisson = &water->poisson;
    poisson->count = water->liquid_count;
    float4 size = {0};
    water->has_air = poisson->count == 0;
    for (int slab = 0; slab < SLABS; slab++) {
        size += water->slabs[slab].size;
        water->has_air |= water->slabs[slab].has_air;
    }
    if (!water->has_air) {
        close_full_vessel(water);
    }
    for (int lane = 0; lane < SHIFT_LANE; lane++) {
        /* A held shell has no use for its added mass. */
        bool is_needed = lane == FLOW_LANE || !water->step.is_held;
        poisson->tolerance[lane] = is_needed ? TOLERANCE * TOLERANCE * size[lane] : INFINITY;
    }
    poisson->tolerance[SHIFT_LANE] = SHIFT_TOLERANCE * SHIFT_TOLERANCE * (float)poisson->count;
    water->contents.is_unsolved |= !poisson_solve(poisson, &water->grid, water->cell_of);
    memset(water->was_liquid, 0, (size_t)water->grid.count);
    in_parallel(water, push_shell, SLABS);
}

void mix_pressure_lanes(struct water *water, int slab)
{
    for (int i = first_row(water, slab); i < first_row(water, slab + 1); i++) {
        int index = water->cell_of[i];
        water->end_pressure[index] = lanes_dot(water->pressures[index], water->step.lanes);
    }
}
