/* A figure as a gnuplot script that carries its own data. */
#ifndef DATA_FIGURE_SCRIPT_H
#define DATA_FIGURE_SCRIPT_H

#include "data/figure/figure.h"

/* The commands that draw it, on whatever terminal has been set. */
void script_add_figure(struct buffer *script, const struct figure *figure);

/* A quoted string that gnuplot takes as text, whatever it holds. */
void script_add_string(struct buffer *script, const char *text);

#endif
