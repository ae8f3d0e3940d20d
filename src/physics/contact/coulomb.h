/* The laws of one contact, solved exactly for its impulses:
 *   - a normal impulse only pushes, and only where the surfaces would otherwise close;
 *   - friction stops the sliding if it can within `friction` times the normal impulses, and
 *     otherwise opposes it with just that much. */
#ifndef PHYSICS_CONTACT_COULOMB_H
#define PHYSICS_CONTACT_COULOMB_H

#include "physics/contact/constraint.h"

/* `speeds` are the rows' with no impulse at all. False if rounding hides the answer, as it may
 * for a body on a pivot, whose rows all say the same thing. */
bool coulomb_solve(const struct constraint *contact, const double speeds[MAX_ROWS],
                   double impulses[MAX_ROWS]);

#endif
