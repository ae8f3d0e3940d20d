/* A bottle's measured motion: its noise, a smooth curve through it, and its stages. */
#ifndef STUDY_PREDICT_TRAJECTORY_H
#define STUDY_PREDICT_TRAJECTORY_H

#include "physics/throw/hand.h"
#include "physics/world.h"
#include "table/table.h"
#include "video/video.h"

/* It turns anticlockwise, from an angle between -pi and pi. */
struct trajectory {
    struct observation *at; /* in the order of time, with no empty cells */
    int count;
    double *scratch; /* room for two numbers for each, in the same block of memory */
    vec2 local;      /* the point that was tracked, in the bottle's frame */
    double interval; /* the usual time between two observations */
    double length;   /* from the base to the cap if both were tracked, or NAN */
    double point_noise, angle_noise; /* rms, of one coordinate of one observation */
    double smoothing;                /* the time over which the curve averages */
};

/* Takes t_s, theta_rad, and the place of the base, the cap or the shell's centre. Adds a line to
 * `notes` for each thing that it mirrors. Free `at` after a failure too. */
enum status trajectory_read(struct trajectory *trajectory, const struct table *table,
                            const struct bottle *bottle, struct buffer *notes, struct error *error);

/* Multiplies every length, and every time. */
void trajectory_rescale(struct trajectory *trajectory, double length, double time);

/* From the observations `first` to `last`, which are at least five. */
void trajectory_measure_noise(struct trajectory *trajectory, int first, int last);

/* Drops each observation that jumps away from its neighbours and back, as from a slip of a mouse.
 */
void trajectory_drop_strays(struct trajectory *trajectory, struct buffer *notes);

/* The smooth curve: a cubic, fitted about this time with Gaussian weights. */
struct point_motion trajectory_at(const struct trajectory *trajectory, double time);

/* The first observation at or after this time, or else the last. */
int trajectory_index(const struct trajectory *trajectory, double time);

static inline double trajectory_end(const struct trajectory *trajectory)
{
    return trajectory->at[trajectory->count - 1].time;
}

/* The stages of a throw, as far as its shape alone tells them. Nothing here trusts the scale of
 * length or of time. */

/* Each is the index of an observation. */
struct landmarks {
    int spun_up; /* the spin first nears its peak: the hand has not yet let go */
    int flying;  /* it surely has */
    int fastest; /* the fall is at its fastest: just before the table, or the last of all */
    bool lands;  /* whether the fall is seen to stop */

    /* Rough, in the trajectory's own units: the acceleration of the fall, and how far above the
     * tracked point, along the axis, lies the point that the bottle turns about. */
    double gravity, lever;
};

/* Refuses a trajectory with no flip, swing or flight, or whose speed changes. Mirrors x if that
 * runs against the angle. Leaves it with a rough `smoothing`. */
enum status landmarks_find(struct landmarks *landmarks, struct trajectory *trajectory,
                           struct buffer *notes, struct error *error);

/* Driving the model's shell along a measured trajectory. Its water then tells what the camera
 * cannot: where the common centre of mass is, and so what force the hand gives. */

/* The smooth curve up to `end` as a hand's path, moved by `shift`. Its waypoints are closest about
 * the time `focus`, and it starts with the bottle hanging at rest. */
void drive_path(const struct trajectory *trajectory, double focus, double end, vec2 shift,
                struct hand_path *path);

/* Of the common centre, in each frame. */
struct drive {
    struct drive_frame {
        double time; /* the trajectory's */
        vec2 centre, velocity;
    } * at;
    int count;
};

/* Drives the first bottle to the trajectory's end, with no table. It replaces what `drive` held, so
 * start with `{0}`, and free `at` after a failure too. */
enum status drive_run(const struct world_spec *scene, const struct trajectory *trajectory,
                      double focus, struct drive *drive, struct error *error);

/* The force that following the trajectory needs, in weights of the bottle. */
vec2 drive_force(const struct drive *drive, int frame, double gravity);

/* The time at which that force first vanishes, after the time `from`; NAN if it never does. */
double drive_release(const struct drive *drive, double from, double gravity);

/* Changes of the scale, and of the tracked point in m, within which the water answers linearly. */
static const double DRIVE_STRETCH = 0.03, DRIVE_OFFSET = 0.003;

/* What would make the common centre fall freely. */
struct free_fall {
    double scale;  /* the lengths of the track times this, */
    double offset; /* and the tracked point this much higher on the bottle, m */
    double misfit; /* what is left, m rms */
};

/* `drive` is what drive_run gave for the same three. The flight starts at the time `from`. */
enum status drive_free_fall(const struct world_spec *scene, struct trajectory *trajectory,
                            double focus, const struct drive *drive, double from,
                            struct free_fall *fall, struct error *error);

#endif
