/* The simplest theory of the flip: the water starts at the base of a slender cylinder, and spreads
 * evenly along it (Dekker et al., Am. J. Phys. 86, 733, 2018, as transcribed in the repository
 * Mardcelo/Water-Bottle-Flip). */
#ifndef PHYSICS_BOTTLE_UNIFORM_SPREAD_H
#define PHYSICS_BOTTLE_UNIFORM_SPREAD_H

#include "base/maths.h"

/* The spin afterwards over the spin before: the inverse ratio of the moments of inertia. `f` is the
 * fill, and `m` the mass of a full bottle's water over that of the shell. */
static inline double uniform_spread_spin_ratio(double f, double m)
{
    return (square(m * f * f) + 4 * m * f * f * f - 6 * m * f * f + 4 * m * f + 1) /
           square(1 + m * f);
}

#endif
