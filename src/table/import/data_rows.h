/* Reading the rows under a table's headings, in one pass, while counting all that is odd. */
#ifndef TABLE_IMPORT_DATA_ROWS_H
#define TABLE_IMPORT_DATA_ROWS_H

#include "table/import/clock_times.h"
#include "table/import/csv_structure.h"
#include "table/import/stack.h"

struct line_count {
    size_t count, first;
};

struct column_findings {
    size_t numbers, texts;
    size_t other_texts; /* that differ from the first */
    size_t first_text_line;
    char first_text[HEADING_SIZE];
    struct clock_column clock; /* the texts that are clock times */
};

/* The evidence that a point, or a comma, is the decimal mark. */
struct mark_evidence {
    bool certain;         /* as in "0,25" */
    size_t doubtful_line; /* the first like "1,250", or 0 */
    char doubtful_text[HEADING_SIZE];
};

struct findings {
    struct column_findings *columns; /* from malloc; free it after a failure too */
    struct mark_evidence points, commas;
    struct line_count skipped, with_gaps;
    struct stack stack;
};

/* Fills the raw table's columns, which have their names and no rows yet. */
enum status data_rows_read(struct raw_table *raw, const struct csv_structure *structure,
                           struct findings *findings, struct error *error);

#endif
