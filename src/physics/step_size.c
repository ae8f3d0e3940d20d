/* How a frame is cut into steps. */
#include "physics/step.h"

#include <stdio.h>

#include "physics/force/forces.h"

static const double EVERYDAY_STEP = 1e-3;  /* s: a tossed body moves a few millimetres */
static const double RADIANS_A_STEP = 0.05; /* of the fastest oscillation or decay */
static const double ORBIT_RADIANS_A_STEP = 1e-3;
static const double TINY_STEP = 25e-6; /* s: a fortieth of the everyday one */

static struct stiffness stiffer(struct stiffness a, struct stiffness b)
{
    return (struct stiffness){fmax(a.omega_squared, b.omega_squared), fmax(a.rate, b.rate)};
}

/* An upper bound over all the rigid bodies. */
static struct stiffness rigid_stiffness(const struct world *world)
{
    struct stiffness springs = {0};
    for (int i = 0; i < world->spring_count; i++) {
        springs = stiffer(springs, spring_stiffness(&world->springs[i]));
    }
    struct stiffness air = {0};
    struct stiffness pool = {0};
    for (int i = 0; i < world->bottle_count + world->spec.body_count; i++) {
        bool is_bottle = i < world->bottle_count;
        air = stiffer(air, is_bottle ? air_drag_stiffness(world, i) : drag_stiffness(world, i));
        pool = stiffer(pool, pool_stiffness(world, i));
    }
    return (struct stiffness){springs.omega_squared + pool.omega_squared,
                              springs.rate + air.rate + pool.rate};
}

double world_stable_step(const struct world *world)
{
    struct stiffness rigid = rigid_stiffness(world);
    double step = stable_step(world->spec.integrator, sqrt(rigid.omega_squared), rigid.rate);
    for (int i = 0; i < world->bottle_count; i++) {
        step = fmin(step, world->bottles[i].stable_step);
    }
    return step;
}

static double height_above(const struct body *table, const struct body *body)
{
    vec2 down = vec2_rotate((vec2){0, -1}, table->now.rotation);
    vec2 foot = shape_support(&body->shape, vec2_unrotate(down, body->now.rotation));
    return vec2_dot(vec2_sub(table->now.position, body_to_world(body, foot)), down);
}

/* Whether two bodies may meet within a frame. All but the table count as the circles around them.
 */
static bool may_meet(const struct world *world, const struct body *a, const struct body *b)
{
    double closing = vec2_length(vec2_sub(a->now.velocity, b->now.velocity));
    if (b == world->table) {
        closing += fabs(a->now.spin) * a->shape.radius;
        return b->solid && height_above(b, a) < closing / world->spec.fps;
    }
    vec2 apart = vec2_sub(body_to_world(a, (vec2){0, 0}), body_to_world(b, (vec2){0, 0}));
    double gap = vec2_length(apart) - a->shape.radius - b->shape.radius;
    return a != b && b->solid && gap < closing / world->spec.fps;
}

/* The fastest that anything can hit this bottle within the frame, m/s. */
static double blow_speed(const struct world *world, int index)
{
    const struct bottle *bottle = &world->bottles[index];
    double other_speed = -1;
    for (int i = 0; i < world->body_count; i++) {
        if (may_meet(world, bottle->body, &world->bodies[i])) {
            other_speed = fmax(other_speed, vec2_length(world->bodies[i].now.velocity));
        }
    }
    if (other_speed < 0 || !body_is_movable(bottle->body)) {
        return 0;
    }
    struct totals totals = world_body_totals(world, index);
    return other_speed + sqrt(2 * (totals.kinetic + totals.elastic) / totals.mass);
}

/* A pressure solve is costly, so such water sets the pace itself. */
static bool solves_pressure(const struct world *world)
{
    bool solves = false;
    for (int i = 0; i < world->bottle_count; i++) {
        solves |= world->bottles[i].contents && world->bottles[i].contents->kind->project;
    }
    return solves;
}

/* Short enough to be accurate, and not only stable. */
static double automatic_step(const struct world *world)
{
    double step = solves_pressure(world) ? INFINITY : EVERYDAY_STEP;
    const struct planet_spec *planet = &world->spec.planet;
    if (planet->mass > 0 && world->spec.gravity == 0) {
        double cube = planet->radius * square(planet->radius);
        step = ORBIT_RADIANS_A_STEP * sqrt(cube / (planet->constant * planet->mass));
    }

    struct stiffness rigid = rigid_stiffness(world);
    /* That bound is for a bare shell. Water that is solved with it slows its decays. */
    double rate = solves_pressure(world) ? rigid.rate / 2 : rigid.rate;
    double fastest = fmax(sqrt(rigid.omega_squared), rate);
    if (fastest > 0) {
        step = fmin(step, RADIANS_A_STEP / fastest);
    }

    for (int i = 0; i < world->bottle_count; i++) {
        const struct contents *contents = world->bottles[i].contents;
        double stable = world->bottles[i].stable_step;
        step =
            fmin(step, contents && contents->kind->automatic_step
                           ? contents->kind->automatic_step(contents, stable, blow_speed(world, i))
                           : stable / 2);
    }
    return step;
}

static const char *contents_cause(const struct bottle *bottle)
{
    if (bottle->model == CONTENTS_BALLS) {
        return "small or inelastic balls need it (balls.radius, balls.restitution)";
    }
    if (bottle->model == CONTENTS_CHAIN) {
        return "the chain is stiff (chain.stiffness, chain.damping, chain.mass)";
    }
    return "the water is fine or fast (water.droplets)";
}

static const char *tiny_step_cause(const struct world *world)
{
    if (!is_auto(world->spec.dt)) {
        return "world.dt asks for it";
    }
    const struct bottle *stiffest = NULL;
    for (int i = 0; i < world->bottle_count; i++) {
        const struct bottle *bottle = &world->bottles[i];
        if (bottle->contents && (!stiffest || bottle->stable_step < stiffest->stable_step)) {
            stiffest = bottle;
        }
    }
    struct stiffness rigid = rigid_stiffness(world);
    double rigid_step = RADIANS_A_STEP / fmax(sqrt(rigid.omega_squared), rigid.rate);
    if (stiffest && stiffest->stable_step / 2 < rigid_step) {
        return contents_cause(stiffest);
    }
    return rigid_step < 2 * TINY_STEP ? "a spring, a drag or the pool is stiff for its body's mass"
                                      : "the planet is very dense";
}

bool step_size_is_tiny(const struct world *world, char *text, size_t size)
{
    /* A step that fills a short frame is no surprise. */
    if (world->clock.steps < 2 || world->clock.dt >= TINY_STEP) {
        return false;
    }
    snprintf(text, size, "the step is tiny, %.2g ms, so this is slow: %s", 1e3 * world->clock.dt,
             tiny_step_cause(world));
    return true;
}

enum status step_size_check(const struct world_spec *spec, struct error *error)
{
    /* The slack lets 0.01667 stand for a sixtieth. */
    if (spec->dt * spec->fps > 1.001) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "world.dt of %.4g s is longer than a frame of %.4g s: lower world.fps to %.4g "
                    "or less",
                    spec->dt, 1 / spec->fps, 1 / spec->dt);
    }
    return STATUS_OK;
}

double step_size_count(double fps, double longest)
{
    return fmax(1, ceil(1 / fps / longest - 1e-9));
}

enum status step_size_choose(struct world *world, struct error *error)
{
    for (int i = 0; i < world->bottle_count; i++) {
        struct bottle *bottle = &world->bottles[i];
        if (bottle->contents) {
            bottle->stable_step =
                bottle->contents->kind->begin_frame(bottle->contents, bottle->body);
        }
    }
    bool automatic = is_auto(world->spec.dt);
    double longest = automatic ? automatic_step(world) : world->spec.dt;
    double frame = 1 / world->spec.fps;
    double steps = step_size_count(world->spec.fps, longest) * fmax(world->spec.step_divisor, 1);
    if (!(steps <= MAX_STEPS_A_FRAME)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a step of %.3g s would take %.3g steps a frame, and the limit is %.0f: %s, "
                    "or raise world.fps",
                    longest, steps, MAX_STEPS_A_FRAME,
                    automatic ? "make the scene softer, heavier or slower" : "raise world.dt");
    }
    world->clock.steps = (int)steps;
    world->clock.dt = frame / steps;
    return STATUS_OK;
}
