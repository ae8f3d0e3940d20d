/* The flip and its landing in closed form, to lay beside the simulation. */
#ifndef PHYSICS_BOTTLE_THEORY_H
#define PHYSICS_BOTTLE_THEORY_H

#include "physics/bottle/bottle.h"

/* The simplest theory of the flip: the water starts at the base of a slender cylinder, and spreads
 * evenly along it (Dekker et al., Am. J. Phys. 86, 733, 2018, as transcribed in the repository
 * Mardcelo/Water-Bottle-Flip).
 * Returns the spin afterwards over the spin before: the inverse ratio of the moments of inertia.
 * `f` is the fill, and `m` the mass of a full bottle's water over that of the shell. */
static inline double uniform_spread_spin_ratio(double f, double m)
{
    return (square(m * f * f) + 4 * m * f * f * f - 6 * m * f * f + 4 * m * f + 1) /
           square(1 + m * f);
}

/* Which landings a rigid bottle survives. It lands on its rim, neither slips nor bounces, and rocks
 * from rim to rim: Housner's block (1963). */
struct rocking_block {
    double radius;   /* of the rim, m */
    double height;   /* of the centre of mass, m */
    double gyration; /* inertia about that centre over mass, m^2 */
    double gravity;  /* m/s^2 */
};

/* Of a bottle with ice, or with nothing, in it. */
struct rocking_block rocking_block_of(const struct bottle *bottle, double gravity);

struct spin_range {
    double low, high; /* rad/s */
};

/* The spins at touchdown with which it ends upright. `lean` is anticlockwise, within a right angle
 * of upright, and `velocity` is the centre's. A block so squat that it stops dead on its base has
 * one infinite limit. */
struct spin_range rocking_safe_spins(const struct rocking_block *block, double lean, vec2 velocity);

#endif
