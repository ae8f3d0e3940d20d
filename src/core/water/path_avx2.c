/* The kernels for AVX2. Only this file is compiled with it (rules.mk), so the rest runs without. */
#include "core/water/kernels.h"

#if defined(__AVX2__)
#include "core/water/lanes/avx2.h"

#include "core/water/kernels/all.h"

const struct kernels *const KERNELS_AVX2 = &KERNELS;
#else
const struct kernels *const KERNELS_AVX2 = NULL;
#endif
