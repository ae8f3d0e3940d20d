/* The water and its shell, solved together (Batty, Bertails and Bridson, 2007).
 *
 * The shell feels the pressure twice, as in RATTLE (Andersen, 1983): in its path, and in its
 * velocity at the end of the step. Both are mixes of the lanes of one solve. So is the water's
 * answer to whatever contacts then do to the shell.
 *
 * The markers move through the bottle with their velocity at the end, under every integrator. That
 * is the leapfrog method. With their mean velocity, each wave would grow. */
#include "physics/water/water.h"

/* A share of 1 would lose no energy, but would let every splash ring on: see pressure.c. In a
 * blow there is none, since a reflected flow would do work against the table. */
static const float REFLECTION = 0.8F;
/* Beyond this nu dt / h^2, the markers' own viscous stress would be unstable. */
static const double MOST_EXPLICIT_DIFFUSION = 1.0 / 8;

/* A kick takes no time, so its "mean velocity" is the present one. */
static struct twist mean_velocity(const struct body *shell, double dt)
{
    return dt > 0 ? body_mean_velocity(shell, dt) : twist_of(&shell->now);
}

/* In the step a point x of the bottle moves by (E - 1) x, where E is the turn: along a chord. */
void coupling_begin(struct water *water, const struct body *shell, double dt)
{
    struct water_step *step = &water->step;
    struct rotation axes = start_of_step(shell, dt)->rotation;
    vec2 anchor = grid_from_vessel(&water->grid, shell->anchor);
    vec2 carrier_end = water->carrier.velocity;
    vec2 carrier_mean = dt > 0 ? vec2_scale(water->carrier.position, 1 / dt) : carrier_end;
    *step = (struct water_step){.dt = dt,
                                .is_held = shell->held,
                                .anchor = {(float)anchor.x, (float)anchor.y},
                                .mean = mean_velocity(shell, dt),
                                .end = twist_of(&shell->now)};
    step->remainder = twist_add_scaled(step->end, step->mean, -1);
    step->remainder.linear = vec2_sub(step->remainder.linear, vec2_sub(carrier_end, carrier_mean));

    struct rotation turn = rotation_of(step->mean.angular * dt);
    step->remainder.linear = vec2_unrotate(step->remainder.linear, turn); /* see whole_impulse() */
    step->chord_spin = dt > 0 ? turn.sin / dt : step->mean.angular;
    double chord_expansion = dt > 0 ? (turn.cos - 1) / dt : 0;
    vec2 uniform = vec2_unrotate(vec2_sub(step->mean.linear, carrier_mean), axes);
    double h = water->grid.spacing;
    step->wall = (struct linear_flow){{(float)uniform.x, (float)uniform.y, 0},
                                      (float)((step->chord_spin - water->spin) * h),
                                      (float)(chord_expansion * h)};
    step->kick = (struct linear_flow){{-step->wall.uniform[X], -step->wall.uniform[Y], 0},
                                      water->last_wall.spin - step->wall.spin,
                                      water->last_wall.expansion - step->wall.expansion};
    step->is_thick = water->viscosity * dt > MOST_EXPLICIT_DIFFUSION * square(h);
    step->reflection = dt > 0 && !step->is_thick && !water->is_struck ? REFLECTION : 0;
}

/* What a mix of the lanes gives the shell, in the world's axes. */
static struct twist push_of_lanes(const struct water *water, float4 lanes, struct rotation axes)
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
static struct twist push_of_drops(const struct water *water, struct rotation axes)
{
    struct twist lost = water->sums.on_wall;
    lost = (struct twist){vec2_rotate(lost.linear, axes), lost.angular * water->grid.spacing};
    return twist_scale(lost, water->contents.mass);
}

/* The mix of lanes for `flow` of the markers' flow, in a bottle that has gained this velocity. */
static float4 lanes_for(const struct water *water, double flow, struct twist gain,
                        struct rotation axes)
{
    vec2 local = vec2_unrotate(gain.linear, axes);
    return (float4){(float)flow, (float)-local.x, (float)-local.y,
                    (float)(-gain.angular * water->grid.spacing)};
}

/* (M + added mass) dq = J, for the shell's change of velocity dq. */
void coupling_push_shell(struct water *water, struct body *shell)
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
    water->shell_has_added_mass = true;

    struct twist by_drops = push_of_drops(water, axes);
    struct twist first = push_of_lanes(water, (float4){1}, axes);
    struct twist both = push_of_lanes(water, lanes_for(water, 1, step->remainder, axes), axes);
    struct twist mean = mobility_times(&shell->mobility, twist_add_scaled(first, by_drops, 1));
    struct twist end = mobility_times(&shell->mobility, twist_add_scaled(both, by_drops, 1));
    /* A change of velocity that dates from the start of the step also changes the position. */
    shell->now.position = vec2_add_scaled(shell->now.position, mean.linear, step->dt);
    body_set_angle(shell, shell->now.angle + mean.angular * step->dt);
    shell->now.velocity = vec2_add(shell->now.velocity, end.linear);
    shell->now.spin += end.angular;
}

/* What turns the grid's flow, which is relative to the bottle, into the markers' new velocities.
 * Those are counted from the anchor's. The share that markers remember is taken off it. */
static struct linear_flow frame_flow(const struct water_step *step, double spin_gained, double h)
{
    const float4 lanes = step->lanes;
    const struct linear_flow *wall = &step->wall;
    return (struct linear_flow){
        .uniform = {step->memory * (lanes[MODE_LANES + ALONG_X] - wall->uniform[X]),
                    step->memory * (lanes[MODE_LANES + ALONG_Y] - wall->uniform[Y]), 0},
        .spin = (float)((step->chord_spin + spin_gained) * h) +
                step->memory * (lanes[MODE_LANES + ABOUT_Z] - wall->spin),
        .expansion = (1 - step->memory) * wall->expansion,
    };
}

/* The mix of lanes that gives the water's velocity, if the shell ends the step as it now moves. */
float4 coupling_end_lanes(const struct water *water, const struct body *shell)
{
    const struct water_step *step = &water->step;
    struct twist gain = twist_add_scaled(twist_of(&shell->now), step->end, -1);
    return lanes_for(water, 1, twist_add_scaled(gain, step->remainder, 1),
                     start_of_step(shell, step->dt)->rotation);
}

/* The part that answers the remainder acts at the end of the step, when the bottle has turned. */
static struct twist whole_impulse(const struct water *water, struct rotation axes)
{
    const struct water_step *step = &water->step;
    struct twist given = push_of_lanes(water, step->lanes, axes);
    float4 late_lanes = lanes_for(water, 0, (struct twist){step->remainder.linear, 0}, axes);
    vec2 late = push_of_lanes(water, late_lanes, axes).linear;
    given.linear = vec2_add(given.linear, vec2_sub(vec2_rotate(late, step->turn), late));
    return twist_add_scaled(given, push_of_drops(water, axes), 1);
}

/* For each kilogram of the water, in this mix of the lanes, m/s^2. */
double coupling_weight(const struct water *water, float4 lanes)
{
    vec2 impulse = push_of_lanes(water, lanes, (struct rotation){1, 0}).linear;
    return vec2_length(impulse) / (water->contents.mass * water->step.dt);
}

struct twist coupling_finish(struct water *water, struct body *shell)
{
    struct water_step *step = &water->step;
    double dt = step->dt, h = water->grid.spacing;
    struct rotation axes = start_of_step(shell, dt)->rotation;
    struct twist mean = mean_velocity(shell, dt), end = twist_of(&shell->now);
    step->lanes = coupling_end_lanes(water, shell);
    step->frame = frame_flow(step, end.angular - step->mean.angular, h);
    /* Seen from the end of the step, the chord points outwards. */
    water->last_wall = (struct linear_flow){
        .spin = (float)((step->chord_spin + end.angular - step->mean.angular) * h),
        .expansion = -step->wall.expansion};
    step->turn = rotation_of(mean.angular * dt);
    step->wall_spin = (float)(end.angular * h);
    water->carrier.position = (vec2){0, 0};
    water->carrier.velocity = shell->now.velocity;
    body_drop_added_mass(shell);
    water->shell_has_added_mass = false;
    if (dt > 0) {
        double density = water->setup.bottle->water.density;
        water->pressure_lanes = step->lanes * (float)(density * h / dt);
        /* F^2 / (1 + F^2), where F is the Froude number of a cell under the water's weight. */
        double weight = coupling_weight(water, step->lanes), stirring = water->sums.stirring * h;
        water->agitation = stirring > 0 ? (float)(stirring / (stirring + weight)) : 0;
        water->is_struck = water->is_torn || (shell->touching && weight > WEIGHT_IN_A_BLOW);
        water->is_dammed = false;
    }
    return whole_impulse(water, axes);
}
