/* A sweep's file in memory: a header, and full rows of numbers. Start with `{0}`. */
#ifndef STUDY_SWEEP_SHEET_H
#define STUDY_SWEEP_SHEET_H

#include <stdio.h>

#include "text/buffer.h"

struct sheet {
    struct buffer header; /* the names between commas, with no line end */
    int width;
    double *values; /* row after row */
    int rows, capacity;
    bool torn; /* the file ended in the middle of a row, which was left out */
};

void sheet_add_column(struct sheet *sheet, const char *name);

/* -1 if there is none. */
int sheet_find(const struct sheet *sheet, const char *name);

/* Where a column's name starts in the header. It ends at a comma, or with the header. */
const char *sheet_name(const struct sheet *sheet, int column);

static inline double *sheet_row(const struct sheet *sheet, int row)
{
    return sheet->values + (size_t)row * (size_t)sheet->width;
}

enum status sheet_add_row(struct sheet *sheet, const double *row, struct error *error);

/* By the column `cell`. Rows of one cell keep their order. */
enum status sheet_sort(struct sheet *sheet, struct error *error);

/* Also reads a copy that an editor or a spreadsheet has saved. An empty file has no columns. Free
 * the sheet after a failure too. */
enum status sheet_read(struct sheet *sheet, const char *path, struct error *error);

/* A failed write is left in the stream, for output_close to report. */
enum status sheet_write(const struct sheet *sheet, FILE *file, struct error *error);

void sheet_free(struct sheet *sheet);

#endif
