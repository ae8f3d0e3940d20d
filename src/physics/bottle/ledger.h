/* Where a bottle's energy has gone since the release. What the air and the table take is measured,
 * as the work that they do. What the water takes is the remainder. docs/energy.md has the method.
 * Nothing here acts on the motion. */
#ifndef PHYSICS_BOTTLE_LEDGER_H
#define PHYSICS_BOTTLE_LEDGER_H

#include "physics/body/mobility.h"
#include "physics/move.h"

struct world;

/* Who does work on a bottle. Weight and buoyancy are not here: they have a potential energy. */
enum account {
    ACCOUNT_AIR,
    ACCOUNT_TABLE,
    ACCOUNT_OTHERS, /* springs, applied forces, a pool, and other bodies */
    ACCOUNT_COUNT,
};

struct ledger {
    bool is_open;               /* false in the hand */
    double work[ACCOUNT_COUNT]; /* done on the bottle, J */
    double given;               /* its energy at the release, and from kicks and new settings, J */
    double last_balance;        /* its energy less all that work, at the last ledger_note, J */
    double table_impulse;       /* along the table's normal, since the frame began, N s */
};

/* One account's smooth forces during a step. The integrator sums them as it sums the others. */
struct smooth_push {
    struct twist force, impulse;
    struct move_memory memory[FREEDOMS];
};

void smooth_push_move(struct smooth_push *push, struct move move);

/* `index` is a bottle's. */
void ledger_begin_step(struct world *world, int index);
void ledger_end_step(struct world *world, int index);

/* Any change of energy between these two counts as given, and not as lost. Each frame ends with a
 * note. The second also opens the ledger at the release, and empties it in the hand. */
void ledger_note(struct world *world, int index);
void ledger_credit(struct world *world, int index);

struct losses {
    double air, table, water; /* J */
};

struct losses ledger_losses(const struct world *world, int index);

#endif
