/* A measured path of the bottle in the hand, up to the release. Its poses are about the middle of
 * the base. It needs at least FEWEST_WAYPOINTS, in the order of their times. */
#ifndef PHYSICS_THROW_HAND_PATH_H
#define PHYSICS_THROW_HAND_PATH_H

#include "physics/spec.h"
#include "physics/throw/point_motion.h"

double hand_path_duration(const struct hand_path *path);

/* How the path itself ends. */
struct point_motion hand_path_end(const struct hand_path *path);

/* The pose at a time from the release, which is 0 or less. The path is moved and bent smoothly so
 * that it ends in `release`. Before its first waypoint, the bottle moves steadily. */
struct point_motion hand_path_pose(const struct hand_path *path, struct point_motion release,
                                   double time);

/* Makes the throw follow its path just as it was measured. */
void hand_path_adopt(struct throw_spec *throw, const struct hand_path *path);

#endif
