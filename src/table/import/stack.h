/* Tracks that a file puts one under another, as Kinovea does. The first column is the time. */
#ifndef TABLE_IMPORT_STACK_H
#define TABLE_IMPORT_STACK_H

#include "table/import/raw_table.h"

enum {
    MAX_STACKED_TRACKS = 16,
};

struct stack {
    int count;
    size_t first_rows[MAX_STACKED_TRACKS];
    char names[MAX_STACKED_TRACKS][HEADING_SIZE];
};

enum status stack_add(struct stack *stack, size_t first_row, const char *name, struct error *error);

/* Gives each track columns of its own, and each time one row. */
enum status stack_set_side_by_side(const struct stack *stack, struct raw_table *raw,
                                   struct error *error);

#endif
