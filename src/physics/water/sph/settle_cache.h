/* Settling the water is the slow part of making a world, and does not depend on the throw. A cache
 * keeps the latest 32 MB of settled states for worlds with the same vessel, water and seed. It
 * never changes a result. One cache serves one thread. */
#ifndef PHYSICS_WATER_SPH_SETTLE_CACHE_H
#define PHYSICS_WATER_SPH_SETTLE_CACHE_H

struct settle_cache;

/* NULL if memory has run out. Worlds accept that, and settle their water afresh. */
struct settle_cache *settle_cache_create(void);
void settle_cache_destroy(struct settle_cache *cache);

#endif
