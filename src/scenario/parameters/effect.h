/* Whether a parameter can change anything, as the rest of the scenario stands. */
#ifndef SCENARIO_PARAMETERS_EFFECT_H
#define SCENARIO_PARAMETERS_EFFECT_H

#include "scenario/parameters/parameters.h"

/* Stricter than parameter_applies, which looks only at the parameter's own part. */
bool parameter_has_effect(const struct scenario *scenario, struct parameter parameter);

/* For one that has none: finds a parameter whose change would give it an effect, which may be that
 * parameter itself. False if no single one would. */
bool parameter_find_blocker(const struct scenario *scenario, struct parameter parameter,
                            struct parameter *blocker);

/* Adds why it has none, as in "while bottle.shape is profile". */
void parameter_explain_no_effect(const struct scenario *scenario, struct parameter parameter,
                                 struct buffer *text);

#endif
