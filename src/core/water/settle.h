/* Water at rest in the upright vessel: the state that every scene starts from. */
#ifndef CORE_WATER_SETTLE_H
#define CORE_WATER_SETTLE_H

#include "core/water/fluid.h"

/* Everything that the settled state depends on. */
struct settle_key {
    struct vessel vessel; /* for a column of water, just the box that it fills */
    double volume, gravity, sound;
    int count, seed;
};

/* Leaves the droplets' positions in the vessel's frame, and their velocities zero. */
void settle(struct fluid *fluid);

/* With a NULL cache, nothing is found and nothing kept. */
bool settle_cache_fetch(struct settle_cache *cache, const struct settle_key *key,
                        struct field3 position);
void settle_cache_keep(struct settle_cache *cache, const struct settle_key *key,
                       struct field3 position);

#endif
