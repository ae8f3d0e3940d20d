/* Common bottles. A preset is no more than its sizes, so a bottle has one only while they match. */
#ifndef SCENARIO_PARAMETERS_PRESETS_H
#define SCENARIO_PARAMETERS_PRESETS_H

#include "physics/spec.h"

/* The last is "custom", which sets nothing. Ends with NULL. */
extern const char *const PRESET_NAMES[];

void preset_apply(struct bottle_spec *bottle, int preset);
int preset_of(const struct bottle_spec *bottle);

/* Whether the bottle has a preset, and it gives the value of this key of [bottle]. */
bool preset_gives(const struct bottle_spec *bottle, const char *key);

#endif
