/* One step of the water and its shell. The integrator has moved both as if neither were there.
 *
 * The pressure acts twice, as in RATTLE (Andersen, 1983): at the start of the step, so that the
 * water's path stays inside the bottle, and at its end, so that its velocity does. Both are sums of
 * the lanes of one solve. So is the water's answer to whatever the contacts then do to the shell.
 */
#include "physics/water/grid/water.h"

static const double FADING_TIME = 0.12; /* in grid times: see set_memory() */

static void run_stage(struct grid_water *water, water_stage *stage, int parts)
{
    if (water->threads <= 1) {
        for (int part = 0; part < parts; part++) {
            stage(water, part);
        }
        return;
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(water->threads) schedule(static)
#endif
    for (int part = 0; part < parts; part++) {
        stage(water, part);
    }
}

#define FASTEST(stage) PICK_TWIN(water->use_avx2, stage)

/* A kick takes no time, so its "mean velocity" is the present one. */
static struct twist mean_velocity(const struct body *shell, double dt)
{
    struct twist travel = {vec2_sub(shell->now.position, shell->before.position),
                           shell->now.angle - shell->before.angle};
    return dt > 0 ? twist_scale(travel, 1 / dt) : twist_of(&shell->now);
}

static const struct motion *start_of_step(const struct body *shell, double dt)
{
    return dt > 0 ? &shell->before : &shell->now;
}

/* A change of velocity that dates from the start of the step also changes the position. */
static void deflect(struct body *shell, struct twist mean, struct twist end, double dt)
{
    shell->now.position = vec2_add_scaled(shell->now.position, mean.linear, dt);
    body_set_angle(shell, shell->now.angle + mean.angular * dt);
    shell->now.velocity = vec2_add(shell->now.velocity, end.linear);
    shell->now.spin += end.angular;
}

/* In the step a point x of the bottle moves by (E - 1) x, where E is the turn: along a chord. */
static void describe_motion(struct grid_water *water, const struct body *shell, double dt)
{
    struct water_step *step = &water->step;
    struct rotation axes = start_of_step(shell, dt)->rotation;
    vec2 anchor = grid_from_vessel(&water->grid, shell->anchor);
    vec2 carrier_end = water->carrier.velocity;
    vec2 carrier_mean = dt > 0 ? vec2_scale(water->carrier.position, 1 / dt) : carrier_end;
    *step = (struct water_step){.dt = dt,
                                .anchor = {(float)anchor.x, (float)anchor.y},
                                .mean = mean_velocity(shell, dt),
                                .end = twist_of(&shell->now)};
    step->remainder = twist_add_scaled(step->end, step->mean, -1);
    step->remainder.linear = vec2_sub(step->remainder.linear, vec2_sub(carrier_end, carrier_mean));

    struct rotation turn = rotation_of(step->mean.angular * dt);
    step->chord_spin = dt > 0 ? turn.sin / dt : step->mean.angular;
    step->chord_swell = dt > 0 ? (turn.cos - 1) / dt : 0;
    vec2 uniform = vec2_unrotate(vec2_sub(step->mean.linear, carrier_mean), axes);
    double h = water->grid.spacing;
    step->wall = (struct linear_flow){{(float)uniform.x, (float)uniform.y, 0},
                                      (float)((step->chord_spin - water->spin) * h),
                                      (float)(step->chord_swell * h)};
}

/* The water at the end of the step, if nothing but gravity acted on it. */
static struct totals in_free_fall(const struct grid_water *water, const struct body *shell)
{
    const struct motion *start = start_of_step(shell, water->step.dt);
    struct totals totals = grid_water_totals(water, start->position, start->rotation);
    vec2 own = vec2_sub(vec2_scale(totals.momentum, 1 / totals.mass), water->carrier.velocity);
    totals.centre = vec2_add(totals.centre, water->carrier.position);
    totals.centre = vec2_add_scaled(totals.centre, own, water->step.dt);
    return totals;
}

/* What a mix of the lanes gives the shell, in the world's axes. */
static struct twist push_of_lanes(const struct grid_water *water, float4 lanes, struct rotation axes)
{
    vec2 force = {0, 0};
    double moment = 0;
    for (const struct slab_sums *slab = water->slabs; slab < water->slabs + SLABS; slab++) {
        const struct push *a = &slab->by_friction, *b = &slab->by_pressure;
        force.x += lanes_dot(a->force[X] + b->force[X], lanes);
        force.y += lanes_dot(a->force[Y] + b->force[Y], lanes);
        moment += lanes_dot(a->moment + b->moment, lanes);
    }
    double full_cell =
        water->contents.mass / (water->marker_volume * WIDTH * (double)water->bundle_count);
    return twist_scale((struct twist){vec2_rotate(force, axes), moment * water->grid.spacing},
                       full_cell);
}

/* What markers lost to the wall in the last step. */
static struct twist push_of_drops(const struct grid_water *water, struct rotation axes)
{
    struct twist lost = water->sums.on_wall;
    lost = (struct twist){vec2_rotate(lost.linear, axes), lost.angular * water->grid.spacing};
    return twist_scale(lost, water->contents.mass);
}

/* The mix of lanes for `flow` of the markers' flow, in a bottle that has gained this velocity. */
static float4 lanes_for(const struct grid_water *water, double flow, struct twist gain,
                        struct rotation axes)
{
    vec2 local = vec2_unrotate(gain.linear, axes);
    return (float4){(float)flow, (float)-local.x, (float)-local.y,
                    (float)(-gain.angular * water->grid.spacing)};
}

/* (M + added mass) dq = J, for the shell's change of velocity dq. */
static void push_shell(struct grid_water *water, struct body *shell)
{
    static const struct twist UNITS[FREEDOMS] = {{{1, 0}, 0}, {{0, 1}, 0}, {{0, 0}, 1}};
    const struct water_step *step = &water->step;
    struct rotation axes = start_of_step(shell, step->dt)->rotation;
    double added_mass[FREEDOMS][FREEDOMS];
    for (int k = 0; k < FREEDOMS; k++) {
        struct twist column = push_of_lanes(water, -lanes_for(water, 0, UNITS[k], axes), axes);
        added_mass[ALONG_X][k] = column.linear.x;
        added_mass[ALONG_Y][k] = column.linear.y;
        added_mass[ABOUT_Z][k] = column.angular;
    }
    body_take_added_mass(shell, added_mass);

    struct twist by_drops = push_of_drops(water, axes);
    struct twist first = push_of_lanes(water, (float4){1}, axes);
    struct twist both = push_of_lanes(water, lanes_for(water, 1, step->remainder, axes), axes);
    deflect(shell, mobility_times(&shell->mobility, twist_add_scaled(first, by_drops, 1)),
            mobility_times(&shell->mobility, twist_add_scaled(both, by_drops, 1)), step->dt);
}

/* Each pass through the grid smooths away what is finer than a cell, so short steps would make the
 * water thick. Markers therefore keep a share of what the grid cannot hold (FLIP; Brackbill and
 * Ruppel, 1986), such that it fades in a set time whatever the step. They keep that share of their
 * gradients too, or angular momentum would not be conserved. */
static void set_memory(struct grid_water *water)
{
    struct water_step *step = &water->step;
    double h = water->grid.spacing;
    double fading = fmin(FADING_TIME * grid_time(water), square(h) / (32 * water->viscosity));
    fading = fmax(fading, step->dt);
    step->memory = (float)(1 - step->dt / fading);
    step->viscous = step->dt > 0 ? (float)(6 * water->viscosity * fading / square(h)) : 0;
}

void grid_water_project(struct contents *contents, struct body *shell, double dt)
{
    struct grid_water *water = (struct grid_water *)contents;
    describe_motion(water, shell, dt);
    set_memory(water);
    water->step.falling = water->step.expected = in_free_fall(water, shell);
    body_add_totals(shell, &water->step.expected);

    run_stage(water, FASTEST(markers_to_grid), water->threads);
    FASTEST(surface_find)(water);
    run_stage(water, FASTEST(faces_find_liquid), SLABS);
    run_stage(water, FASTEST(faces_find_outer), SLABS);
    run_stage(water, FASTEST(faces_set_equations), SLABS);
    run_stage(water, pressure_assemble, SLABS);
    pressure_solve(water);
    run_stage(water, pressure_push_shell, SLABS);
    push_shell(water, shell);
}

/* The shell's motion is now final, and with it the mix of lanes. */
static void mix_lanes(struct grid_water *water, const struct body *shell)
{
    struct water_step *step = &water->step;
    double dt = step->dt, h = water->grid.spacing;
    struct rotation axes = start_of_step(shell, dt)->rotation;
    struct twist mean = mean_velocity(shell, dt), end = twist_of(&shell->now);
    struct twist end_gain =
        twist_add_scaled(twist_add_scaled(end, step->end, -1), step->remainder, 1);
    step->end_lanes = lanes_for(water, 1, end_gain, axes);
    step->travel_lanes =
        lanes_for(water, 1, twist_add_scaled(mean, step->mean, -1), axes) * (float)(dt / h);
    const float4 lanes = step->end_lanes;
    const struct linear_flow wall = step->wall;
    step->frame =
        (struct linear_flow){{step->memory * (lanes[MODE_LANES + ALONG_X] - wall.uniform[X]),
                              step->memory * (lanes[MODE_LANES + ALONG_Y] - wall.uniform[Y]), 0},
                             (float)((step->chord_spin + end.angular - step->mean.angular) * h) +
                                 step->memory * (lanes[MODE_LANES + ABOUT_Z] - wall.spin),
                             (1 - step->memory) * wall.swell};
    step->turn = rotation_of(mean.angular * dt);
    step->wall_spin = (float)(end.angular * h);
    if (dt > 0) {
        water->pressure_lanes =
            step->end_lanes * (float)(water->setup.bottle->water.density * h / dt);
    }
}

static void add_up_blocks(struct grid_water *water)
{
    double share = 1.0 / (WIDTH * water->bundle_count);
    struct marker_sums mean = {0};
    for (int block = 0; block < water->block_count; block++) {
        const struct marker_sums *sums = &water->block_sums[block];
        mean.place = vec2_add_scaled(mean.place, sums->place, share);
        mean.velocity = vec2_add_scaled(mean.velocity, sums->velocity, share);
        mean.spread += share * sums->spread;
        mean.whirl += share * sums->whirl;
        mean.speed += share * sums->speed;
        mean.fastest = fmax(mean.fastest, sums->fastest);
        mean.on_wall = twist_add_scaled(mean.on_wall, sums->on_wall, share);
    }
    double dt = water->step.dt;
    mean.fastest = dt > 0 ? sqrt(mean.fastest) / dt : water->sums.fastest;
    water->sums = mean;
}

/* The grid keeps momentum, angular momentum and the centre of mass only nearly. In
 * flight, one rigid motion of shell and water together puts them right. Its size is kept on show.
 */
static void correct_drift(struct grid_water *water, struct body *shell)
{
    const struct totals *expected = &water->step.expected;
    struct totals found = grid_water_totals(water, shell->now.position, shell->now.rotation);
    body_add_totals(shell, &found);
    double missing = expected->angular_momentum - found.angular_momentum;
    double spin = missing / found.inertia;
    vec2 velocity = vec2_scale(vec2_sub(expected->momentum, found.momentum), 1 / found.mass);
    velocity =
        vec2_add_scaled(velocity, vec2_perp(vec2_sub(shell->now.position, found.centre)), spin);

    shell->now.position = vec2_add(shell->now.position, vec2_sub(expected->centre, found.centre));
    shell->now.velocity = vec2_add(shell->now.velocity, velocity);
    shell->now.spin += spin;
    water->carrier.velocity = shell->now.velocity;
    water->spin = spin;
    water->contents.drift -= missing;
}

/* When something else holds the shell, the water alone takes up the error in its momentum. */
static void correct_momentum(struct grid_water *water, const struct body *shell, vec2 given)
{
    struct totals found = grid_water_totals(water, shell->now.position, shell->now.rotation);
    vec2 missing = vec2_sub(vec2_sub(water->step.falling.momentum, given), found.momentum);
    water->carrier.velocity = vec2_add_scaled(water->carrier.velocity, missing, 1 / found.mass);
}

struct twist grid_water_advect(struct contents *contents, struct body *shell, double dt)
{
    struct grid_water *water = (struct grid_water *)contents;
    body_drop_added_mass(shell);
    mix_lanes(water, shell);
    struct rotation axes = start_of_step(shell, dt)->rotation;
    struct twist given = twist_add_scaled(push_of_lanes(water, water->step.end_lanes, axes),
                                          push_of_drops(water, axes), 1);
    run_stage(water, pressure_mix_lanes, SLABS);
    run_stage(water, FASTEST(faces_apply_pressure), SLABS);
    run_stage(water, FASTEST(faces_extrapolate), SLABS);
    run_stage(water, FASTEST(grid_to_markers), water->block_count);

    add_up_blocks(water);
    water->carrier.position = (vec2){0, 0};
    water->carrier.velocity = shell->now.velocity;
    water->spin = 0;
    bool flies = shell->inverse_mass > 0 && !shell->touching && !shell->hinged;
    if (flies && dt > 0) {
        correct_drift(water, shell);
    } else {
        correct_momentum(water, shell, given.linear);
    }
    return given;
}
