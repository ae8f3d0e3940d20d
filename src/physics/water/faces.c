/* The faces of the grid, before and after the pressure solve, eight at a time.
 *
 * Markers at the surface also touch outer faces, just outside the liquid, which have no pressure of
 * their own. Such a face follows its liquid neighbours (velocity extrapolation), so it first hands
 * them its mass and momentum. Without that, the water would gain and lose momentum at its edges.
 * A face that is farther out belongs to loose drops, which fly freely. */
#include "physics/water/water.h"

/* A face with almost no water on it would make the Poisson equation stiff. Of its opening. */
static const float LIGHTEST_FACE = 0.1F, LIGHTEST_DEEP_FACE = 0.5F;
/* A thinner film is taken as drops, which do not cover the wall, cells. */
static const float THINNEST_FILM = 0.25F;
/* A face nearer the wall than this is as good as stuck to it, cells. */
static const float NEAREST_FACE = 0.15F;
static const float NO_MASS = 1e-30F;

/* The sum of a b over the six neighbours. */
INLINE float8 sum_around(const struct grid *grid, const float *a, const float *b, int at)
{
    float8 sum = {0};
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        int other = grid_neighbour(grid, at, side);
        sum += b ? eight(a + other) * eight(b + other) : eight(a + other);
    }
    return sum;
}

/* A face is in the liquid between two liquid cells, or beside one if markers are near. */
static void find_liquid_faces(struct water *water, int slab)
{
    for (const int *run = first_run(water, slab); run < first_run(water, slab + 1); run++) {
        int at = *run;
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            int below = at - water->grid.stride[axis];
            int8 high = is_liquid(water, at), low = is_liquid(water, below);
            int8 has_markers = eight(water->volumes + at) + eight(water->volumes + below) > 0;
            int8 is_open = eight(water->grid.opening[axis] + at) > 0;
            int8 inside = is_open & ((high & low) | ((high | low) & has_markers));
            put_eight(water->faces[axis].in_liquid + at, where(inside, all(1), all(0)));
        }
    }
}

/* Also takes in the deposits. From here on, velocities are relative to the bottle. */
static void find_outer_faces(struct water *water, int slab)
{
    const struct linear_flow wall = water->step.wall;
    for (const int *run = first_run(water, slab); run < first_run(water, slab + 1); run++) {
        int at = *run;
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            const struct faces *faces = &water->faces[axis];
            float8 deposit[2];
            split_pairs(faces->deposits + 2 * at, deposit);
            memset(faces->deposits + 2 * at, 0, sizeof deposit);
            if (axis == Z) { /* nothing moves through the mirror */
                int8 is_mirror = eight(water->grid.centre[Z] + at) < 1;
                deposit[0] = where(is_mirror, all(0), deposit[0]);
                deposit[1] = where(is_mirror, all(0), deposit[1]);
            }
            float8 mass = deposit[0];
            float8 neighbours = sum_around(&water->grid, faces->in_liquid, NULL, at);
            int8 is_outer = (eight(faces->in_liquid + at) == 0) & (mass > 0) & (neighbours > 0);
            float8 share = where(is_outer, 1 / larger(neighbours, all(1)), all(0));
            float8 momentum = deposit[1] - mass * linear_flow_at(water, &wall, axis, at);
            put_eight(faces->share + at, share);
            put_eight(faces->mass + at, mass);
            put_eight(faces->velocity + at, momentum); /* until set_equations() divides it */
            put_eight(faces->handed_mass + at, share * mass);
            put_eight(faces->handed_momentum + at, share * momentum);
        }
    }
}

/* A syrup's boundary layer is thicker than a cell, and its stress is nu w / distance. Water's is
 * far thinner, and its stress is that of Stokes' oscillating layer, sqrt(nu omega / 2) w, at the
 * pace of slosh in this vessel, omega = sqrt(g / R). That fades as the layer grows to a cell.
 *
 * We leave out surface tension, which keeps a very thin layer from peeling off the wall. So a fine
 * grid drags a layer as thick as the capillary length, just as a grid of that spacing would. A
 * liquid whose boundary layer, sqrt(2 nu / omega), is as thick as that needs no such help. */
static struct wall_drag wall_drag_of(const struct water *water)
{
    double h = water->grid.spacing, nu = water->viscosity, dt = water->step.dt;
    double omega = sqrt(EARTH_GRAVITY / water->grid.vessel->radius), stokes = sqrt(nu * omega / 2);
    double layer = fmax(h, CAPILLARY_LENGTH - 2 * nu / omega / CAPILLARY_LENGTH);
    double unresolved = fmax(stokes - nu / layer, 0);
    return (struct wall_drag){(float)(nu * dt / (h * layer)), (float)(unresolved * dt / layer),
                              (float)(layer / h)};
}

/* By backward Euler, so that any drag is stable. The markers already pass a stress of
 * nu w distance to the face beyond the wall, and that is taken off. */
INLINE float8 friction_factor_of(struct wall_drag drag, float8 clearance, float8 mass)
{
    float8 distance = larger(clearance, all(0));
    float8 resolved = drag.resolved * (1 / larger(distance, all(NEAREST_FACE)) - distance);
    float8 in_layer = smaller(larger(drag.layer - as_float(whole_part(distance)), all(0)), all(1));
    float8 thin = where(clearance > 0, drag.thin * in_layer, all(0));
    mass = larger(mass, all(THINNEST_FILM));
    return mass / (mass + larger(resolved, thin));
}

/* Sums of the mass that the wall holds back, times 1, w*, the lever and their products. */
struct held_back {
    float8 mass, momentum, lever, lever_momentum, lever_squared;
};

/* A face of mass m and opening A gains the velocity A dp / m (Batty, Bertails and Bridson, 2007).
 * At the surface m is the markers' mass, which tells how far the water reaches. Below it their
 * uneven spacing is no real change of density. Still water needs m = A there, or its weight would
 * stir it. But only with the markers' own mass does the pressure do no work on them: with m = A, a
 * fast flow can gain energy without end. So m goes from the one to the other as the water moves. */
INLINE struct held_back set_equations(struct water *water, int slab, int axis)
{
    const struct grid *grid = &water->grid;
    const struct faces faces = water->faces[axis];
    const struct wall_drag drag = water->step.drag;
    const float8 agitation = all(water->agitation);
    struct held_back sum = {0};
    for (const int *run = first_run(water, slab); run < first_run(water, slab + 1); run++) {
        int at = *run;
        float8 inside = eight(faces.in_liquid + at), opening = eight(grid->opening[axis] + at);
        float8 gathered =
            eight(faces.mass + at) + inside * sum_around(grid, faces.handed_mass, NULL, at);
        float8 momentum =
            eight(faces.velocity + at) + inside * sum_around(grid, faces.handed_momentum, NULL, at);
        float8 velocity = momentum / (gathered + NO_MASS);

        int8 is_deep =
            is_liquid(water, at) & is_liquid(water, at - grid->stride[axis]) & (inside > 0);
        float8 deep = lerp(opening, larger(gathered, LIGHTEST_DEEP_FACE * opening), agitation);
        float8 mass = where(is_deep, deep, larger(gathered, LIGHTEST_FACE * opening));
        float8 friction_factor = friction_factor_of(drag, eight(grid->clearance[axis] + at), mass);
        put_eight(faces.mass + at, gathered);
        put_eight(faces.velocity + at, velocity);
        put_eight(faces.friction_factor + at, friction_factor);
        put_eight(faces.inverse_mass + at, inside * friction_factor * opening / (mass + NO_MASS));

        if (axis != Z) {
            float8 held =
                where(eight(faces.share + at) > 0, all(0), gathered * (1 - friction_factor));
            float8 lever = lever_of(water, axis, at);
            sum.mass += held;
            sum.momentum += held * velocity;
            sum.lever += held * lever;
            sum.lever_momentum += held * lever * velocity;
            sum.lever_squared += held * lever * lever;
        }
    }
    return sum;
}

static void add_wall_friction(struct water *water, int slab)
{
    struct push *push = &water->slabs[slab].by_friction;
    *push = (struct push){0};
    UNROLL
    for (int axis = X; axis <= Y; axis++) {
        struct held_back sum = set_equations(water, slab, axis);
        push->force[axis][FLOW_LANE] = (float)lane_sum(sum.momentum);
        push->force[axis][MODE_LANES + axis] = (float)lane_sum(sum.mass);
        push->force[axis][MODE_LANES + ABOUT_Z] = push->moment[MODE_LANES + axis] =
            (float)lane_sum(sum.lever);
        push->moment[FLOW_LANE] += (float)lane_sum(sum.lever_momentum);
        push->moment[MODE_LANES + ABOUT_Z] += (float)lane_sum(sum.lever_squared);
    }
    set_equations(water, slab, Z);
}

void add_forces(struct water *water)
{
    water->step.drag = water->step.is_thick ? (struct wall_drag){0} : wall_drag_of(water);
    in_parallel(water, find_liquid_faces, SLABS);
    in_parallel(water, find_outer_faces, SLABS);
    in_parallel(water, add_wall_friction, SLABS);
}

/* w*, for a mix of the lanes. */
INLINE float8 before_pressure(const struct water *water, float4 lanes, int axis, int at)
{
    float8 own = lanes[FLOW_LANE] * eight(water->faces[axis].velocity + at);
    return axis == Z ? own
                     : own + lanes[MODE_LANES + axis] +
                           lanes[MODE_LANES + ABOUT_Z] * lever_of(water, axis, at);
}

/* The velocity leaves out the share that the markers remember themselves. */
static void subtract_gradient(struct water *water, int slab)
{
    const float4 lanes = water->step.lanes;
    const float memory = water->step.memory,
                in_cells = (float)(water->step.dt / water->grid.spacing);
    for (const int *run = first_run(water, slab); run < first_run(water, slab + 1); run++) {
        int at = *run;
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            const struct faces *faces = &water->faces[axis];
            int below = at - water->grid.stride[axis];
            float8 inverse_mass = eight(faces->inverse_mass + at);
            float8 rise = eight(water->end_pressure + at) - eight(water->end_pressure + below);
            float8 shift = eight(water->shift_pressure + below) - eight(water->shift_pressure + at);
            float8 before = before_pressure(water, lanes, axis, at);
            float8 after = eight(faces->friction_factor + at) * before - inverse_mass * rise;
            put_eight(faces->end_velocity + at, after - memory * before);
            put_eight(faces->travel + at, in_cells * after + inverse_mass * shift);
        }
    }
}

void apply_pressure(struct water *water)
{
    in_parallel(water, mix_pressure_lanes, SLABS);
    in_parallel(water, subtract_gradient, SLABS);
}

/* An outer face takes the mean of its liquid neighbours. Then the bottle's own motion is added
 * back, and the cells are cleared for the next step. */
static void extrapolate_slab(struct water *water, int slab)
{
    const struct linear_flow frame = water->step.frame;
    for (const int *run = first_run(water, slab); run < first_run(water, slab + 1); run++) {
        int at = *run;
        UNROLL
        for (int axis = 0; axis < AXES; axis++) {
            const struct faces *faces = &water->faces[axis];
            float8 velocity = {0}, travel = {0}, share = eight(faces->share + at);
            if (lane_bits(share > 0) != 0) {
                velocity = sum_around(&water->grid, faces->end_velocity, faces->in_liquid, at);
                travel = sum_around(&water->grid, faces->travel, faces->in_liquid, at);
            }
            velocity = where(share > 0, share * velocity, eight(faces->end_velocity + at));
            travel = where(share > 0, share * travel, eight(faces->travel + at));
            join_pairs(faces->flows + 2 * at, velocity + linear_flow_at(water, &frame, axis, at),
                       travel);
        }
        put_eight(water->volumes + at, all(0));
        put_eight(water->end_pressure + at, all(0));
        put_eight(water->shift_pressure + at, all(0));
    }
}

void extrapolate(struct water *water)
{
    in_parallel(water, extrapolate_slab, SLABS);
}
