/* A bottle's measured motion: its noise, and a smooth curve through it. */
#ifndef STUDY_PREDICT_TRAJECTORY_H
#define STUDY_PREDICT_TRAJECTORY_H

#include "physics/throw/point_motion.h"
#include "physics/world.h"
#include "table/table.h"
#include "video/filming.h"

enum {
    FEWEST_FOR_CURVE = 6, /* observations that trajectory_at needs */
};

/* It turns anticlockwise, from an angle between -pi and pi. */
struct trajectory {
    struct observation *at; /* in the order of time, with no empty cells */
    int count;
    vec2 local;                      /* the point that was tracked, in the bottle's frame */
    double interval;                 /* the usual time between two observations */
    double length;                   /* from the base to the cap if both were tracked, or NAN */
    double point_noise, angle_noise; /* rms, of one coordinate of one observation */
    double smoothing;                /* the time over which the curve averages */
};

/* Takes t_s, theta_rad, and the place of the base, the cap or the shell's centre. Adds a line to
 * `notes` for each thing that it mirrors. Free `at` after a failure too. */
enum status trajectory_read(struct trajectory *trajectory, const struct table *table,
                            const struct bottle *bottle, struct buffer *notes, struct error *error);

/* Multiplies every length, and every time. */
void trajectory_rescale(struct trajectory *trajectory, double length, double time);

/* From the observations `first` to `last`. */
enum status trajectory_measure_noise(struct trajectory *trajectory, int first, int last,
                                     struct error *error);

/* Drops each observation that jumps away from its neighbours and back, as a slip of the mouse does.
 */
enum status trajectory_drop_strays(struct trajectory *trajectory, int *dropped,
                                   struct error *error);

/* The smooth curve: a cubic, fitted about this time with Gaussian weights. */
struct point_motion trajectory_at(const struct trajectory *trajectory, double time);

/* The first observation at or after this time, or else the last. */
int trajectory_index(const struct trajectory *trajectory, double time);

static inline double trajectory_end(const struct trajectory *trajectory)
{
    return trajectory->at[trajectory->count - 1].time;
}

#endif
