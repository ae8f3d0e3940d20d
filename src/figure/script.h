/* A figure as a gnuplot script that carries its own data. */
#ifndef FIGURE_SCRIPT_H
#define FIGURE_SCRIPT_H

#include "figure/figure.h"

/* A curve that dips below 0 by under this share of its height gets no negative part of the axis. */
static const double AXIS_SLACK = 0.01;

/* The commands that draw it, on whatever terminal has been set. */
void script_add_figure(struct buffer *script, const struct figure *figure);

/* A quoted string that gnuplot takes as text, whatever it holds. */
void script_add_string(struct buffer *script, const char *text);

#endif
