/* The figure of one or more sweeps, with what may be laid over them: counted real throws, and the
 * uniform-spread theory. */
#ifndef FIGURE_SWEEP_FIGURE_H
#define FIGURE_SWEEP_FIGURE_H

#include "figure/figure.h"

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
