/* Driving the model's shell along a measured trajectory. Its water then tells what the camera
 * cannot: where the common centre of mass is, and so what force the hand gives. */
#ifndef STUDY_PREDICT_DRIVE_H
#define STUDY_PREDICT_DRIVE_H

#include "study/predict/trajectory.h"

/* The smooth curve up to `end` as a hand's path, moved by `shift`. Its waypoints are closest about
 * the time `focus`, and it starts with the bottle hanging at rest. */
void drive_path(const struct trajectory *trajectory, double focus, double end, vec2 shift,
                struct hand_path *path);

enum drive_column {
    DRIVE_TIME,    /* the trajectory's */
    DRIVE_POINT_Y, /* the height of the tracked point */
    DRIVE_CENTRE_Y,
    DRIVE_VELOCITY_X, /* of the common centre */
    DRIVE_VELOCITY_Y,
};

/* Drives the first bottle to the trajectory's end, with no table, and adds a row for each frame.
 * Free `drive` after a failure too. */
enum status drive_run(const struct world_spec *scene, const struct trajectory *trajectory,
                      double focus, struct table *drive, struct error *error);

/* The force that following the trajectory needs, for each kilogram, m/s^2. */
double drive_force(const struct table *drive, size_t row, double gravity);

/* The row at which that force first vanishes, after the time `from`; 0 if it never does. */
size_t drive_release(const struct table *drive, double from, double gravity);

/* The downward acceleration of one of the heights, between two times. */
double drive_fall(const struct table *drive, enum drive_column height, double from, double to);

#endif
