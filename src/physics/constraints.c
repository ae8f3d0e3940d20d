#include "physics/constraints.h"

#include "physics/contact/contacts.h"

/* The table pushes the shell into its contents, and they push it back into the table. */
static const int CONTACT_ROUNDS = 3;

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
    confine_contents(world, false);
    enum status status = contacts_solve(world->contacts, world, world->clock.dt, error);
    for (int round = 1; confine_contents(world, true) && round < CONTACT_ROUNDS; round++) {
        if (status == STATUS_OK) {
            status = contacts_solve_again(world->contacts, world, world->clock.dt, error);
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

enum status constraints_solve(struct world *world, struct error *error)
{
    for (int i = 0; i < world->bottle_count; i++) {
        project(&world->bottles[i], world->clock.dt);
    }
    enum status status = resolve_contacts(world, error);
    for (int i = 0; i < world->bottle_count; i++) {
        advect(&world->bottles[i], world->clock.dt);
    }
    return status;
}

void constraints_share_kick(struct bottle *bottle)
{
    if (bottle->contents && bottle->contents->kind->confine) {
        bottle->contents->kind->confine(bottle->contents, bottle->body, 0);
    }
    project(bottle, 0);
    advect(bottle, 0);
}
