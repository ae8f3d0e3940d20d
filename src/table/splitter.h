/* Cutting text into rows and fields, and telling what a field holds. */
#ifndef TABLE_SPLITTER_H
#define TABLE_SPLITTER_H

#include <stddef.h>

#include "text/number.h"

enum {
    CSV_FIELD_SIZE = 256, /* a longer field is cut short, and is text */
};

enum csv_field_kind {
    CSV_BLANK,
    CSV_GAP, /* "NaN", "n/a", "#DIV/0!" and the like */
    CSV_NUMBER,
    CSV_TEXT,
};

struct csv_field {
    enum csv_field_kind kind;
    const char *text; /* without quotes or outer spaces; points into `store` */

    /* Of a number. */
    double value;
    const char *unit; /* that follows it, or "" */
    char mark;        /* the decimal mark that it has or implies, or 0 */
    bool doubtful;    /* that mark could as well group thousands */

    char store[CSV_FIELD_SIZE + 1];
};

/* A place in the text. Copy it to come back later. */
struct splitter {
    const char *at;
    const char *separator; /* " " means any run of spaces and tabs */
    enum decimal_mark marks;
    size_t line; /* of `at`, from 1 */
    bool in_row;
};

/* Moves to the next row, past what is left of this one. False at the end of the text. */
bool splitter_next_row(struct splitter *splitter);

/* False at the end of the row. */
bool splitter_next_field(struct splitter *splitter, struct csv_field *field);

/* At the start of a row: if it is a comment, moves past the '#' and returns true. */
bool splitter_take_comment(struct splitter *splitter);

#endif
