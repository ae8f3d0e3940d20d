/* The four integrators, each written once for everything that moves. */
#ifndef CORE_INTEGRATOR_H
#define CORE_INTEGRATOR_H

#include "core/world.h"

/* Takes every body and particle from clock.time to clock.time + h, as if nothing could collide. */
void integrate(struct world *world, double h);

#endif
