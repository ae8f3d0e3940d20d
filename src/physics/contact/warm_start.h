/* The impulses of lasting contacts and hinges, kept from one step as the first guess for the next
 * ("warm starting"). They are the only state that contacts have. */
#ifndef PHYSICS_CONTACT_WARM_START_H
#define PHYSICS_CONTACT_WARM_START_H

#include "physics/contact/constraint.h"

enum {
    ENTRIES_PER_BODY = 6
};

struct ledger_entry {
    int other; /* the other body */
    float impulses[MAX_ROWS];
};

/* A constraint is entered under its smaller body, which has room for few neighbours. One that
 * finds the page full is merely solved from nothing. */
struct ledger_page {
    int count;
    struct ledger_entry entries[ENTRIES_PER_BODY];
};

/* `ledger` has a page for each body. Sets the rows' impulses, if any were entered. */
void ledger_recall(const struct ledger_page *ledger, const struct path *paths,
                   struct constraint *constraint);

/* How much friction the contact could have had in this ledger's stage, and did not use. */
double ledger_spare_grip(const struct ledger_page *ledger, const struct path *paths,
                         const struct constraint *contact);

/* Replaces all entries. */
void ledger_enter(struct ledger_page *ledger, int body_count, const struct path *paths,
                  const struct constraint *constraints, int count);

#endif
