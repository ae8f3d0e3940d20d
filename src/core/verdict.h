/* How a throw ends. The verdict comes from where the bottle comes to rest. */
#ifndef CORE_VERDICT_H
#define CORE_VERDICT_H

#include "core/world.h"

/* Moves the bottle's flight on, after each step. */
void verdict_update(const struct world *world, struct bottle *bottle);

/* The verdict that the bottle no longer has the energy to escape, though it may still be moving;
 * its present phase while the outcome is open. Ask between frames. */
enum phase verdict_foregone(const struct world *world, const struct bottle *bottle);

#endif
