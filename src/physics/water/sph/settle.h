/* Water at rest in the upright vessel: the state that every scene starts from. */
#ifndef PHYSICS_WATER_SPH_SETTLE_H
#define PHYSICS_WATER_SPH_SETTLE_H

#include "physics/water/sph/fluid.h"

/* Everything that the settled state depends on. */
struct settle_key {
    struct vessel vessel; /* for a column of water, just the box that it fills */
    double volume, gravity, sound;
    int count, seed;
};

/* Leaves the droplets' positions in the vessel's frame, and their velocities zero. */
void settle(struct fluid *fluid);

/* These move the droplets' positions and kernel_scale. With a NULL cache, nothing is found or kept.
 */
bool settle_cache_fetch(struct settle_cache *cache, const struct settle_key *key,
                        struct fluid *fluid);
void settle_cache_keep(struct settle_cache *cache, const struct settle_key *key,
                       const struct fluid *fluid);

#endif
