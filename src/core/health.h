/* The watch for a simulation that runs away. It keeps the books on energy: a world that has more
 * than it was ever given is being fed by its integrator. */
#ifndef CORE_HEALTH_H
#define CORE_HEALTH_H

#include "core/world.h"

/* Starts the books afresh, after anything that may rightly change the energy. */
void health_reset(struct world *world);

/* After each frame. Returns STATUS_UNSTABLE, with the cause and the remedy. */
enum status health_check(struct world *world, struct error *error);

#endif
