/* The loops for AVX2. Only this file is compiled with it (rules.mk), so the rest runs without. */
#include "physics/water/sph/loops.h"

#if defined(__AVX2__)
#include "physics/water/sph/lanes/avx2.h"

#include "physics/water/sph/loops/all.h"

const struct loops *const LOOPS_AVX2 = &LOOPS;
#else
const struct loops *const LOOPS_AVX2 = NULL;
#endif
