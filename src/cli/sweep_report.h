/* What a person sees of a sweep's result, all on stderr. */
#ifndef CLI_SWEEP_REPORT_H
#define CLI_SWEEP_REPORT_H

#include "table/table.h"

/* Draws the rates of a whole, sorted sweep, and names its most forgiving throw. */
enum status report_map(const struct table *cells, struct error *error);

/* Says how many throws were unstable, if any were. */
void report_unstable(const struct table *cells);

#endif
