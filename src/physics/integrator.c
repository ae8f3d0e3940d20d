/* The four integrators, each written once for everything that moves. */
#include "physics/step.h"

#include "physics/force/forces.h"

static void move_all(struct world *world, enum move_kind kind, double h)
{
    struct move move = {kind, h};
    for (int i = 0; i < world->body_count; i++) {
        body_move(&world->bodies[i], move);
    }
    for (int i = 0; i < world->bottle_count; i++) {
        struct bottle *bottle = &world->bottles[i];
        if (bottle->contents) {
            bottle->contents->kind->move(bottle->contents, move);
        }
        smooth_push_move(&bottle->by_air, move);
        smooth_push_move(&bottle->by_others, move);
    }
}

/* First order. It moves with the old velocity, and so adds energy to every oscillation. */
static void explicit_euler(struct world *world, double t, double h)
{
    forces_evaluate(world, t);
    move_all(world, MOVE_DRIFT, h);
    move_all(world, MOVE_KICK, h);
}

static bool flies_freely(const struct world *world, int index)
{
    const struct bottle *bottle = &world->bottles[index];
    bool is_tied = bottle->body->spring_count > 0;
    for (int i = 0; i < world->hinge_count; i++) {
        is_tied |= world->hinges[i].a == bottle->body || world->hinges[i].b == bottle->body;
    }
    return bottle->flight.phase == PHASE_FLIGHT && !is_tied && buoyancy_energy(world, index) == 0;
}

/* Semi-implicit Euler falls g h^2 / 2 too far in each step, which over one throw comes to
 * millimetres. A thrown bottle is lifted back by that much, contents and all, so that it keeps to
 * its parabola. Nothing inside it can tell. */
static void correct_free_fall(struct world *world, double h)
{
    vec2 lift = vec2_scale(spec_gravity(&world->spec), -h * h / 2);
    for (int i = 0; i < world->bottle_count; i++) {
        struct bottle *bottle = &world->bottles[i];
        if (flies_freely(world, i)) {
            bottle->body->now.position = vec2_add(bottle->body->now.position, lift);
            if (bottle->contents) {
                bottle->contents->kind->shift(bottle->contents, lift);
            }
        }
    }
}

/* First order. The same two moves the other way round keep the energy from drifting. */
static void semi_implicit_euler(struct world *world, double t, double h)
{
    forces_evaluate(world, t);
    move_all(world, MOVE_KICK, h);
    move_all(world, MOVE_DRIFT, h);
    correct_free_fall(world, h);
}

/* Second order. Drag depends on the velocity at the end of the step, so the last forces are found
 * at a forecast of it, which is then taken back. */
static void velocity_verlet(struct world *world, double t, double h)
{
    forces_evaluate(world, t);
    move_all(world, MOVE_KICK, h / 2);
    move_all(world, MOVE_DRIFT, h);

    move_all(world, MOVE_MARK, 0);
    move_all(world, MOVE_KICK, h / 2);
    forces_evaluate(world, t + h);
    move_all(world, MOVE_COMMIT, 0);

    move_all(world, MOVE_KICK, h / 2);
}

/* Fourth order: the classical Runge-Kutta method, a weighted mean of four slopes. */
static void runge_kutta(struct world *world, double t, double h)
{
    static const double WHEN[] = {0, 0.5, 0.5, 1};
    static const double WEIGHT[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};

    move_all(world, MOVE_MARK, 0);
    for (int stage = 0; stage < COUNT_OF(WHEN); stage++) {
        if (stage > 0) {
            move_all(world, MOVE_PROBE, WHEN[stage] * h);
        }
        forces_evaluate(world, t + WHEN[stage] * h);
        move_all(world, MOVE_SUM, WEIGHT[stage] * h);
    }
    move_all(world, MOVE_COMMIT, 0);
}

void integrate(struct world *world, double h)
{
    static void (*const METHODS[INTEGRATOR_COUNT])(struct world *, double, double) = {
        [INTEGRATOR_SEMI_IMPLICIT] = semi_implicit_euler,
        [INTEGRATOR_VERLET] = velocity_verlet,
        [INTEGRATOR_RK4] = runge_kutta,
        [INTEGRATOR_EULER] = explicit_euler,
    };
    METHODS[world->spec.integrator](world, world->clock.time, h);
}

/* RK4 is stable wherever the step times each eigenvalue lies in the left half of this circle. */
static const double RK4_RADIUS = 2.6;

/* No step makes explicit Euler stable without damping. This one, in radians, keeps its gain of
 * energy to 1 % a radian. */
static const double EULER_SHORTEST = 0.01;

double stable_step(enum integrator integrator, double frequency, double damping)
{
    if (frequency == 0 && damping == 0) {
        return INFINITY;
    }
    switch (integrator) {
    case INTEGRATOR_RK4:
        return RK4_RADIUS / fmax(frequency, damping);
    case INTEGRATOR_EULER:
        if (square(damping) >= 2 * square(frequency)) {
            return 2 / damping;
        }
        return fmax(damping / frequency, EULER_SHORTEST) / frequency;
    default: /* the root of (w h)^2 + 2 d h = 4 */
        return 4 / (damping + sqrt(square(damping) + 4 * square(frequency)));
    }
}
