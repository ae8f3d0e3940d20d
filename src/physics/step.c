/* The step: forces, integrate, constraints, health check. */
#include "physics/step.h"
#include "physics/throw/throw.h"

/* The table pushes the shell into its contents, and they push it back into the table. */
static const int CONTACT_ROUNDS = 3;
static const int TEAR_ROUNDS = 3;

/* Returns whether any contents knocked their shell. */
static bool confine_contents(struct world *world, bool only_if_touching)
{
    bool knocked = false;
    for (int i = 0; i < world->bottle_count; i++) {
        struct contents *contents = world->bottles[i].contents;
        struct body *shell = world->bottles[i].body;
        if (contents && contents->kind->confine && (shell->touching || !only_if_touching)) {
            knocked = contents->kind->confine(contents, shell, world->clock.dt) || knocked;
        }
    }
    return knocked;
}

/* The contents are moved last, so that none is ever seen outside. */
static enum status resolve_contacts(struct world *world, struct error *error)
{
    enum status status = contacts_solve(world, world->clock.dt, false, error);
    for (int round = 1; confine_contents(world, true) && round < CONTACT_ROUNDS; round++) {
        if (status == STATUS_OK) {
            status = contacts_solve(world, world->clock.dt, true, error);
        }
    }
    return status;
}

static void project(struct bottle *bottle, double dt)
{
    if (bottle->contents && bottle->contents->kind->project) {
        bottle->contents->kind->project(bottle->contents, bottle->body, dt);
    }
}

static void advect(struct bottle *bottle, double dt)
{
    if (bottle->contents && bottle->contents->kind->advect) {
        struct twist impulse = bottle->contents->kind->advect(bottle->contents, bottle->body);
        if (dt > 0) {
            bottle->contents_force = vec2_scale(impulse.linear, 1 / dt);
            bottle->contents_torque = impulse.angular / dt;
        }
    }
}

/* A blow on the base may tear the water from the wall, and then the shell meets the table without
 * it. Each round tears the cells that the last one left with too much suction. */
static void meet_table(const struct world *world, struct bottle *bottle)
{
    struct contents *contents = bottle->contents;
    struct motion unhindered = bottle->body->now;
    struct soft_base base;
    int round = 0;
    do {
        bottle->body->now = unhindered;
        project(bottle, world->clock.dt);
        base = soft_base_press(world, bottle);
    } while (++round < TEAR_ROUNDS && base.work != 0 && contents && contents->kind->tear &&
             contents->kind->tear(contents, bottle->body));
    soft_base_accept(world, bottle, base);
}

/* The integrator has moved everything as if nothing were in the way. Impulses correct that: the
 * water's pressure, and the contacts. */
static enum status constraints_solve(struct world *world, struct error *error)
{
    confine_contents(world, false);
    for (int i = 0; i < world->bottle_count; i++) {
        meet_table(world, &world->bottles[i]);
    }
    enum status status = resolve_contacts(world, error);
    for (int i = 0; i < world->bottle_count; i++) {
        advect(&world->bottles[i], world->clock.dt);
    }
    return status;
}

static void prepare_bodies(struct world *world)
{
    for (int i = 0; i < world->bottle_count; i++) {
        throw_steer(world, &world->bottles[i]);
        energy_budget_begin_step(world, i);
    }
    for (int i = 0; i < world->body_count; i++) {
        struct body *body = &world->bodies[i];
        assert(!body->mobility.is_coupled); /* added mass lasts only from project to advect */
        body->before = body->now;
        body->contact_impulse = (vec2){0, 0};
        body->was_propped = body->is_propped;
        body->touching = body->is_propped = false;
    }
}

/* Time comes from counting, so it gathers no rounding. */
static void tick(struct clock *clock, double fps)
{
    if (++clock->step == clock->steps) {
        clock->step = 0;
        clock->frame++;
    }
    clock->time = ((double)clock->frame + (double)clock->step / clock->steps) / fps;
}

static void follow_throws(struct world *world)
{
    for (int i = 0; i < world->bottle_count; i++) {
        struct bottle *bottle = &world->bottles[i];
        bool was_swinging = bottle->flight.swinging;
        verdict_update(world, bottle);
        throw_end_swing(world, bottle);
        if (was_swinging && !bottle->flight.swinging) {
            health_reset(world);
        }
        energy_budget_end_step(world, i);
    }
}

enum status world_step(struct world *world, struct error *error)
{
    if (world->is_asleep) {
        sleep_step(world);
        tick(&world->clock, world->spec.fps);
        return STATUS_OK;
    }
    if (world->clock.step == 0) {
        TRY(step_size_choose(world, error));
        world_save(world, world->last_good);
    }

    assert(world->clock.dt > 0 && world->clock.step < world->clock.steps);
    prepare_bodies(world);
    integrate(world, world->clock.dt);
    enum status status = constraints_solve(world, error);
    tick(&world->clock, world->spec.fps);
    follow_throws(world);

    if (status != STATUS_OK) {
        world_restore(world, world->last_good);
        return status;
    }
    if (world->clock.step == 0) {
        TRY(health_check(world, error));
        sleep_if_quiet(world);
    }
    return STATUS_OK;
}

enum status world_advance_frame(struct world *world, struct error *error)
{
    do {
        TRY(world_step(world, error));
    } while (world->clock.step != 0);
    return STATUS_OK;
}

/* A kick is a step that takes no time. What the shell's walls hold takes its share. */
static void share_kick(struct bottle *bottle)
{
    if (bottle->contents && bottle->contents->kind->confine) {
        bottle->contents->kind->confine(bottle->contents, bottle->body, 0);
    }
    project(bottle, 0);
    advect(bottle, 0);
}

/* A held bottle cannot move, so what it holds takes the impulse. It is given as a field so strong
 * and so brief that no other force counts. */
static void jolt_contents(struct bottle *bottle, vec2 impulse)
{
    static const double INSTANT = 1e-12; /* s */
    struct contents *contents = bottle->contents;
    contents->kind->accelerate(contents, bottle->body,
                               vec2_scale(impulse, 1 / (contents->mass * INSTANT)));
    contents->kind->move(contents, (struct move){MOVE_KICK, INSTANT});
}

void world_kick(struct world *world, int index, vec2 impulse, vec2 point, double angular_impulse)
{
    struct body *body = &world->bodies[index];
    wake(world);
    if (index < world->bottle_count) {
        energy_budget_note(world, index);
    }
    body_add_impulse(body, impulse, point);
    body->now.spin += angular_impulse * body->inverse_inertia;
    body->kicked = true;

    if (index < world->bottle_count) {
        if (world->bottles[index].spec->held && world->bottles[index].contents) {
            jolt_contents(&world->bottles[index], impulse);
        }
        share_kick(&world->bottles[index]);
        energy_budget_credit(world, index);
    }
    int plain = index - world->bottle_count;
    if (plain >= 0 && plain < world->spec.body_count) {
        body_retune(body, &world->spec.bodies[plain]);
    }
    health_reset(world);
}
