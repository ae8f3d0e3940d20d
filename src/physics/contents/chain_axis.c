/* What holds the chain on the bottle's axis.
 *
 * The exact constraint forces are part of the smooth dynamics, so each integrator keeps its order.
 * The little that a step still strays, and all that a kick or a landing causes, is then removed by
 * equal and opposite shifts and impulses. */
#include "physics/contents/chain.h"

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

void chain_add_axis_forces(struct chain *chain, struct body *shell)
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
    chain_order_heights(allowed, chain->length, mass * chain_shell_mobility(shell));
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

bool chain_confine(struct contents *contents, struct body *shell, double dt)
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
