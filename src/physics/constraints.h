/* The stage of the step that acts by impulses: the water's pressure, and the contacts. */
#ifndef PHYSICS_CONSTRAINTS_H
#define PHYSICS_CONSTRAINTS_H

#include "physics/world.h"

/* The integrator has moved everything as if nothing were in the way. This mends the result. */
enum status constraints_solve(struct world *world, struct error *error);

/* The shell has just been kicked: what its walls hold takes its share. */
void constraints_share_kick(struct bottle *bottle);

#endif
