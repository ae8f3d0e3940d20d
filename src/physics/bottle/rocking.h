/* Which landings a rigid bottle survives, in closed form. It lands on its rim, neither slips nor
 * bounces, and rocks from rim to rim: Housner's block (1963). docs/energy.md derives it. */
#ifndef PHYSICS_BOTTLE_ROCKING_H
#define PHYSICS_BOTTLE_ROCKING_H

#include "physics/bottle/bottle.h"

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
