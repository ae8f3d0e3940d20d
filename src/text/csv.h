/* Writing the cells of a CSV file. */
#ifndef TEXT_CSV_H
#define TEXT_CSV_H

#include "text/buffer.h"

/* Adds one cell that stays text: quoted if need be, on one line, and with an apostrophe in front if
 * a spreadsheet would run it as a formula. */
void csv_add_text(struct buffer *buffer, const char *text);

/* Adds a whole row, with its line end. */
void csv_add_numbers(struct buffer *buffer, const double *values, int count);

#endif
