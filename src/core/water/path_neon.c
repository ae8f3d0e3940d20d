/* The kernels for 64-bit ARM. */
#include "core/water/kernels.h"

#if defined(__aarch64__)
#include "core/water/lanes/neon.h"

#include "core/water/kernels/all.h"

const struct kernels *const KERNELS_NEON = &KERNELS;
#else
const struct kernels *const KERNELS_NEON = NULL;
#endif
