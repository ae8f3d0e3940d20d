/* Cutting text into rows and fields, and telling what a field holds. */
#ifndef TABLE_IMPORT_FIELD_H
#define TABLE_IMPORT_FIELD_H

#include <stddef.h>

#include "text/number.h"

enum {
    FIELD_SIZE = 256, /* a longer field is cut short, and is text */
};

enum field_kind {
    FIELD_BLANK,
    FIELD_GAP, /* "NaN", "n/a", "#DIV/0!" and the like */
    FIELD_NUMBER,
    FIELD_TEXT,
};

struct field {
    enum field_kind kind;
    const char *text; /* without quotes or outer spaces; points into `store` */

    /* Of a number. */
    double value;
    const char *unit; /* that follows it, or "" */
    char mark;        /* the decimal mark that it has or implies, or 0 */
    bool doubtful;    /* that mark could as well group thousands */

    char store[FIELD_SIZE];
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
bool splitter_next_field(struct splitter *splitter, struct field *field);

/* At the start of a row: if it is a comment, moves past the '#' and returns true. */
bool splitter_take_comment(struct splitter *splitter);

#endif
