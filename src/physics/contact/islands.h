/* Solves many constraints at once. Bodies that lean on each other form an island, whose
 * constraints are relaxed in turn until they agree (projected Gauss-Seidel iteration). */
#ifndef PHYSICS_CONTACT_ISLANDS_H
#define PHYSICS_CONTACT_ISLANDS_H

#include "physics/contact/constraint.h"
#include "physics/world.h"

struct islands {
    struct constraint *constraints; /* the caller fills these, and their count */
    int count;

    struct twist *changes; /* for each body */
    int *leader;           /* for each body: another of its island, or itself */
    int *first;            /* for each leader: its island's first constraint, or -1 */
    int *next;             /* for each constraint */
    int body_count;
};

void islands_init(struct islands *islands, struct world *world, int capacity);

/* Each row's `impulse` is the first guess. Gives the bodies the impulses, with `left` of the step
 * to go, and never any kinetic energy, even where the iteration has not converged. */
void islands_push(struct islands *islands, struct path *paths, double left);

/* For rows whose `speed` is a distance: moves the bodies. */
void islands_displace(struct islands *islands, struct path *paths);

#endif
