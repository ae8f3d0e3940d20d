/* The water's inner loops work on eight numbers at once, and are compiled once for each
 * instruction set. Every path gives the same bits; only tests and benchmarks need to choose. */
#ifndef PHYSICS_WATER_LANES_PATH_H
#define PHYSICS_WATER_LANES_PATH_H

#include <stdbool.h>

enum lanes_path {
    LANES_FASTEST, /* of those that this machine has */
    LANES_PLAIN,
    LANES_SSE2,
    LANES_NEON,
    LANES_AVX2,
    LANES_PATH_COUNT,
};

bool lanes_path_available(enum lanes_path path);

/* "plain C", "SSE2", "NEON" or "AVX2"; for LANES_FASTEST, the one that it stands for. */
const char *lanes_path_name(enum lanes_path path);

#endif
