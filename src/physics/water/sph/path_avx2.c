/* The kernels for AVX2. Only this file is compiled with it (rules.mk), so the rest runs without. */
#include "physics/water/sph/loops.h"

#if defined(__AVX2__)
#include "physics/water/sph/lanes/avx2.h"

#include "physics/water/sph/loops/all.h"

const struct kernels *const KERNELS_AVX2 = &KERNELS;
#else
const struct kernels *const KERNELS_AVX2 = NULL;
#endif
