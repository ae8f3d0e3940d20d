/* The loops for 64-bit ARM. */
#include "physics/water/sph/loops.h"

#if defined(__aarch64__)
#include "physics/water/sph/lanes/neon.h"

#include "physics/water/sph/loops/all.h"

const struct loops *const LOOPS_NEON = &LOOPS;
#else
const struct loops *const LOOPS_NEON = NULL;
#endif
