/* How a frame is cut into steps. */
#ifndef PHYSICS_STEP_SIZE_H
#define PHYSICS_STEP_SIZE_H

#include "physics/world.h"

#define MAX_STEPS_A_FRAME 1e5

/* The fewest equal steps in a frame that are no longer than `longest`. */
double step_size_count(double fps, double longest);

/* At the start of a frame: sets clock.steps and clock.dt. */
enum status step_size_choose(struct world *world, struct error *error);

/* Whether the step is so short that a run crawls. If so, `text` says that, and why. */
bool step_size_is_tiny(const struct world *world, char *text, size_t size);

/* Refuses a world.dt that is longer than a frame. */
enum status step_size_check(const struct world_spec *spec, struct error *error);

#endif
