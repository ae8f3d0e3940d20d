/* Where a sweep's values stand along an axis. A file does not say how they were spaced, so that is
 * seen from the values. */
#ifndef FIGURE_SWEEP_AXIS_H
#define FIGURE_SWEEP_AXIS_H

#include "figure/figure.h"

/* The name of a choice or a switch with that value; NULL if the parameter is a number. */
const char *sweep_choice_name(const char *parameter, double value);

/* The label of a parameter's axis. Turns its values into the unit shown: ml for a volume. */
struct label sweep_axis_label(const char *parameter, double *values, size_t count, bool degrees);

/* Gives the column's distinct values a tile each, in order. If the tiles are not evenly spaced
 * numbers, the column then holds their indices, and `marks` their labels. Sorts the table. */
enum status sweep_axis_of_tiles(struct table *sweep, int column, struct heatmap_axis *axis,
                                struct axis_marks *marks, struct error *error);

/* Marks the x axis of curves with names if `parameter` is a choice, and makes it logarithmic if
 * they are spaced so; the sources' column then holds logarithms. */
void sweep_axis_of_curves(struct figure *figure, struct figure_source *sources, int count,
                          const char *parameter);

#endif
