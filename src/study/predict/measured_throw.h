/* What a track says of a throw: its true scales, its release and its table. docs/prediction.md has
 * the method. */
#ifndef STUDY_PREDICT_MEASURED_THROW_H
#define STUDY_PREDICT_MEASURED_THROW_H

#include "scenario/scenario.h"
#include "study/predict/trajectory.h"

/* In the track's own time and height. AUTO finds them. */
struct throw_hints {
    double release, table;
};

/* Lengths and times are true ones. */
struct measured_throw {
    struct trajectory trajectory;    /* up to the touchdown */
    double length_scale, time_scale; /* what the track's were multiplied by */
    double release, release_error;   /* s; the error is a standard deviation */
    double table;                    /* its height in the trajectory, m */
    double touchdown_time, touchdown_angle;
};

/* The scene gives the bottle, its water and gravity. Adds lines to `notes` that say what was found
 * and corrected. Free the throw after a failure too. */
enum status measured_throw_read(struct measured_throw *throw, const struct scenario *scene,
                                const struct table *track, struct throw_hints hints,
                                struct buffer *notes, struct error *error);

void measured_throw_free(struct measured_throw *throw);

#endif
