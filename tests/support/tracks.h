/* Makes the track that a camera would give of a simulated throw, to test what reads tracks. */
#ifndef TESTS_SUPPORT_TRACKS_H
#define TESTS_SUPPORT_TRACKS_H

#include "physics/world.h"
#include "table/table.h"

struct tracking {
    int every;                       /* frames of the world from one row to the next */
    double point_noise, angle_noise; /* rms: m and rad */
    double length_scale, time_scale; /* what the true values are multiplied by */
    bool mirror;
    int seed;
};

/* Runs the first bottle to its verdict, and adds t_s,theta_rad,base_x_m,base_y_m to an empty table.
 * `flight` gets the truth. */
enum status track_simulate(const struct world_spec *spec, struct tracking tracking,
                           struct table *track, struct flight *flight, struct error *error);

#endif
