/* The kernels in plain C, for any machine. */
#include "physics/water/sph/lanes/plain.h"

#include "physics/water/sph/loops/all.h"

const struct kernels *const KERNELS_PLAIN = &KERNELS;
