/* The step: forces, integrate, constraints, health check. */
#include "physics/bottle/verdict.h"
#include "physics/constraints.h"
#include "physics/health.h"
#include "physics/integrator.h"
#include "physics/step_size.h"
#include "physics/throw/throw.h"

static void prepare_bodies(struct world *world)
{
    for (int i = 0; i < world->bottle_count; i++) {
        throw_steer(world, &world->bottles[i]);
        energy_budget_begin_step(world, i);
    }
    for (int i = 0; i < world->body_count; i++) {
        struct body *body = &world->bodies[i];
        body->before = body->now;
        body->contact_impulse = (vec2){0, 0};
        body->touching = false;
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
    if (world->clock.step == 0) {
        TRY(step_size_choose(world, error));
        world_save(world, world->last_good);
    }

    prepare_bodies(world);
    integrate(world, world->clock.dt);
    enum status status = constraints_solve(world, error);
    tick(&world->clock, world->spec.fps);
    follow_throws(world);

    if (status != STATUS_OK) {
        world_restore(world, world->last_good);
        return status;
    }
    return world->clock.step == 0 ? health_check(world, error) : STATUS_OK;
}

enum status world_advance_frame(struct world *world, struct error *error)
{
    do {
        TRY(world_step(world, error));
    } while (world->clock.step != 0);
    return STATUS_OK;
}
