/* What a case leaves behind: rows of a Markdown table on stdout, and numbers for its figure. */
#ifndef TESTS_VALIDATION_REPORT_H
#define TESTS_VALIDATION_REPORT_H

#include <stdbool.h>
#include <stdio.h>

#include "base/status.h"

struct report {
    const char *folder; /* for the figures' numbers; NULL to keep none */
    FILE *curve;
};

/* What docs/validation.md says of a row. Every row with a target declares one. */
enum row_claim {
    MUST_PASS,
    KNOWN_MISS,
};

/* "pass" and "miss" agree with the claim. "FAIL" and "STALE" do not, and fail `make validate`: a
 * known miss that now meets its target must become MUST_PASS, so that it is guarded. */
const char *row_result(enum row_claim claim, bool on_target);

/* `what` names a row, as printf would; the next call completes that row. */
void row_begin(const char *what, ...) PRINTF_LIKE(1, 2);

/* The error may be this share of the reference. */
void row_within_share(enum row_claim claim, double reference, double ours, double share);
/* The error may be this much. */
void row_within(enum row_claim claim, double reference, double ours, double tolerance);
/* `reference` may be NAN in these three. */
void row_at_most(enum row_claim claim, double reference, double ours, double limit);
void row_between(enum row_claim claim, double reference, double ours, double low, double high);
/* For comparison: there is no target. */
void row_shown(double reference, double ours);

/* Starts the file NAME.dat, or a new block of it, which gnuplot calls an index. */
void curve_open(struct report *report, const char *name);
void curve_break(struct report *report);
void curve_add(struct report *report, const char *format, ...) PRINTF_LIKE(2, 3);
void curve_close(struct report *report);

#endif
