#include "physics/stability.h"

/* RK4 is stable wherever the step times each eigenvalue lies in the left half of this circle. */
static const double RK4_RADIUS = 2.6;

/* No step makes explicit Euler stable without damping. This one, in radians, keeps its gain of
 * energy to 1 % a radian. */
static const double EULER_SHORTEST = 0.01;

double stable_step(enum integrator integrator, double frequency, double damping)
{
    if (frequency == 0 && damping == 0) {
        return INFINITY;
    }
    switch (integrator) {
    case INTEGRATOR_RK4:
        return RK4_RADIUS / fmax(frequency, damping);
    case INTEGRATOR_EULER:
        if (square(damping) >= 2 * square(frequency)) {
            return 2 / damping;
        }
        return fmax(damping / frequency, EULER_SHORTEST) / frequency;
    default: /* the root of (w h)^2 + 2 d h = 4 */
        return 4 / (damping + sqrt(square(damping) + 4 * square(frequency)));
    }
}
