/* The stages of a throw, as far as its shape alone tells them. Nothing here trusts the scale of
 * length or of time. */
#ifndef STUDY_PREDICT_LANDMARKS_H
#define STUDY_PREDICT_LANDMARKS_H

#include "study/predict/trajectory.h"

/* Each is the index of an observation. */
struct landmarks {
    int spun_up; /* the spin first nears its peak: the hand has not yet let go */
    int flying;  /* it surely has */
    int fastest; /* the fall is at its fastest: just before the table, or the last of all */
    bool lands;  /* whether the fall is seen to stop */

    /* Rough, in the trajectory's own units: the acceleration of the fall, and the distance from the
     * tracked point to the point that the bottle turns about. */
    double gravity, lever;
};

/* Refuses a trajectory with no flip, swing or flight. Leaves it with a rough `smoothing`. */
enum status landmarks_find(struct landmarks *landmarks, struct trajectory *trajectory,
                           struct error *error);

/* `sign` says what shows it. */
enum status refuse_changing_speed(const char *sign, struct error *error);

#endif
