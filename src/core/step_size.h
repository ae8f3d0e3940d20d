/* How a frame is cut into steps. */
#ifndef CORE_STEP_SIZE_H
#define CORE_STEP_SIZE_H

#include "core/world.h"

#define MAX_STEPS_A_FRAME 1e5

/* At the start of a frame: sets clock.steps and clock.dt. */
enum status step_size_choose(struct world *world, struct error *error);

/* Refuses a world.dt that is longer than a frame. */
enum status step_size_check(const struct world_spec *spec, struct error *error);

#endif
