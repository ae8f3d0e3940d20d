/* A table's text as numbers under headings, before anything is made of their meaning. */
#ifndef TABLE_IMPORT_RAW_TABLE_H
#define TABLE_IMPORT_RAW_TABLE_H

#include "table/import/heading.h"
#include "table/splitter.h"
#include "table/table.h"

/* What the file says of a column, besides its name. */
struct column_source {
    int number;               /* its place in the file, from 1 */
    char group[HEADING_SIZE]; /* from the row above the names */
    char unit[HEADING_SIZE];  /* from the row below them, or from its cells */
    bool is_clock;            /* its cells were clock times, and are now seconds */
};

struct raw_table {
    struct table table;            /* a column with no name is called "column_3" */
    struct column_source *sources; /* one for each column */
    bool has_names;
    struct error lost; /* about the first column of numbers that could not be read; or empty */
};

/* Adds lines to `notes` on the measurements that it leaves out, and to `account` on all else.
 * Free its table and its sources after a failure too. */
enum status raw_table_read(struct raw_table *raw, const char *text, enum decimal_mark marks,
                           struct buffer *notes, struct buffer *account, struct error *error);

/* Each splitter stands at the start of its row; `in_row` is false if there is no such row. */
struct csv_structure {
    const char *separator_name; /* "tabs" */
    struct splitter tracks;     /* the row above the names, which may name groups of columns */
    struct splitter names;
    struct splitter units;
    struct splitter label; /* a line that names the first of several tracks, one under another */
    struct splitter data;  /* the first row under those */
    int width;             /* columns */
    int text_rows;         /* above the data */
};

enum status csv_structure_find(const char *text, enum decimal_mark marks,
                               struct csv_structure *structure, struct error *error);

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
