/* What the makers and the readers of a filmed throw's track share. */
#ifndef VIDEO_FILMING_H
#define VIDEO_FILMING_H

#include "base/vector.h"

/* The table that `bottleflip track` writes. */
enum track_column {
    TRACK_FRAME,
    TRACK_TIME,
    TRACK_THETA,
    TRACK_BASE_X,
    TRACK_BASE_Y,
    TRACK_COLUMNS,
};

static const char *const TRACK_COLUMN_NAMES[TRACK_COLUMNS] = {"frame", "t_s", "theta_rad",
                                                              "base_x_m", "base_y_m"};

/* The bottle at one instant: where one point of it is, and its angle. */
struct observation {
    double time;
    vec2 point;
    double angle;
};

/* How many times slower than life a phone's video usually plays. Its file may not say. */
static const double USUAL_SLOWINGS[] = {1, 2, 4, 5, 8, 10, 16, 32};

#endif
