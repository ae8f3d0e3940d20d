/* The kernels for any x86-64. */
#include "core/water/kernels.h"

#if defined(__SSE2__)
#include "core/water/lanes/sse2.h"

#include "core/water/kernels/all.h"

const struct kernels *const KERNELS_SSE2 = &KERNELS;
#else
const struct kernels *const KERNELS_SSE2 = NULL;
#endif
