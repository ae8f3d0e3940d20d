/* The loops for any x86-64. */
#include "physics/water/sph/loops.h"

#if defined(__SSE2__)
#include "physics/water/sph/lanes/sse2.h"

#include "physics/water/sph/loops/all.h"

const struct loops *const LOOPS_SSE2 = &LOOPS;
#else
const struct loops *const LOOPS_SSE2 = NULL;
#endif
