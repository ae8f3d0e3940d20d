/* What a person sees of a sweep, all on stderr: its progress, and then its result. */
#ifndef CLI_SWEEP_REPORT_H
#define CLI_SWEEP_REPORT_H

#include <stdbool.h>

#include "study/sweep/sheet.h"

struct bar {
    bool shown; /* only on a terminal */
    int total, done;
    int done_before; /* by an earlier run, which says nothing of this one's pace */
    double started, drawn;
    int length; /* of the line that is on the screen */
};

struct bar bar_start(int total_throws, int done_before);
void bar_count(struct bar *progress);
void bar_erase(struct bar *progress);

/* Draws the rates of a whole, sorted sweep, and names its most forgiving throw. */
enum status report_map(const struct sheet *cells, struct error *error);

/* Says how many throws were unstable, if any were. */
void report_unstable(const struct sheet *cells);

#endif
