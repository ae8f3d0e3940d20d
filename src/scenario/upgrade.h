/* Files in formats 1 and 2 become format 3 as they are read. All that knows of them is here.
 * A `format` of 0 means that the file names none, and may be of any age. */
#ifndef SCENARIO_UPGRADE_H
#define SCENARIO_UPGRADE_H

#include "scenario/parameters/parameters.h"

/* Whether a file in this format may hold this name, though it is no parameter any more. */
bool upgrade_retires(const struct scenario *scenario, int format, const char *name);

/* Before the file's values: gives its built-in `base` the shape that it had in that format. */
void upgrade_base(struct scenario *scenario, int format, const char *base);

/* A value's text as format 3 has it: with its unit, where a bare number is now refused. */
const char *upgrade_value(struct scenario *scenario, int format, const struct key *key,
                          const char *text, char copy[QUANTITY_SIZE]);

/* After them. `retired` has the file's settings of such names, and its timeline may have more. */
enum status upgrade_scenario(struct scenario *scenario, int format,
                             const struct action_list *retired, struct error *error);

#endif
