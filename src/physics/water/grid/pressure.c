/* The pressure projection (Chorin, 1968), with cut cells and the shell in it (Batty, Bertails and
 * Bridson, 2007). As much water must leave each liquid cell as enters it:
 *     sum over its faces of +- A w = 0,   with w = keep w* - give (p_high - p_low).
 * Air has p = 0. The water's pressure may be negative: the air's 100 kPa keeps it whole.
 * Here p is an impulse, in m/s: the true pressure times dt / (density h). */
#include "physics/water/grid/water.h"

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
static float crowding(const struct grid_water *water, int index, bool is_at_surface)
{
    float capacity = water->grid.cells[index].capacity;
    float excess = water->volumes[index] - capacity;
    float least = is_at_surface ? 0 : -MOST_CROWDING * capacity, most = MOST_CROWDING * capacity;
    return excess < least ? least : (excess > most ? most : excess);
}

/* Returns whether the cell borders on air. Adds to `size` the squares of its faces' velocities. */
static bool assemble_row(struct grid_water *water, int i, float4 *size)
{
    const struct grid *grid = &water->grid;
    int index = water->cell_of[i];
    struct poisson_row *row = &water->poisson.rows[i];
    float4 inflow = {0};
    float diagonal = 0, to_air = 0;
    UNROLL for (int axis = 0; axis < AXES; axis++)
    {
        float lever = lever_of(water, axis, index);
        UNROLL for (int is_high = 0; is_high < 2; is_high++)
        {
            int stride = grid->stride[axis], at = index + is_high * stride;
            float open = water->faces[axis].layer[at] == 1 ? grid->openings[axis][at].share : 0;
            struct face face = water->faces[axis].at[at];
            int other = water->row_of[is_high ? at : at - stride];
            float conductance = open * face.give;
            struct side *side = is_high ? &row->high : &row->low;
            side->row[axis] = other;
            side->conductance[axis] = other ? conductance : 0;
            diagonal += conductance;
            to_air += other ? 0 : conductance;

            float4 flux = open * face.keep * lanes_before(face.velocity, axis, lever);
            inflow += is_high ? -flux : flux;
            *size += is_high ? flux * flux : (float4){0};
        }
    }
    row->diagonal = diagonal + LEAK;
    float share = SHIFT_SHARE * (1 - water->step.memory);
    float4 guess = water->was_liquid[index] ? water->pressures[index] : (float4){0};
    float4 *solution = (float4 *)&water->poisson.solution[i];
    float4 *residual = (float4 *)&water->poisson.residual[i];
    solution[0] = guess;
    solution[1] = (float4){0};
    residual[0] = inflow;
    residual[1] = (float4){share * crowding(water, index, to_air > 0)};
    return to_air > 0;
}

/* With no air, only differences of pressure count, and the markers can only be evened out. The
 * highest roomy cell is given p = 0. */
static void close_full_vessel(struct grid_water *water)
{
    struct poisson *poisson = &water->poisson;
    double excess = 0, room = 0;
    int pinned = 1;
    for (int i = 1; i <= poisson->count; i++) {
        float capacity = water->grid.cells[water->cell_of[i]].capacity;
        excess += poisson->residual[i][SHIFT_LANE];
        room += capacity;
        pinned = capacity > 0.5F ? i : pinned;
    }
    for (int i = 1; i <= poisson->count; i++) {
        float capacity = water->grid.cells[water->cell_of[i]].capacity;
        poisson->residual[i][SHIFT_LANE] -= (float)(excess / room) * capacity;
    }
    poisson->rows[pinned].diagonal *= 2;
}

void pressure_solve(struct grid_water *water)
{
    struct poisson *poisson = &water->poisson;
    float4 size = {0};
    bool has_air = poisson->count == 0;
    for (int i = 1; i <= poisson->count; i++) {
        has_air |= assemble_row(water, i, &size);
    }
    if (!has_air) {
        close_full_vessel(water);
    }
    float count = (float)poisson->count;
    size[FLOW_LANE] += count * STILL * STILL;
    for (int lane = 0; lane < SHIFT_LANE; lane++) {
        poisson->tolerance[lane] = TOLERANCE * TOLERANCE * size[lane];
    }
    poisson->tolerance[SHIFT_LANE] = SHIFT_TOLERANCE * SHIFT_TOLERANCE * count;
    PICK_TWIN(water->use_avx2, poisson_solve)(poisson);

    memset(water->was_liquid, 0, (size_t)water->grid.count);
    for (int i = 1; i <= poisson->count; i++) {
        water->was_liquid[water->cell_of[i]] = true;
        memcpy(&water->pressures[water->cell_of[i]], &poisson->solution[i], sizeof(float4));
    }
}

INLINE void add_pushes(struct grid_water *water, int axis, int from, int to)
{
    struct faces *faces = &water->faces[axis];
    const float8 *solution = water->poisson.solution;
    float4 force = faces->force, moment = faces->moment;
    for (int n = from; n < to; n++) {
        int index = faces->list[n];
        struct face face = faces->at[index];
        float lever = lever_of(water, axis, index);
        float4 high, low;
        memcpy(&high, &solution[water->row_of[index]], sizeof high);
        memcpy(&low, &solution[water->row_of[index - water->grid.stride[axis]]], sizeof low);
        float4 lost =
            (1 - face.keep) * lanes_before(face.velocity, axis, lever) + face.give * (high - low);
        float mass = faces->deposits[index].mass;
        force += mass * lost;
        moment += mass * lever * lost;
    }
    faces->force = force;
    faces->moment = moment;
}

/* Newton's third law: the shell gains the momentum that the faces lose. In the flow's lane that is
 * the water's impulse on the shell. In the lanes of the shell's modes it is the added mass. */
void pressure_push_shell(struct grid_water *water, int axis)
{
    struct faces *faces = &water->faces[axis];
    faces->force = faces->moment = (float4){0};
    add_pushes(water, axis, 0, faces->end[0]);
    add_pushes(water, axis, faces->end[OUTER_LAYERS], faces->end[OUTER_LAYERS + 1]);
}

void pressure_combine(struct grid_water *water)
{
    const struct water_step *step = &water->step;
    for (int i = 1; i <= water->poisson.count; i++) {
        float4 lanes;
        memcpy(&lanes, &water->poisson.solution[i], sizeof lanes);
        water->potentials[i] = (struct flow){lanes_dot(lanes, step->end_lanes),
                                             lanes_dot(lanes, step->mean_lanes) +
                                                 water->poisson.solution[i][SHIFT_LANE]};
    }
}
