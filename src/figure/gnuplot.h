/* Saving a figure, which gnuplot draws. */
#ifndef FIGURE_GNUPLOT_H
#define FIGURE_GNUPLOT_H

#include "figure/figure.h"

/* Refuses a path that does not end in .svg, .png, .pdf, or .gp for the script itself. */
enum status gnuplot_check_path(const char *path, struct error *error);

/* Replaces any file at `path`, but only once the figure is whole. */
enum status gnuplot_save(const struct figure *figure, const char *path, struct error *error);

#endif
