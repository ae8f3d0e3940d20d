/* The part of `plot` that draws sweeps. */
#ifndef CLI_PLOT_SWEEPS_H
#define CLI_PLOT_SWEEPS_H

#include "cli/options.h"
#include "figure/figure.h"

/* clang-format off */
#define OPTIONS_PLOT_SWEEPS \
    {"theory", 0, "SCENE", "lay its bottle's uniform-spread theory over a sweep"}, \
    {"capacity", 0, "VOLUME", "what the bottle of counted real throws holds"}
/* clang-format on */

/* Whether the files, one for each operand, or the options call for plot_sweeps. */
bool plot_sweeps_wanted(const struct arguments *arguments, const struct figure_source *sources);

enum status plot_sweeps(const struct arguments *arguments, struct figure *figure,
                        struct figure_source *sources, const struct figure_request *request,
                        struct error *error);

#endif
