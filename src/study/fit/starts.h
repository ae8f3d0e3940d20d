/* Where a fit's search begins. Least squares only goes downhill, and a throw has false valleys:
 * more water and an earlier release can pass for less water and a later one. */
#ifndef STUDY_FIT_STARTS_H
#define STUDY_FIT_STARTS_H

#include "study/fit/objective.h"

enum {
    MAX_STARTS = 3,
};

struct start {
    double values[MAX_UNKNOWNS]; /* the parameters, then the time offset */
    double misfit;
};

struct starts {
    struct start best[MAX_STARTS]; /* the least misfit first */
    int count;
};

/* `span` holds the rows that may be used. `flight` is how long a throw stays in the air, or NAN if
 * the scene is no throw; then the one start is the scene as given. */
enum status starts_find(struct objective *objective, struct window span, double flight,
                        struct starts *starts, struct error *error);

#endif
