/* How a throw ends. The verdict comes from where the bottle comes to rest. */
#ifndef PHYSICS_BOTTLE_VERDICT_H
#define PHYSICS_BOTTLE_VERDICT_H

#include "physics/world.h"

/* Moves the bottle's flight on, after each step. */
void verdict_update(const struct world *world, struct bottle *bottle);

/* The verdict that the bottle no longer has the energy to escape, though it may still be moving;
 * its present phase while the outcome is open. Ask between frames. */
enum phase verdict_if_certain(const struct world *world, const struct bottle *bottle);

#endif
