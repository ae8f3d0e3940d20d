/* The phase diagram of landings: each throw's angle and spin at touchdown, by its verdict, and the
 * boundary that theory gives for a rigid bottle. */
#ifndef FIGURE_PHASE_H
#define FIGURE_PHASE_H

#include "figure/figure.h"

/* `throws` is the table of `sweep --each`, and `scenario` the one that was swept. It changes both.
 * `notes` gets a line that describes the rigid bottle. */
enum status figure_of_phase(struct figure *figure, struct figure_source *throws,
                            struct scenario *scenario, const struct figure_request *request,
                            struct buffer *notes, struct error *error);

#endif
