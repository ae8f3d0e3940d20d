/* How the water lies at the start, whichever solver moves it. */
#ifndef PHYSICS_WATER_START_H
#define PHYSICS_WATER_START_H

#include "physics/contents/contents.h"

/* Of the water, or of its column if it starts as one, m. */
double starting_depth(const struct contents_setup *setup);

/* Refuses a column that does not fit, too many droplets, and a path that this machine lacks. */
enum status start_check(const struct contents_setup *setup, struct error *error);

#endif
