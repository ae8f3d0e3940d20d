/* A figure in characters, on stdout. */
#ifndef CLI_PLOT_TERMINAL_H
#define CLI_PLOT_TERMINAL_H

#include "figure/figure.h"

/* As large as the terminal, in fine glyphs if it takes UTF-8 and `ascii` is false. */
enum status plot_to_terminal(const struct figure *figure, bool ascii, struct error *error);

/* As many poses as a stroboscopic picture has room for there. */
int plot_terminal_poses(void);

/* Prints the figure at this size, with one more row if it has a title. */
enum status plot_print(const struct figure *figure, int columns, int rows, enum glyphs glyphs,
                       FILE *stream, struct error *error);

#endif
