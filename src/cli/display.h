/* Results for a person at a terminal: figures on stdout, and reports of sweeps on stderr. */
#ifndef CLI_DISPLAY_H
#define CLI_DISPLAY_H

#include "figure/figure.h"
#include "study/sweep/plan.h"
#include "table/table.h"

/* As large as the terminal, in fine glyphs if it takes UTF-8 and `ascii` is false. */
enum status plot_to_terminal(const struct figure *figure, bool ascii, struct error *error);

/* As many poses as a stroboscopic picture has room for there. */
int plot_terminal_poses(void);

/* Prints the figure at this size, with one more row if it has a title. */
enum status plot_print(const struct figure *figure, int columns, int rows, enum glyphs glyphs,
                       FILE *stream, struct error *error);

/* Draws the rates of a whole, sorted sweep, and names its most forgiving throw. */
enum status report_map(const struct table *cells, struct error *error);

/* Says in how many cells a search ended at the edge of its range, if any did. */
void report_range_ends(const struct table *cells, const struct sweep_axis *range);

/* Says how many throws were unstable, if any were. */
void report_unstable(const struct table *cells);

#endif
