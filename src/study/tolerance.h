/* How well the user has measured the bottle: --tolerance. Each is a standard deviation, in SI. */
#ifndef STUDY_TOLERANCE_H
#define STUDY_TOLERANCE_H

#include "scenario/parameters/parameters.h"

enum {
    MAX_TOLERANCES = 12,
};

struct tolerance {
    char name[PARAMETER_NAME_SIZE]; /* of a parameter that has an effect */
    const char *words;              /* "the empty mass"; or NULL, unless it is one of the usual */
    double value, sigma;            /* the value is known also where the scene says `auto` */
};

struct tolerances {
    struct tolerance at[MAX_TOLERANCES]; /* none has a sigma of 0 */
    int count;
    double bands; /* of the height of each band of tape */
};

/* Those of a ruler and kitchen scales, for the first bottle; then each "KEY=SIGMA" of `typed`,
 * which ends with NULL. */
enum status tolerances_read(struct tolerances *tolerances, const struct scenario *scene,
                            const char *const *typed, struct error *error);

/* Moves each value by so many of its sigmas; or less, if there could be no such bottle. */
void tolerances_apply(const struct tolerances *tolerances, const double *deviations,
                      struct scenario *scenario);

#endif
