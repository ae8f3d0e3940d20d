/* Named columns of numbers: a measurement, a recording or a sweep. Start with `{0}`. */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include <stdbool.h>
#include <stddef.h>

#include "table/output.h"
#include "text/buffer.h"

struct table_column {
    char *name;
    double *values; /* one for each row; NAN where the cell is empty */
};

struct table {
    struct table_column *columns;
    int column_count;
    size_t row_count;
    size_t capacity; /* every column has room for at least this many rows */
};

static inline double table_at(const struct table *table, size_t row, int column)
{
    return table->columns[column].values[row];
}

/* The index of the column with exactly that name, or -1. */
int table_find(const struct table *table, const char *name);

/* That column's values, or NULL. */
double *table_values(const struct table *table, const char *name);

/* Finds a name that a user typed: in any letter case, and with or without its unit ("theta" for
 * "theta_rad"). The message lists the columns that there are. */
enum status table_choose(const struct table *table, const char *typed, int *index,
                         struct error *error);

/* The largest value less the smallest; not above 0 if the column is constant or empty. */
double values_spread(const double *values, size_t count);
double table_spread(const struct table *table, int index);

/* The value that this share of them lie below. It sorts them. */
double values_quantile(double *values, int count, double share);

/* Appends a column of empty cells, and returns its values; NULL if memory ran out. */
double *table_add(struct table *table, const char *name);

/* Gives an empty table the names of `source`, and its first `rows` rows. */
enum status table_copy(struct table *table, const struct table *source, size_t rows,
                       struct error *error);

enum status table_rename(struct table *table, int index, const char *name, struct error *error);
void table_remove(struct table *table, int index);
void table_move(struct table *table, int index, int new_index);

/* Whether both have the same names in the same order, in any letter case. */
bool table_same_columns(const struct table *a, const struct table *b);

/* Makes room for one more row, which the caller fills and then counts. */
enum status table_reserve_row(struct table *table, struct error *error);

/* Appends a row: these values, or as many of the first in a row of `source` as it has columns. */
enum status table_add_row(struct table *table, const double *values, struct error *error);
enum status table_copy_row(struct table *table, const struct table *source, size_t row,
                           struct error *error);

/* Puts the rows in the order of one column, with empty cells last. Equal rows keep their order. */
enum status table_sort(struct table *table, int column, struct error *error);

/* Adds the line of CSV that names the columns. */
void table_write_header(const struct table *table, struct buffer *text);

/* Writes CSV: that line, then numbers, with NaN for an empty cell. */
void table_write(const struct table *table, struct output *output);

/* The same to an output of its own. `path` and `force` are as for output_open. */
enum status table_save(const struct table *table, const char *path, bool force,
                       struct error *error);

/* own.c: whether bottleflip wrote it; whether it is a sweep's result. */
bool table_is_ours(const struct table *table);
bool table_is_sweep(const struct table *table);

/* If it is ours with its names retyped, as "Sweep ID", it gets them back. */
void table_restore_names(struct table *table);

/* Puts a sweep's varied parameters first, and its rows in the order of their cells. Fails if the
 * columns were moved, and the values do not show which of them were varied. */
enum status table_restore_axes(struct table *sweep, struct error *error);

void table_free(struct table *table);

#endif
