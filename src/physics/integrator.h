/* The four integrators, each written once for everything that moves. */
#ifndef PHYSICS_INTEGRATOR_H
#define PHYSICS_INTEGRATOR_H

#include "physics/spec.h"

struct world;

/* Takes every body and particle from clock.time to clock.time + h, as if nothing could collide. */
void integrate(struct world *world, double h);

/* The longest stable step on a damped oscillator, x'' = -w^2 x - d x'. `frequency` is w (rad/s) and
 * `damping` is d (1/s). The step also serves any slower oscillator with the same damping. INFINITY
 * if both are zero. */
double stable_step(enum integrator integrator, double frequency, double damping);

#endif
