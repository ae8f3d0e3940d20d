/* How long a step each integrator can take on a damped oscillator, x'' = -w^2 x - d x'. */
#ifndef PHYSICS_STABILITY_H
#define PHYSICS_STABILITY_H

#include "physics/spec.h"

/* `frequency` is w (rad/s) and `damping` is d (1/s). The step also serves any slower oscillator
 * with the same damping. INFINITY if both are zero. */
double stable_step(enum integrator integrator, double frequency, double damping);

#endif
