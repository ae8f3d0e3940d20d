#include "physics/bottle/energy_budget.h"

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
    const double *work = world->bottles[index].budget.work;
    struct totals totals = world_body_totals(world, index);
    return totals_energy(&totals) - work[WORK_BY_AIR] - work[WORK_BY_TABLE] - work[WORK_BY_OTHERS];
}

void energy_budget_note(struct world *world, int index)
{
    struct energy_budget *budget = &world->bottles[index].budget;
    if (budget->is_open) {
        budget->last_balance = balance(world, index);
    }
}

void energy_budget_credit(struct world *world, int index)
{
    struct energy_budget *budget = &world->bottles[index].budget;
    bool is_held = world->bodies[index].held;
    if (is_held || !budget->is_open) {
        *budget = (struct energy_budget){.is_open = !is_held};
    }
    double before = budget->last_balance;
    energy_budget_note(world, index);
    budget->given += budget->last_balance - before;
}

void energy_budget_begin_step(struct world *world, int index)
{
    struct bottle *bottle = &world->bottles[index];
    if (world->clock.step == 0) {
        bottle->budget.table_impulse = 0;
    }
    bottle->by_air.impulse = bottle->by_others.impulse = (struct twist){{0, 0}, 0};
}

/* An impulse times the mean velocity while it acts. */
static double work_of(struct twist impulse, const struct body *body)
{
    struct twist sum = twist_add_scaled(twist_of(&body->before), twist_of(&body->now), 1);
    return (vec2_dot(impulse.linear, sum.linear) + impulse.angular * sum.angular) / 2;
}

void energy_budget_end_step(struct world *world, int index)
{
    struct bottle *bottle = &world->bottles[index];
    if (!bottle->budget.is_open) {
        energy_budget_credit(world, index);
        return;
    }
    bottle->budget.work[WORK_BY_AIR] += work_of(bottle->by_air.impulse, bottle->body);
    bottle->budget.work[WORK_BY_OTHERS] += work_of(bottle->by_others.impulse, bottle->body);
    if (world->clock.step == 0) {
        energy_budget_note(world, index);
    }
}

struct losses energy_budget_losses(const struct world *world, int index)
{
    const struct energy_budget *budget = &world->bottles[index].budget;
    if (!budget->is_open) {
        return (struct losses){0};
    }
    return (struct losses){
        .air = 0 - budget->work[WORK_BY_AIR], /* so that no loss is -0 */
        .table = 0 - budget->work[WORK_BY_TABLE],
        .water = budget->given - balance(world, index),
    };
}
