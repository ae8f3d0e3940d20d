/* The watch for a simulation that runs away. It keeps the books on energy: a world that has more
 * than it was ever given is being fed by its integrator. */

#include <stdio.h>

#include "physics/force/forces.h"
#include "physics/step.h"

/* How much energy may come from nowhere, in multiples of the scene's own. Rigid bodies get much,
 * so that one can watch explicit Euler fail. Contents get little, because the walls keep their
 * rattling from ever growing large, and least when the step is known to be too long for them.
 * Water that nothing drives can only lose energy, so it gets next to none. */
static const double RIGID_ALLOWANCE = 1000;
static const double CONTENTS_ALLOWANCE = 3;
static const double OVERSTEP_ALLOWANCE = 0.05;
static const double WATER_ALLOWANCE = 0.05;

static const double SLOW = 0.1; /* m/s: sets the scale of a scene in which nothing happens */

void health_reset(struct world *world)
{
    struct totals totals = world_totals(world);
    world->health = (struct health){
        .budget = totals_energy(&totals),
        .first_potential = totals.potential,
        .given = totals.kinetic + totals.elastic,
    };
}

/* Of the wind, or of the fastest wall that is moved from outside, m/s. */
static double driving_speed(const struct world *world)
{
    double speed = fabs(world->spec.air.wind) + fabs(world->spec.air.crosswind);
    for (const struct body *body = world->bodies; body < world->bodies + world->body_count;
         body++) {
        if (body->held) {
            double rim_speed = fabs(body->now.spin) * body->shape.radius;
            speed = fmax(speed, vec2_length(body->now.velocity) + rim_speed);
        }
    }
    return speed;
}

/* The energy at play: what was put in, has fallen, or could come from wind and moving walls. */
static double energy_scale(const struct world *world, const struct totals *totals)
{
    double size = 0;
    for (int i = 0; i < world->body_count; i++) {
        size = world->bodies[i].fixed ? size : fmax(size, world->bodies[i].shape.radius);
    }
    return world->health.given + fabs(totals->potential - world->health.first_potential) +
           totals->mass * (square(SLOW + driving_speed(world)) + world->spec.gravity * size);
}

/* Whether there are only bottles, with nothing to feed them or to make their energy swing. */
static bool only_runs_down(const struct world *world)
{
    const struct world_spec *spec = &world->spec;
    bool does = spec->body_count == 0 && world->spring_count == 0 && world->load_count == 0 &&
                spec->pool.density == 0 && spec->integrator != INTEGRATOR_EULER &&
                driving_speed(world) == 0;
    for (const struct bottle *at = world->bottles; at < world->bottles + world->bottle_count;
         at++) {
        does &= !at->flight.swinging && (!at->contents || at->model == CONTENTS_FLUID);
    }
    return does;
}

static double allowance(const struct world *world)
{
    double least = RIGID_ALLOWANCE;
    double usual = only_runs_down(world) ? WATER_ALLOWANCE : CONTENTS_ALLOWANCE;
    for (int i = 0; i < world->bottle_count; i++) {
        const struct bottle *bottle = &world->bottles[i];
        if (bottle->contents) {
            bool overstepped = !is_auto(world->spec.dt) && world->clock.dt > bottle->stable_step;
            least = fmin(least, overstepped ? OVERSTEP_ALLOWANCE : usual);
        }
    }
    return least;
}

static void describe_remedy(const struct world *world, char *text, size_t size)
{
    double stable_step = world_stable_step(world);
    double milliseconds = world->clock.dt * 1e3;
    if (stable_step * world->spec.fps * MAX_STEPS_A_FRAME < 1) {
        snprintf(text, size,
                 "the stable step of %.4g ms would take over %.0f steps a frame; make the scene "
                 "softer, heavier or slower",
                 stable_step * 1e3, MAX_STEPS_A_FRAME);
    } else if (world->spec.integrator == INTEGRATOR_EULER) {
        snprintf(text, size,
                 "explicit Euler adds energy at every step of %.4g ms; choose another "
                 "world.integrator, or set world.dt below %.4g ms",
                 milliseconds, fmin(stable_step * 1e3, milliseconds / 2));
    } else if (world->clock.dt > stable_step) {
        snprintf(text, size,
                 "the step of %.4g ms is above the stable step of %.4g ms; lower world.dt",
                 milliseconds, stable_step * 1e3);
    } else {
        snprintf(text, size, "set world.dt below the present step of %.4g ms", milliseconds);
    }
}

static bool is_finite(const struct totals *totals)
{
    return isfinite(totals_energy(totals) + totals->inertia + totals->angular_momentum +
                    totals->centre.x + totals->centre.y);
}

static enum status check_solves(struct world *world, struct error *error)
{
    for (const struct bottle *at = world->bottles; at < world->bottles + world->bottle_count;
         at++) {
        if (at->contents && at->contents->is_unsolved) {
            double time = world->clock.time;
            world_restore(world, world->last_good);
            return FAIL(
                error, STATUS_UNSTABLE,
                "stopped at t = %.4g s: the water's pressure was not found within the solver's "
                "limit of iterations: try other water.droplets, or a less slender vessel",
                time);
        }
    }
    return STATUS_OK;
}

enum status health_check(struct world *world, struct error *error)
{
    TRY(check_solves(world, error));
    struct health *health = &world->health;
    struct totals totals = world_totals(world);
    for (int i = 0; i < world->load_count; i++) {
        double work = load_peak_power(&world->loads[i]) / world->spec.fps;
        health->budget += work;
        health->given += work;
    }
    double excess = totals_energy(&totals) - health->budget;
    if (is_finite(&totals) && excess <= allowance(world) * energy_scale(world, &totals)) {
        health->budget += fmin(excess, 0); /* what friction took does not come back */
        return STATUS_OK;
    }

    /* The stable step is that of the last good state: a runaway's speeds say nothing. */
    double time = world->clock.time;
    char remedy[160];
    world_restore(world, world->last_good);
    describe_remedy(world, remedy, sizeof remedy);
    if (!is_finite(&totals)) {
        return FAIL(error, STATUS_UNSTABLE,
                    "unstable at t = %.4g s: the motion grew without bound: %s", time, remedy);
    }
    return FAIL(error, STATUS_UNSTABLE,
                "unstable at t = %.4g s: %.3g J of energy came from nowhere: %s", time, excess,
                remedy);
}
