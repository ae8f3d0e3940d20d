/* The loops in plain C, for any machine. */
#include "physics/water/sph/lanes/plain.h"

#include "physics/water/sph/loops/all.h"

const struct loops *const LOOPS_PLAIN = &LOOPS;
