/* Many random bodies, for property tests and benchmarks. */
#ifndef TESTS_SUPPORT_CROWD_H
#define TESTS_SUPPORT_CROWD_H

#include "base/random.h"
#include "physics/spec.h"

/* Circles, boxes and polygons up to 0.1 m across, on a square grid from the origin up and to the
 * right, with random masses, surfaces and spins. They overlap if `spacing` is less than 0.1.
 * Returns the side of the grid. */
double add_crowd(struct world_spec *spec, struct random *random, int count, double spacing,
                 double speed);

/* Four fixed walls, 1 mm thin, around the square from the origin to (side, side). */
void add_pen(struct world_spec *spec, double side);

#endif
