/* Clock times as seconds: "0:00:01:04", "01:02.5", "2024-05-12T14:03:22.120Z", "2:03:22 PM". */
#ifndef TABLE_IMPORT_CLOCK_TIMES_H
#define TABLE_IMPORT_CLOCK_TIMES_H

#include <stdbool.h>
#include <stddef.h>

/* What a column's cells have shown so far. Start with `{0}`. */
struct clock_column {
    size_t count;
    double origin, last; /* s after the last midnight */
    char date[24];       /* as the last cell wrote it */
    bool skips_days;     /* so its times cannot be used: dates are never worked out */
};

/* The next cell of the column in seconds, or NAN if it is no clock time. A time of day counts from
 * the column's first; a time in a video, which starts within the first hour, counts from zero. */
double clock_read(struct clock_column *column, const char *text);

#endif
