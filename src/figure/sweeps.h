/* A sweep's table as a heat map, or as a curve along one of its axes. A file does not say how the
 * values were spaced, so that is seen from the values. */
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

/* The name of a choice or a switch with that value; NULL if the parameter is a number. */
const char *sweep_choice_name(const char *parameter, double value);

/* The label of a parameter's axis. Turns its values into the unit shown: ml for a volume. */
struct label sweep_axis_label(const char *parameter, double *values, size_t count, bool degrees);

/* Marks the x axis of curves with names if `parameter` is a choice, and makes it logarithmic if
 * they are spaced so; the sources' column then holds logarithms. */
void sweep_axis_of_curves(struct figure *figure, struct figure_source *sources, int count,
                          const char *parameter);

/* What the files do not tell. 0 is unknown. */
struct sweep_overlays {
    double capacity;        /* of the bottle that was really thrown, m^3 */
    double mass_ratio;      /* of a full bottle's water to its shell; asks for the theory */
    double theory_capacity; /* of that bottle, m^3 */
};

/* Whether one of them is a sweep, its list of throws, or a table of counted throws. */
bool sources_have_sweep(const struct figure_source *sources, int count);

/* As figure_of_tables. Adds a line to `notes` for each sweep that lacks cells. */
enum status figure_of_sweeps(struct figure *figure, struct figure_source *sources, int count,
                             struct figure_request request, struct sweep_overlays overlays,
                             struct buffer *notes, struct error *error);

#endif
