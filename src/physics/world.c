/* Reaching into a running world: changing its parameters, and kicking its bodies. */
#include "physics/world.h"

#include <string.h>

#include "physics/constraints.h"
#include "physics/health.h"
#include "physics/step_size.h"
#include "physics/throw/throw.h"

int world_find_body(const struct world *world, const char *name)
{
    for (int i = 0; i < world->body_count; i++) {
        if (strcmp(world->bodies[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static void retune_body(struct body *body, const struct body_spec *spec)
{
    body_set_surface(body, spec->surface);
    body->weightless =
        spec->gravity == GRAVITY_OFF || (spec->gravity == GRAVITY_AFTER_KICK && !body->kicked);
}

enum status world_retune(struct world *world, struct error *error)
{
    const struct world_spec *spec = &world->spec;
    TRY(step_size_check(spec, error));
    for (int i = 0; i < world->bottle_count; i++) {
        body_set_surface(&world->bodies[i], spec->bottles[i].surface);
        throw_retune(world, &world->bottles[i]);
        energy_budget_credit(world, i);
    }
    for (int i = 0; i < spec->body_count; i++) {
        retune_body(&world->bodies[world->bottle_count + i], &spec->bodies[i]);
    }
    if (world->table) {
        body_set_surface(world->table, spec->table.surface);
        world->table->now.velocity =
            vec2_rotate((vec2){spec->table.speed, 0}, world->table->now.rotation);
    }
    health_reset(world);
    return world->clock.step == 0 ? step_size_choose(world, error) : STATUS_OK;
}

void world_kick(struct world *world, int index, vec2 impulse, vec2 point, double angular_impulse)
{
    struct body *body = &world->bodies[index];
    if (index < world->bottle_count) {
        energy_budget_note(world, index);
    }
    body_add_impulse(body, impulse, point);
    body->now.spin += angular_impulse * body->inverse_inertia;
    body->kicked = true;

    if (index < world->bottle_count) {
        constraints_share_kick(&world->bottles[index]);
        energy_budget_credit(world, index);
    }
    int plain = index - world->bottle_count;
    if (plain >= 0 && plain < world->spec.body_count) {
        retune_body(body, &world->spec.bodies[plain]);
    }
    health_reset(world);
}
