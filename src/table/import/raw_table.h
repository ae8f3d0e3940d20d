/* A table's text as numbers under headings, before anything is made of their meaning. */
#ifndef TABLE_IMPORT_RAW_TABLE_H
#define TABLE_IMPORT_RAW_TABLE_H

#include "table/import/heading.h"
#include "table/table.h"
#include "text/buffer.h"
#include "text/number.h"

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
 * Finish the raw table after a failure too. */
enum status raw_table_read(struct raw_table *raw, const char *text, enum decimal_mark marks,
                           struct buffer *notes, struct buffer *account, struct error *error);

/* Frees all but the table, which it hands over. */
struct table raw_table_finish(struct raw_table *raw);

#endif
