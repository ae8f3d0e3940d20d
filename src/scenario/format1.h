/* A scenario in format 1 must give the bytes that release 1.0 gave. So a parameter that came later
 * has 1.0's value in it (FORMAT_1 in parameters/table.c), and so has a built-in scene's setting
 * that has changed since. */
#ifndef SCENARIO_FORMAT1_H
#define SCENARIO_FORMAT1_H

#include "scenario/parameters/parameters.h"

/* Gives a scenario those values. `base` is the built-in scene that it started from, or empty. */
enum status format1_restore(struct scenario *scenario, const char *base, struct error *error);

/* Whether a file in the scenario's format says this without a word, as release 1.0's did. */
bool format1_implies(const struct scenario *scenario, struct parameter parameter);

/* Whether its format is why some bottle has release 1.0's water. */
bool format1_has_old_water(const struct scenario *scenario);

#endif
