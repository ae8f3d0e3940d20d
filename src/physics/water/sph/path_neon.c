/* The kernels for 64-bit ARM. */
#include "physics/water/sph/loops.h"

#if defined(__aarch64__)
#include "physics/water/sph/lanes/neon.h"

#include "physics/water/sph/loops/all.h"

const struct kernels *const KERNELS_NEON = &KERNELS;
#else
const struct kernels *const KERNELS_NEON = NULL;
#endif
