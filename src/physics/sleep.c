/* A heap that has come to rest falls asleep, and costs next to nothing until a kick or a new
 * setting wakes it. Small scenes never sleep, so they keep their slowest motions. */
#include "physics/step.h"

static const int FEWEST_BODIES = 100;
static const double LOOK_INTERVAL = 1; /* s */

/* How far a body may move between two looks, in thicknesses or radians. A few smooth ones would
 * rattle in their pockets for ever. */
static const double QUIET = 0.01, RATTLING = 1;
static const double MOST_RATTLERS = 0.05; /* of all */

/* Only weight and contacts act, so what rests will stay at rest. */
static bool may_sleep(const struct world *world)
{
    const struct world_spec *spec = &world->spec;
    return world->body_count >= FEWEST_BODIES && spec->gravity > 0 && spec->table.speed == 0 &&
           world->bottle_count + world->spring_count + world->load_count + spec->pivot_count == 0 &&
           spec->pool.density == 0;
}

/* A smooth wheel may spin for ever, and moves nothing by that. */
static bool spins_freely(const struct body *body)
{
    return body->shape.kind == SHAPE_CIRCLE &&
           fabs(body->now.spin - body->last_look.spin) <= QUIET * fabs(body->now.spin);
}

static bool is_quiet(const struct world *world)
{
    int rattlers = 0;
    for (const struct body *body = world->bodies; body < world->bodies + world->body_count;
         body++) {
        const struct motion *now = &body->now, *then = &body->last_look;
        double shift =
            vec2_length(vec2_sub(now->position, then->position)) + fabs(now->z - then->z);
        double moved = shift / body->shape.thickness +
                       (spins_freely(body) ? 0 : fabs(now->angle - then->angle));
        if (moved > RATTLING) {
            return false;
        }
        rattlers += moved > QUIET;
    }
    return rattlers <= MOST_RATTLERS * world->body_count;
}

void sleep_if_quiet(struct world *world)
{
    if (!may_sleep(world) ||
        world->clock.frame % (long long)ceil(LOOK_INTERVAL * world->spec.fps) != 0) {
        return;
    }
    world->is_asleep = world->clock.time >= world->woke_at + LOOK_INTERVAL && is_quiet(world);
    for (struct body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (world->is_asleep) {
            body->now.velocity = (vec2){0, 0};
            body->now.spin = spins_freely(body) ? body->now.spin : 0;
        }
        body->last_look = body->now;
    }
}

void wake(struct world *world)
{
    world->is_asleep = false;
    world->woke_at = world->clock.time;
}

void sleep_step(struct world *world)
{
    for (struct body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (body->now.spin != 0) {
            body_set_angle(body, body->now.angle + body->now.spin * world->clock.dt);
        }
    }
}
