/* The watch for a simulation that runs away. It keeps the books on energy: a world that has more
 * than it was ever given is being fed by its integrator. */
#ifndef PHYSICS_HEALTH_H
#define PHYSICS_HEALTH_H

#include "physics/world.h"

/* Starts the books afresh, after anything that may rightly change the energy. */
void health_reset(struct world *world);

/* After each frame. A world that has run away is taken back to the frame's start, and the result is
 * STATUS_UNSTABLE, with the cause and the remedy. */
enum status health_check(struct world *world, struct error *error);

#endif
