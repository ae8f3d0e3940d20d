/* What a person sees of a sweep's result, all on stderr. */
#ifndef CLI_SWEEP_REPORT_H
#define CLI_SWEEP_REPORT_H

#include "study/sweep/plan.h"
#include "table/table.h"

/* Draws the rates of a whole, sorted sweep, and names its most forgiving throw. */
enum status report_map(const struct table *cells, struct error *error);

/* Says in how many cells a search ended at the edge of its range, if any did. */
void report_range_ends(const struct table *cells, const struct sweep_axis *range);

/* Says how many throws were unstable, if any were. */
void report_unstable(const struct table *cells);

#endif
