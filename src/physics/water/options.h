/* How the water is computed. None of this changes a result. */
#ifndef PHYSICS_WATER_OPTIONS_H
#define PHYSICS_WATER_OPTIONS_H

#include "physics/water/lanes_path.h"

struct world_options {
    int threads;                /* 0 means 1 */
    enum lanes_path path;       /* the instruction set */
    struct settle_cache *cache; /* settled water to share between worlds; may be NULL */
};

#endif
