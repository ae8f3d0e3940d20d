#include "physics/bottle/ledger.h"

#include "physics/world.h"

void smooth_push_move(struct smooth_push *push, struct move move)
{
    double unused = 0; /* an impulse is to a force what a velocity is to an acceleration */
    struct twist *impulse = &push->impulse;
    move_coordinate(move, &unused, &impulse->linear.x, push->force.linear.x, &push->memory[0]);
    move_coordinate(move, &unused, &impulse->linear.y, push->force.linear.y, &push->memory[1]);
    move_coordinate(move, &unused, &impulse->angular, push->force.angular, &push->memory[2]);
}

/* It would never change, if the water took nothing. */
static double balance(const struct world *world, int index)
{
    const double *work = world->bottles[index].ledger.work;
    struct totals totals = world_body_totals(world, index);
    return totals_energy(&totals) - work[ACCOUNT_AIR] - work[ACCOUNT_TABLE] - work[ACCOUNT_OTHERS];
}

void ledger_note(struct world *world, int index)
{
    struct ledger *ledger = &world->bottles[index].ledger;
    if (ledger->is_open) {
        ledger->last_balance = balance(world, index);
    }
}

void ledger_credit(struct world *world, int index)
{
    struct ledger *ledger = &world->bottles[index].ledger;
    bool is_held = world->bodies[index].held;
    if (is_held || !ledger->is_open) {
        *ledger = (struct ledger){.is_open = !is_held};
    }
    double before = ledger->last_balance;
    ledger_note(world, index);
    ledger->given += ledger->last_balance - before;
}

void ledger_begin_step(struct world *world, int index)
{
    struct bottle *bottle = &world->bottles[index];
    if (world->clock.step == 0) {
        bottle->ledger.table_impulse = 0;
    }
    bottle->by_air.impulse = bottle->by_others.impulse = (struct twist){{0, 0}, 0};
}

/* An impulse times the mean velocity while it acts. */
static double work_of(struct twist impulse, const struct body *body)
{
    struct twist sum = twist_add_scaled(twist_of(&body->before), twist_of(&body->now), 1);
    return (vec2_dot(impulse.linear, sum.linear) + impulse.angular * sum.angular) / 2;
}

void ledger_end_step(struct world *world, int index)
{
    struct bottle *bottle = &world->bottles[index];
    if (!bottle->ledger.is_open) {
        ledger_credit(world, index);
        return;
    }
    bottle->ledger.work[ACCOUNT_AIR] += work_of(bottle->by_air.impulse, bottle->body);
    bottle->ledger.work[ACCOUNT_OTHERS] += work_of(bottle->by_others.impulse, bottle->body);
    if (world->clock.step == 0) {
        ledger_note(world, index);
    }
}

struct losses ledger_losses(const struct world *world, int index)
{
    const struct ledger *ledger = &world->bottles[index].ledger;
    if (!ledger->is_open) {
        return (struct losses){0};
    }
    return (struct losses){
        .air = 0 - ledger->work[ACCOUNT_AIR], /* so that no loss is -0 */
        .table = 0 - ledger->work[ACCOUNT_TABLE],
        .water = ledger->given - balance(world, index),
    };
}
