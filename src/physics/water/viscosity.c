/* The viscosity of a thick liquid, by backward Euler (Stam, 1999), so that any step is stable:
 *     m w - (nu dt / h^2) (sum over neighbours of (w_neighbour - w)) = m w_projected.
 * The liquid sticks to the wall (Gibou et al., 2002), and nothing drags on its surface. That is one
 * more Poisson equation for each axis.
 *
 * It comes after the pressure, so that a liquid at rest stays at rest. It is solved in the same
 * lanes, so that the shell's added mass holds all the liquid that sticks to it. */
#include "physics/water/water.h"

static const float TOLERANCE = 0.02F, STILL = 1e-3F; /* as in pressure.c */
static const float NEAREST_WALL = 0.1F;              /* cells */

/* An outer face has handed its mass to its neighbours, and will follow them. */
static bool holds_liquid(const struct faces *faces, int at)
{
    return faces->mass[at] > 0 && faces->share[at] == 0;
}

static float wet_share(const struct water *water, int axis, int at)
{
    float mass = water->faces[axis].mass[at], opening = water->grid.opening[axis][at];
    return mass < opening ? mass / opening : 1;
}

static float lever_at(const struct water *water, int axis, int at)
{
    return lever_of(water, axis, at)[0];
}

/* w after the pressure, in each lane. */
static float4 projected(const struct water *water, int axis, int at)
{
    const struct faces *faces = &water->faces[axis];
    float4 velocity = {faces->velocity[at], axis == X, axis == Y,
                       axis == Z ? 0 : lever_at(water, axis, at)};
    int below = at - water->grid.stride[axis];
    float4 high = water->row_of[at] ? water->pressures[at] : (float4){0};
    float4 low = water->row_of[below] ? water->pressures[below] : (float4){0};
    return velocity - faces->inverse_mass[at] * (high - low);
}

/* Faces beyond the wall move with it, and need no row. */
static void number_faces(struct water *water, int axis)
{
    int rows = 0;
    for (const int *run = water->runs; run < water->runs + water->run_count; run++) {
        for (int at = *run; at < *run + WIDTH; at++) {
            if (holds_liquid(&water->faces[axis], at) && water->grid.clearance[axis][at] > 0) {
                water->face_row_of[at] = ++rows;
                water->face_of[rows] = at;
            }
        }
    }
    water->poisson.count = rows;
}

static void assemble_row(struct water *water, int axis, int i, float diffusion)
{
    const struct grid *grid = &water->grid;
    const float *clearance = grid->clearance[axis];
    int at = water->face_of[i];
    float wet = wet_share(water, axis, at), mass = water->faces[axis].mass[at];
    struct poisson_row *row = &water->poisson.rows[i];
    *row = (struct poisson_row){.diagonal = mass};
    for (int side = 0; side < SIDES; side++) {
        int other = grid_neighbour(grid, at, side);
        if (side == 2 * Z && grid->centre[Z][at] < (axis == Z ? 2 : 1)) {
            /* Nothing crosses the mirror, and everything slides along it. */
            row->diagonal += axis == Z ? diffusion * wet : 0;
        } else if (clearance[other] <= 0) {
            float distance = clearance[at] / (clearance[at] - clearance[other]);
            row->diagonal += diffusion * wet / (distance > NEAREST_WALL ? distance : NEAREST_WALL);
        } else if (water->face_row_of[other] != 0) {
            float other_wet = wet_share(water, axis, other);
            row->neighbour[side] = water->face_row_of[other];
            row->conductance[side] = diffusion * 2 * wet * other_wet / (wet + other_wet);
            row->diagonal += row->conductance[side];
        }
    }
}

static void solve_axis(struct water *water, int axis, float diffusion, float4 tolerance)
{
    struct poisson *poisson = &water->poisson;
    const struct faces *faces = &water->faces[axis];
    number_faces(water, axis);
    for (int i = 1; i <= poisson->count; i++) {
        int at = water->face_of[i];
        assemble_row(water, axis, i, diffusion);
        float4 momentum = -faces->mass[at] * faces->viscous_change[at];
        poisson->residual[i] = (float8){momentum[0], momentum[1], momentum[2], momentum[3]};
        poisson->solution[i] = all(0);
    }
    memcpy(poisson->tolerance, &tolerance, sizeof tolerance);
    water->contents.is_unsolved |= !poisson_solve(poisson, &water->grid, water->face_of);
    for (int i = 1; i <= poisson->count; i++) {
        faces->viscous_change[water->face_of[i]] += first_four(poisson->solution[i]);
        water->face_row_of[water->face_of[i]] = 0;
    }
}

/* The change if the liquid stopped dead. Returns the squares of its velocities. */
static float4 stop_faces(struct water *water, int axis)
{
    const struct faces *faces = &water->faces[axis];
    float4 squares = {0};
    for (const int *run = water->runs; run < water->runs + water->run_count; run++) {
        for (int at = *run; at < *run + WIDTH; at++) {
            float4 velocity = holds_liquid(faces, at) ? projected(water, axis, at) : (float4){0};
            faces->viscous_change[at] = -velocity;
            squares += faces->mass[at] * (velocity * velocity + STILL * STILL);
        }
    }
    return squares;
}

/* The shell gains the momentum that the faces lose. */
static void drag_shell(struct water *water, int axis)
{
    const struct faces *faces = &water->faces[axis];
    struct push *push = &water->slabs[0].by_friction;
    for (const int *run = water->runs; run < water->runs + water->run_count; run++) {
        for (int at = *run; at < *run + WIDTH; at++) {
            float4 lost = -faces->mass[at] * faces->viscous_change[at];
            push->force[axis] += lost;
            push->moment += lever_at(water, axis, at) * lost;
        }
    }
}

void diffuse_momentum(struct water *water)
{
    if (!water->step.is_thick) {
        return;
    }
    float diffusion = (float)(water->viscosity * water->step.dt / square(water->grid.spacing));
    float4 squares = {0};
    for (int axis = 0; axis < AXES; axis++) {
        squares += stop_faces(water, axis);
    }
    for (int axis = 0; axis < AXES; axis++) {
        solve_axis(water, axis, diffusion,
                   TOLERANCE * TOLERANCE * squares / (AXES * (1 + diffusion)));
    }
    drag_shell(water, X);
    drag_shell(water, Y);
}

void apply_viscosity(struct water *water)
{
    const struct water_step *step = &water->step;
    const float in_cells = (float)(step->dt / water->grid.spacing);
    for (struct faces *faces = water->faces; faces < water->faces + AXES && step->is_thick;
         faces++) {
        for (const int *run = water->runs; run < water->runs + water->run_count; run++) {
            for (int at = *run; at < *run + WIDTH; at++) {
                float change = lanes_dot(faces->viscous_change[at], step->lanes);
                faces->end_velocity[at] += change;
                faces->travel[at] += in_cells * change;
            }
        }
    }
}
