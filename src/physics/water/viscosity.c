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

static float wet_share(const struct water *water, int axis, int at)
{
    float mass = water->faces[axis].mass[at], opening = water->grid.opening[axis][at];
    return mass < opening ? mass / opening : 1;
}

/* w after the pressure, in each lane. */
static float4 projected(const struct water *water, int axis, int at)
{
    const struct faces *faces = &water->faces[axis];
    float4 velocity = {faces->velocity[at], (float)(axis == X), (float)(axis == Y),
                       axis == Z ? 0 : lever_of(water, axis, at)[0]};
    int below = at - water->grid.stride[axis];
    float4 high = water->row_of[at] ? water->pressures[at] : (float4){0};
    float4 low = water->row_of[below] ? water->pressures[below] : (float4){0};
    return velocity - faces->inverse_mass[at] * (high - low);
}

/* Lists the faces that hold liquid, each with the change that would stop it dead. An outer face
 * will follow its neighbours instead. Returns the squares of the velocities. */
static float4 list_faces(struct water *water, int axis)
{
    struct faces *faces = &water->faces[axis];
    float4 squares = {0};
    faces->thick_end = faces->thick;
    for (const int *run = water->runs; run < water->runs + water->run_count; run++) {
        int8 holds_liquid = (eight(faces->mass + *run) > 0) & (eight(faces->share + *run) == 0);
        for (int left = lane_bits(holds_liquid); left != 0; left &= left - 1) {
            int at = *run + __builtin_ctz((unsigned)left);
            float4 velocity = projected(water, axis, at);
            *faces->thick_end++ = (struct thick_face){-velocity, at};
            squares += faces->mass[at] * (velocity * velocity + STILL * STILL);
        }
    }
    return squares;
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
        if (side == 2 * Z && grid->centre[Z][at] < (axis == Z ? 2.0F : 1.0F)) {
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

/* Faces beyond the wall stay stopped, and need no row. */
static void solve_axis(struct water *water, int axis, float diffusion)
{
    struct poisson *poisson = &water->poisson;
    const struct faces *faces = &water->faces[axis];
    poisson->count = 0;
    for (const struct thick_face *face = faces->thick; face < faces->thick_end; face++) {
        if (water->grid.clearance[axis][face->at] > 0) {
            int i = water->face_row_of[face->at] = ++poisson->count;
            float4 momentum = -faces->mass[face->at] * face->change;
            water->face_of[i] = face->at;
            poisson->residual[i] = (float8){momentum[0], momentum[1], momentum[2], momentum[3]};
            poisson->solution[i] = all(0);
        }
    }
    for (int i = 1; i <= poisson->count; i++) {
        assemble_row(water, axis, i, diffusion);
    }
    water->contents.is_unsolved |= !poisson_solve(poisson, &water->grid, water->face_of);
    for (struct thick_face *face = faces->thick; face < faces->thick_end; face++) {
        face->change += first_four(poisson->solution[water->face_row_of[face->at]]);
        water->face_row_of[face->at] = 0;
    }
}

/* The shell gains the momentum that the faces lose. */
static void drag_shell(struct water *water, int axis)
{
    const struct faces *faces = &water->faces[axis];
    struct push *push = &water->slabs[0].by_friction;
    for (const struct thick_face *face = faces->thick; face < faces->thick_end; face++) {
        float4 lost = -faces->mass[face->at] * face->change;
        push->force[axis] += lost;
        push->moment += lever_of(water, axis, face->at)[0] * lost;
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
        squares += list_faces(water, axis);
    }
    float4 tolerance = TOLERANCE * TOLERANCE * squares / (AXES * (1 + diffusion));
    memcpy(water->poisson.tolerance, &tolerance, sizeof tolerance);
    for (int axis = 0; axis < AXES; axis++) {
        solve_axis(water, axis, diffusion);
    }
    drag_shell(water, X);
    drag_shell(water, Y);
}

void apply_viscosity(struct water *water)
{
    const struct water_step *step = &water->step;
    const float in_cells = (float)(step->dt / water->grid.spacing);
    for (int axis = 0; axis < AXES && step->is_thick; axis++) {
        const struct faces *faces = &water->faces[axis];
        for (const struct thick_face *face = faces->thick; face < faces->thick_end; face++) {
            float change = lanes_dot(face->change, step->lanes);
            faces->end_velocity[face->at] += change;
            faces->travel[face->at] += in_cells * change;
        }
    }
}
