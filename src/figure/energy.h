/* Where a run's energy went, as a stack whose top stays level. */
#ifndef FIGURE_ENERGY_H
#define FIGURE_ENERGY_H

#include "figure/figure.h"

/* Whether a run has the columns for it. */
bool energy_is_in(const struct table *run);

/* Plays a scenario, and fills an empty table with those columns. */
enum status energy_record(struct table *run, const struct scenario *scenario, struct error *error);

/* It changes the table, and points into it. Characters cannot show a stack, so `as_lines` gives one
 * plot of what the bottle has, and one of what it has lost. */
enum status figure_of_energy(struct figure *figure, struct figure_source *run,
                             const struct figure_request *request, bool as_lines,
                             struct error *error);

#endif
