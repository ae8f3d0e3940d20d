/* The four integrators, each written once for everything that moves. */
#ifndef PHYSICS_INTEGRATOR_H
#define PHYSICS_INTEGRATOR_H

#include "physics/world.h"

/* Takes every body and particle from clock.time to clock.time + h, as if nothing could collide. */
void integrate(struct world *world, double h);

#endif
