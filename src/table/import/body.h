/* Reading the rows under a table's headings, in one pass, while counting all that is odd. */
#ifndef TABLE_IMPORT_BODY_H
#define TABLE_IMPORT_BODY_H

#include "table/import/layout.h"
#include "table/import/raw_table.h"

struct line_tally {
    size_t count, first;
};

struct column_tally {
    size_t numbers, texts;
    size_t first_text_line;
    char first_text[HEADING_SIZE];
};

/* The evidence that a point, or a comma, is the decimal mark. */
struct mark_tally {
    bool certain;         /* as in "0,25" */
    size_t doubtful_line; /* the first like "1,250", or 0 */
    char doubtful_text[HEADING_SIZE];
};

struct body_add_totals {
    struct column_tally *columns; /* from malloc; free it after a failure too */
    struct mark_tally points, commas;
    struct line_tally skipped, with_gaps;
};

/* Fills the raw table's columns, which have their names and no rows yet. */
enum status body_read(struct raw_table *raw, const struct layout *layout,
                      struct body_add_totals *tally, struct error *error);

#endif
