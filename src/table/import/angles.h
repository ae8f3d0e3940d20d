/* Series of measured angles. NAN marks a gap. */
#ifndef TABLE_IMPORT_ANGLES_H
#define TABLE_IMPORT_ANGLES_H

#include <stddef.h>

/* "deg" or "rad" if the numbers can hardly be anything else, with the reason; otherwise NULL. */
const char *angles_evident_unit(const double *angles, size_t count, const char **reason);

struct unwrapping {
    size_t jumps;
    double largest_step; /* that is left between two rows, rad */
};

/* Takes the jumps of a whole turn out of radians that stay within one turn. `times` helps to
 * bridge gaps, and may be NULL. */
struct unwrapping angles_unwrap(double *angles, const double *times, size_t count);

#endif
