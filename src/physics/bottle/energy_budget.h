/* Where a bottle's energy has gone since the release. What the air and the table take is measured,
 * as the work that they do. What the water takes is the remainder. docs/physics.md has the method.
 * Nothing here acts on the motion. */
#ifndef PHYSICS_BOTTLE_ENERGY_BUDGET_H
#define PHYSICS_BOTTLE_ENERGY_BUDGET_H

#include "physics/body/body.h"
#include "physics/move.h"

struct world;

/* Who does work on a bottle. Weight and buoyancy are not here: they have a potential energy. */
enum work_source {
    WORK_BY_AIR,
    WORK_BY_TABLE,
    WORK_BY_OTHERS, /* springs, applied forces, a pool, and other bodies */
    WORK_SOURCE_COUNT,
};

struct energy_budget {
    bool is_open;                   /* false in the hand */
    double work[WORK_SOURCE_COUNT]; /* done on the bottle, J */
    double given;         /* its energy at the release, and from kicks and new settings, J */
    double last_balance;  /* its energy less all that work, at the last energy_budget_note, J */
    double table_impulse; /* along the table's normal, since the frame began, N s */
};

/* One source's smooth forces during a step. The integrator sums them as it sums the others. */
struct smooth_push {
    struct twist force, impulse;
    struct move_memory memory[FREEDOMS];
};

void smooth_push_move(struct smooth_push *push, struct move move);

/* `index` is a bottle's. */
void energy_budget_begin_step(struct world *world, int index);
void energy_budget_end_step(struct world *world, int index);

/* Any change of energy between these two counts as given, and not as lost. Each frame ends with a
 * note. The second also opens the energy budget at the release, and empties it in the hand. */
void energy_budget_note(struct world *world, int index);
void energy_budget_credit(struct world *world, int index);

struct losses {
    double air, table, water; /* J */
};

struct losses energy_budget_losses(const struct world *world, int index);

#endif
