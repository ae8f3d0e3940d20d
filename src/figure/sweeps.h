/* A sweep's table as a heat map, or as a curve along one of its axes. */
#ifndef FIGURE_SWEEPS_H
#define FIGURE_SWEEPS_H

#include "figure/figure.h"

/* The column of the nth parameter, from 0, that takes several values; or -1. */
int sweep_table_axis(const struct table *sweep, int nth);

/* Whether a column is one of the varied parameters. */
bool sweep_table_is_axis(const struct table *sweep, int column);

/* A row's share of upright throws; NAN if every throw was unstable. */
double sweep_table_rate(const struct table *sweep, size_t row);

/* Leaves one row for each value in column `x`, in order: the one with the best rate. */
enum status sweep_table_reduce(struct table *sweep, int x, struct error *error);

/* A heat map of the column `value`; over any further axes, of that at the best rate. It changes the
 * order of the rows, and the columns `x` and `y`. */
enum status figure_of_sweep(struct figure *figure, struct table *sweep, int x, int y, int value,
                            bool degrees, struct error *error);

/* The tile on which a row then lies. */
int sweep_table_tile(const struct table *sweep, size_t row, int x, int y,
                     const struct tiles *tiles);

#endif
