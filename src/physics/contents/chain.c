/* The chain in three parts: its stops, what holds it on the axis, and its springs. */
#include "physics/contents/chain.h"

#include <stdlib.h>

#include "physics/step.h"

/* On each droplet from the shell, N s. */
struct chain_impulses {
    double along[CHAIN_DROPLETS], across[CHAIN_DROPLETS];
};

struct chain {
    struct mass_points points;
    const struct world_spec *world;
    const struct bottle_spec *bottle;
    double length;                       /* of the axis, from stop to stop */
    double start_height[CHAIN_DROPLETS]; /* above the base, at t = 0 */
    struct mass_point droplets[CHAIN_DROPLETS];
    double axis_force[CHAIN_DROPLETS]; /* across the axis, at the last evaluation, N */
    bool supported;                    /* whether a contact pushed the shell in the last step */
    struct chain_impulses support;     /* what the shell passed on from that contact */
};

/* The bottle's axis from base to top, and the direction to the right of it. */
static inline vec2 chain_along(const struct body *shell)
{
    return vec2_rotate((vec2){0, 1}, shell->now.rotation);
}

static inline vec2 chain_across(const struct body *shell)
{
    return vec2_rotate((vec2){1, 0}, shell->now.rotation);
}

/* The shell's inverse mass, as a push along the axis finds it. */
static inline double chain_shell_mobility(const struct body *shell)
{
    return shell->inverse_mass + shell->inverse_inertia * square(shell->anchor.x);
}

/* The stops. Droplets that meet each other or an end of the bottle do not bounce. */

/* Gives each run of droplets that are out of order their mean, which conserves their momentum:
 * the "pool adjacent violators" method of isotonic regression. */
static void pool_neighbours(double value[CHAIN_DROPLETS], const bool closed[CHAIN_DROPLETS + 1])
{
    for (int last = 1; last < CHAIN_DROPLETS; last++) {
        int first = last;
        double sum = value[last];
        double mean = sum;
        while (first > 0 && closed[first] && value[first - 1] > mean) {
            first--;
            sum += value[first];
            mean = sum / (last - first + 1);
        }
        for (int j = first; j <= last; j++) {
            value[j] = mean;
        }
    }
}

void chain_obey_stops(double value[CHAIN_DROPLETS], const bool closed[CHAIN_DROPLETS + 1],
                      double top, double recoil)
{
    pool_neighbours(value, closed);

    /* A stop reaches every droplet that leans on it through its neighbours. */
    double low[CHAIN_DROPLETS];
    double high[CHAIN_DROPLETS];
    bool on_base = true;
    bool on_top = true;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        on_base = on_base && closed[j];
        on_top = on_top && closed[CHAIN_DROPLETS - j];
        low[j] = on_base ? 0 : -(double)INFINITY;
        high[CHAIN_DROPLETS - 1 - j] = on_top ? top : (double)INFINITY;
    }

    /* The shell's recoil frees some droplets, at least one a round until none is left to free. */
    double shift = 0;
    for (int round = 0; round < CHAIN_DROPLETS; round++) {
        double excess = 0;
        int pushed = 0;
        for (int j = 0; j < CHAIN_DROPLETS; j++) {
            double allowed = clamp(value[j] - shift, low[j], high[j]);
            if (allowed != value[j] - shift) {
                excess += value[j] - allowed;
                pushed++;
            }
        }
        double before = shift;
        shift = recoil * excess / (1 + recoil * pushed);
        if (shift == before) {
            break;
        }
    }
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        value[j] = clamp(value[j], low[j] + shift, high[j] + shift);
    }
}

/* The same for heights, where every limit counts. */
static void order_heights(double height[CHAIN_DROPLETS], double top, double recoil)
{
    bool closed[CHAIN_DROPLETS + 1];
    for (int j = 0; j <= CHAIN_DROPLETS; j++) {
        closed[j] = true;
    }
    chain_obey_stops(height, closed, top, recoil);
}

/* What holds the chain on the bottle's axis.
 *
 * The exact constraint forces are part of the smooth dynamics, so each integrator keeps its order.
 * The little that a step still strays, and all that a kick or a landing causes, is then removed by
 * equal and opposite shifts and impulses. */

static const double TOUCHING = 1e-5;    /* m: a smaller gap is closed */
static const double MOST_SUPPORT = 3;   /* times a droplet's weight */
static const double NEGLIGIBLE = 1e-12; /* m or m/s: no reason to solve the contacts again */

/* The pushes across the axis that cancel each droplet's `error` across it. They are forces for an
 * error of acceleration, impulses for one of velocity, and mass times distance for one of position.
 *
 * Push j moves droplet j by push / m, and the shell the other way by sum / M and lever * moment /
 * I. So all ten follow from two unknowns: their sum and their moment. */
static void solve_across(const struct chain *chain, const struct body *shell,
                         const double error[CHAIN_DROPLETS], double push[CHAIN_DROPLETS])
{
    double mass = chain->bottle->chain.mass;
    double slide = mass * shell->inverse_mass;
    double turn = mass * shell->inverse_inertia;
    double lever[CHAIN_DROPLETS];
    double levers = 0, squared_levers = 0, held_sum = 0, held_moment = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        vec2 arm = vec2_sub(chain->droplets[j].position, shell->now.position);
        lever[j] = vec2_dot(arm, chain_along(shell));
        push[j] = -mass * error[j]; /* if the shell were held */
        levers += lever[j];
        squared_levers += square(lever[j]);
        held_sum += push[j];
        held_moment += push[j] * lever[j];
    }
    double a = 1 + slide * CHAIN_DROPLETS, b = turn * levers;
    double c = slide * levers, d = 1 + turn * squared_levers;
    double sum = (d * held_sum - b * held_moment) / (a * d - b * c);
    double moment = (a * held_moment - c * held_sum) / (a * d - b * c);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        push[j] -= slide * sum + turn * lever[j] * moment;
    }
}

/* Call after all other forces. */
static void add_axis_forces(struct chain *chain, struct body *shell)
{
    vec2 along = chain_along(shell), across = chain_across(shell);
    vec2 shell_acceleration = vec2_scale(shell->force, shell->inverse_mass);
    double spin = shell->now.spin, spin_rate = shell->torque * shell->inverse_inertia;
    double error[CHAIN_DROPLETS];
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        const struct mass_point *droplet = &chain->droplets[j];
        vec2 arm = vec2_sub(droplet->position, shell->now.position);
        vec2 velocity = vec2_sub(droplet->velocity, shell->now.velocity);
        /* The second derivative of dot(arm, across), which must stay constant. */
        error[j] = vec2_dot(vec2_sub(droplet->acceleration, shell_acceleration), across) +
                   2 * spin * vec2_dot(velocity, along) + spin_rate * vec2_dot(arm, along) -
                   square(spin) * vec2_dot(arm, across);
    }
    solve_across(chain, shell, error, chain->axis_force);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        mass_point_push(&chain->droplets[j], chain->bottle->chain.mass, shell,
                        vec2_scale(across, chain->axis_force[j]));
    }
}

/* Shifts each droplet by push / m and the shell the other way, so that their common centre of mass
 * stays. Shifting what moves changes its angular momentum, which the shell's spin makes good. */
static double shift_apart(struct chain *chain, struct body *shell, vec2 direction,
                          const double push[CHAIN_DROPLETS])
{
    double sum = 0, moment = 0, gained = 0, largest = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        struct mass_point *droplet = &chain->droplets[j];
        double distance = push[j] / chain->bottle->chain.mass;
        sum += push[j];
        moment += push[j] * vec2_cross(vec2_sub(droplet->position, shell->now.position), direction);
        gained += push[j] * vec2_cross(direction, vec2_sub(droplet->velocity, shell->now.velocity));
        droplet->position = vec2_add_scaled(droplet->position, direction, distance);
        largest = fmax(largest, fabs(distance));
    }
    if (largest > 0) {
        shell->now.position =
            vec2_add_scaled(shell->now.position, direction, -sum * shell->inverse_mass);
        body_set_angle(shell, shell->now.angle - moment * shell->inverse_inertia);
        shell->now.spin -= gained * shell->inverse_inertia;
    }
    return largest;
}

/* Like shift_apart, it returns the largest change to a droplet. */
static double knock_apart(struct chain *chain, struct body *shell, vec2 direction,
                          const double impulse[CHAIN_DROPLETS])
{
    double mass = chain->bottle->chain.mass;
    double largest = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        mass_point_knock(&chain->droplets[j], mass, shell, vec2_scale(direction, impulse[j]));
        largest = fmax(largest, fabs(impulse[j]) / mass);
    }
    return largest;
}

/* Impulses spread over the step, which have had `lead` seconds to move things too. */
static void press_apart(struct chain *chain, struct body *shell, vec2 direction,
                        const double impulse[CHAIN_DROPLETS], double lead)
{
    double push[CHAIN_DROPLETS];
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        push[j] = impulse[j] * lead;
    }
    knock_apart(chain, shell, direction, impulse);
    shift_apart(chain, shell, direction, push);
}

static double return_to_axis(struct chain *chain, struct body *shell)
{
    double error[CHAIN_DROPLETS], push[CHAIN_DROPLETS];
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        error[j] = body_to_local(shell, chain->droplets[j].position).x;
    }
    solve_across(chain, shell, error, push);
    return shift_apart(chain, shell, chain_across(shell), push);
}

static double follow_axis(struct chain *chain, struct body *shell, double impulse[CHAIN_DROPLETS])
{
    double error[CHAIN_DROPLETS], push[CHAIN_DROPLETS];
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        error[j] = vec2_dot(mass_point_slip(&chain->droplets[j], shell), chain_across(shell));
    }
    solve_across(chain, shell, error, push);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        impulse[j] += push[j];
    }
    return knock_apart(chain, shell, chain_across(shell), push);
}

/* Also finds which gaps are closed, numbered as chain_obey_stops does. */
static double return_to_stops(struct chain *chain, struct body *shell,
                              bool closed[CHAIN_DROPLETS + 1])
{
    double mass = chain->bottle->chain.mass;
    double height[CHAIN_DROPLETS], allowed[CHAIN_DROPLETS], push[CHAIN_DROPLETS];
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        height[j] = allowed[j] = body_to_local(shell, chain->droplets[j].position).y;
    }
    order_heights(allowed, chain->length, mass * chain_shell_mobility(shell));
    double base = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        push[j] = mass * (allowed[j] - height[j]);
        base -= push[j] * chain_shell_mobility(shell);
    }
    for (int j = 0; j <= CHAIN_DROPLETS; j++) {
        double below = j > 0 ? allowed[j - 1] : base;
        double above = j < CHAIN_DROPLETS ? allowed[j] : base + chain->length;
        closed[j] = above - below < TOUCHING;
    }
    return shift_apart(chain, shell, chain_along(shell), push);
}

/* `impulse` holds what the stops have given so far. They take it back if it was too much. */
static double halt_at_stops(struct chain *chain, struct body *shell,
                            const bool closed[CHAIN_DROPLETS + 1], double impulse[CHAIN_DROPLETS])
{
    double mass = chain->bottle->chain.mass, mobility = chain_shell_mobility(shell);
    double given = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        given += impulse[j];
    }
    double speed[CHAIN_DROPLETS], allowed[CHAIN_DROPLETS], change[CHAIN_DROPLETS];
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        double slip = vec2_dot(mass_point_slip(&chain->droplets[j], shell), chain_along(shell));
        speed[j] = allowed[j] = slip - impulse[j] / mass - given * mobility;
    }
    chain_obey_stops(allowed, closed, 0, mass * mobility);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        change[j] = mass * (allowed[j] - speed[j]) - impulse[j];
        impulse[j] += change[j];
    }
    return knock_apart(chain, shell, chain_along(shell), change);
}

/* Returns the largest change to a droplet, and adds the impulses to `given`. */
static double project(struct chain *chain, struct body *shell, struct chain_impulses *given)
{
    bool closed[CHAIN_DROPLETS + 1];
    double change = return_to_axis(chain, shell);
    change += return_to_stops(chain, shell, closed);
    change += halt_at_stops(chain, shell, closed, given->along);
    return change + follow_axis(chain, shell, given->across);
}

/* The table holds the shell and the shell holds the chain, but the two are solved in turn, and a
 * light shell passes on little in each round. So a resting chain presses on the shell at once with
 * the impulses that carried it in the last step. Those of an impact are not repeated. */
static void repeat_support(struct chain *chain, struct body *shell, double dt)
{
    double most = MOST_SUPPORT * chain->bottle->chain.mass * chain->world->gravity * dt;
    struct chain_impulses *support = &chain->support;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        if (!chain->supported ||
            square(support->along[j]) + square(support->across[j]) > square(most)) {
            *support = (struct chain_impulses){0};
        }
    }
    if (chain->supported) {
        /* A force F moves a mass m by this times F dt^2 / m in one step. */
        static const double LEAD[INTEGRATOR_COUNT] = {
            [INTEGRATOR_SEMI_IMPLICIT] = 1, [INTEGRATOR_VERLET] = 0.5, [INTEGRATOR_RK4] = 0.5};
        double lead = LEAD[chain->world->integrator] * dt;
        press_apart(chain, shell, chain_along(shell), support->along, lead);
        press_apart(chain, shell, chain_across(shell), support->across, lead);
    }
}

/* Undoes what a step left of straying from the axis or through a stop. */
static bool confine(struct contents *contents, struct body *shell, double dt)
{
    struct chain *chain = (struct chain *)contents;
    bool after_contact = shell->touching && dt > 0;
    struct chain_impulses in_flight = {0};
    double change = project(chain, shell, after_contact ? &chain->support : &in_flight);
    if (!after_contact) {
        repeat_support(chain, shell, dt);
    }
    chain->supported = after_contact;
    return change > NEGLIGIBLE && body_is_movable(shell);
}

/* The springs and the drag. With y the height above the base, droplet j feels along the axis
 *
 *     k (y[j+1] - y[j] - a) - k (y[j] - y[j-1] - a) - c dy[j]/dt
 *
 * where the base stands for the droplet below the first, and the last has no spring above it. */

/* Mode n, from 1, moves droplet j, from 1, by sin(j times this). */
static double mode_wavenumber(int mode)
{
    return (2 * mode - 1) * PI / (2 * CHAIN_DROPLETS + 1);
}

/* Each spring carries the droplets above it and `load`. Returns the last droplet's height. */
static double stack_droplets(struct chain *chain, double gravity, double load)
{
    const struct chain_spec *spec = &chain->bottle->chain;
    double height = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        double carried = (CHAIN_DROPLETS - j) * spec->mass * gravity + load;
        height += fmax(0, spec->spacing - carried / spec->stiffness);
        chain->start_height[j] = height;
    }
    return height;
}

/* `gravity` is its part towards the base. If the top is in the way, bisection finds its push. */
static void settle(struct chain *chain, double gravity)
{
    if (stack_droplets(chain, gravity, 0) <= chain->length) {
        return;
    }
    const struct chain_spec *spec = &chain->bottle->chain;
    double low = 0;
    double high = spec->stiffness * spec->spacing + chain->points.base.mass * fabs(gravity);
    for (int halving = 0; halving < 60; halving++) {
        double load = (low + high) / 2;
        *(stack_droplets(chain, gravity, load) > chain->length ? &low : &high) = load;
    }
    stack_droplets(chain, gravity, high);
}

static void excite(struct chain *chain, int mode, double amplitude)
{
    double wavenumber = mode_wavenumber(mode);
    double scale = amplitude / portable_sin(CHAIN_DROPLETS * wavenumber);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        chain->start_height[j] += scale * portable_sin((j + 1) * wavenumber);
    }
    order_heights(chain->start_height, chain->length, 0);
}

static enum status create(const struct contents_setup *setup, struct contents **contents,
                          struct error *error)
{
    const struct bottle_spec *bottle = setup->bottle;
    if (bottle->chain.mode > CHAIN_DROPLETS) {
        return FAIL(error, STATUS_BAD_INPUT, "chain.mode is %d, but the chain has %d modes",
                    bottle->chain.mode, CHAIN_DROPLETS);
    }
    struct chain *chain = calloc(1, sizeof *chain);
    if (!chain) {
        return FAIL_MEMORY(error);
    }
    chain->points.at = chain->droplets;
    chain->world = setup->world;
    chain->bottle = bottle;
    chain->length = setup->vessel->height;
    chain->points.base = (struct contents){.kind = &CHAIN_CONTENTS,
                                           .count = CHAIN_DROPLETS,
                                           .radius = chain->length / (4 * CHAIN_DROPLETS),
                                           .mass = CHAIN_DROPLETS * bottle->chain.mass};

    /* A thrown bottle was upright a moment ago; any other has had time to settle as it is. */
    vec2 gravity = vec2_unrotate(spec_gravity(setup->world), rotation_of(bottle->throw.angle));
    settle(chain, setup->pivoted || bottle->held ? -gravity.y : vec2_length(gravity));
    if (bottle->chain.mode > 0) {
        excite(chain, bottle->chain.mode, bottle->chain.amplitude);
    }
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        chain->points.base.rest_centre.y += chain->start_height[j] / CHAIN_DROPLETS;
    }
    *contents = &chain->points.base;
    return STATUS_OK;
}

static void place(struct contents *contents, const struct body *shell)
{
    struct chain *chain = (struct chain *)contents;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        mass_point_place(&chain->droplets[j], shell, (vec2){0, chain->start_height[j]},
                         chain->bottle->water.nudge);
    }
}

/* The last mode sets the limit. A shell that recoils raises its frequency and its damping. */
static double begin_frame(struct contents *contents, const struct body *shell)
{
    const struct chain *chain = (const struct chain *)contents;
    const struct chain_spec *spec = &chain->bottle->chain;
    double mobility = chain_shell_mobility(shell);
    double stretch = 2 * portable_sin(mode_wavenumber(CHAIN_DROPLETS) / 2);
    double frequency = sqrt(spec->stiffness * (square(stretch) / spec->mass + mobility));
    double damping = spec->damping * (1 / spec->mass + CHAIN_DROPLETS * mobility);
    return stable_step(chain->world->integrator, frequency, damping);
}

/* Of the spring below each droplet, N. The one above the last is zero. */
static void find_tensions(const struct chain *chain, const struct body *shell,
                          double tension[CHAIN_DROPLETS + 1])
{
    const struct chain_spec *spec = &chain->bottle->chain;
    double below = 0;
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        double height = body_to_local(shell, chain->droplets[j].position).y;
        tension[j] = spec->stiffness * (height - below - spec->spacing);
        below = height;
    }
    tension[CHAIN_DROPLETS] = 0;
}

static double drag_on(const struct chain *chain, const struct body *shell, int j)
{
    vec2 slip = mass_point_slip(&chain->droplets[j], shell);
    return -chain->bottle->chain.damping * vec2_dot(slip, chain_along(shell));
}

static void accelerate(struct contents *contents, struct body *shell, vec2 gravity)
{
    struct chain *chain = (struct chain *)contents;
    double tension[CHAIN_DROPLETS + 1];
    find_tensions(chain, shell, tension);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        struct mass_point *droplet = &chain->droplets[j];
        double pull = tension[j + 1] - tension[j] + drag_on(chain, shell, j);
        droplet->acceleration = gravity;
        mass_point_push(droplet, chain->bottle->chain.mass, shell,
                        vec2_scale(chain_along(shell), pull));
    }
    add_axis_forces(chain, shell);
}

static void add_totals(const struct contents *contents, const struct body *shell,
                       struct totals *totals)
{
    const struct chain *chain = (const struct chain *)contents;
    const struct chain_spec *spec = &chain->bottle->chain;
    double tension[CHAIN_DROPLETS + 1];
    find_tensions(chain, shell, tension);
    for (int j = 0; j < CHAIN_DROPLETS; j++) {
        mass_point_add_totals(&chain->droplets[j], spec->mass, totals);
        totals->elastic += square(tension[j]) / (2 * spec->stiffness);
    }
}

static void report(const struct contents *contents, const struct body *shell, int index,
                   struct particle_report *report)
{
    const struct chain *chain = (const struct chain *)contents;
    double tension[CHAIN_DROPLETS + 1];
    find_tensions(chain, shell, tension);
    vec2 along = chain_along(shell);
    *report = (struct particle_report){.mass = chain->bottle->chain.mass};
    mass_point_report(report, "gravity", vec2_scale(spec_gravity(chain->world), report->mass));
    mass_point_report(report, "spring above", vec2_scale(along, tension[index + 1]));
    mass_point_report(report, "spring below", vec2_scale(along, -tension[index]));
    mass_point_report(report, "drag", vec2_scale(along, drag_on(chain, shell, index)));
    mass_point_report(report, "axis", vec2_scale(chain_across(shell), chain->axis_force[index]));
}

static void archive(struct contents *contents, struct archive *archive)
{
    struct chain *chain = (struct chain *)contents;
    mass_points_archive(contents, archive);
    ARCHIVE(archive, chain->axis_force);
    ARCHIVE(archive, chain->supported);
    ARCHIVE(archive, chain->support);
}

const struct contents_kind CHAIN_CONTENTS = {
    .create = create,
    .destroy = mass_points_destroy,
    .place = place,
    .begin_frame = begin_frame,
    .accelerate = accelerate,
    .move = mass_points_move,
    .shift = mass_points_shift,
    .confine = confine,
    .add_totals = add_totals,
    .particle = mass_points_particle,
    .report = report,
    .archive = archive,
};
