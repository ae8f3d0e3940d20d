/* The kernels for any x86-64. */
#include "physics/water/sph/loops.h"

#if defined(__SSE2__)
#include "physics/water/sph/lanes/sse2.h"

#include "physics/water/sph/loops/all.h"

const struct kernels *const KERNELS_SSE2 = &KERNELS;
#else
const struct kernels *const KERNELS_SSE2 = NULL;
#endif
