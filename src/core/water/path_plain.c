/* The kernels in plain C, for any machine. */
#include "core/water/lanes/plain.h"

#include "core/water/kernels/all.h"

const struct kernels *const KERNELS_PLAIN = &KERNELS;
