/* The impulses of lasting contacts and hinges, kept from one step as the first guess for the next
 * ("warm starting"). They are the only state that contacts have. */
#ifndef PHYSICS_CONTACT_WARM_START_H
#define PHYSICS_CONTACT_WARM_START_H

#include "physics/contact/constraint.h"

enum {
    ENTRIES_PER_BODY = 6
};

struct warm_start_entry {
    int other; /* the other body */
    float impulses[MAX_ROWS];
};

/* A constraint is entered under its smaller body, which has room for few neighbours. One that
 * finds the page full is merely solved from nothing. */
struct warm_start_slot {
    int count;
    struct warm_start_entry entries[ENTRIES_PER_BODY];
};

/* `warm_start` has a slot for each body. Sets the rows' impulses, if any were entered. */
void warm_start_recall(const struct warm_start_slot *warm_start, const struct path *paths,
                       struct constraint *constraint);

/* How much friction the contact could have had in this warm start's stage, and did not use. */
double warm_start_spare_grip(const struct warm_start_slot *warm_start, const struct path *paths,
                             const struct constraint *contact);

/* Replaces all entries. */
void warm_start_store(struct warm_start_slot *warm_start, int body_count, const struct path *paths,
                      const struct constraint *constraints, int count);

#endif
