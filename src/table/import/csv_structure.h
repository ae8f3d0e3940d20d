/* How a table lies in its text: what parts the fields, and which rows name them. */
#ifndef TABLE_IMPORT_CSV_STRUCTURE_H
#define TABLE_IMPORT_CSV_STRUCTURE_H

#include "base/status.h"
#include "table/splitter.h"

/* Each splitter stands at the start of its row; `in_row` is false if there is no such row. */
struct csv_structure {
    const char *separator_name; /* "tabs" */
    struct splitter tracks;     /* the row above the names, which may name groups of columns */
    struct splitter names;
    struct splitter units;
    struct splitter label; /* a line that names the first of several tracks, one under another */
    struct splitter data;  /* the first row under those */
    int width;             /* columns */
    int title_rows;        /* other rows of text above the data */
};

enum status csv_structure_find(const char *text, enum decimal_mark marks,
                               struct csv_structure *structure, struct error *error);

#endif
