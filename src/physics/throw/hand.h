/* The two ways in which a hand moves a bottle before it lets go: a pull, and a measured path. */
#ifndef PHYSICS_THROW_HAND_H
#define PHYSICS_THROW_HAND_H

#include "physics/spec.h"

/* A point of the bottle's frame, where it is in the world, and how the bottle moves about it. */
struct point_motion {
    vec2 local, position, velocity;
    double angle, spin;
};

/* The same pose, told by another point of the bottle's frame. */
static inline struct point_motion pose_about(struct point_motion pose, vec2 local)
{
    vec2 arm = vec2_rotate(vec2_sub(local, pose.local), rotation_of(pose.angle));
    pose.local = local;
    pose.position = vec2_add(pose.position, arm);
    pose.velocity = vec2_add_scaled(pose.velocity, vec2_perp(arm), pose.spin);
    return pose;
}

/* A coordinate, and its rate of change. */
struct moving {
    double value, rate;
};

/* The cubic Hermite curve that takes the time `span`, at the share `s` of that time. */
struct moving hermite(struct moving from, struct moving to, double span, double s);

/* A swing whose force lies along the bottle's axis, so that the water stays at the base as it does
 * in a real throw. docs/physics.md has the equations. */

#define BACKSWING_TIME 0.5 /* s */

struct pull {
    struct point_motion release; /* about the common centre of mass */
    double gravity;              /* m/s^2 */
    double backswing;            /* the angle at which the pull starts */
    double duration;             /* of the pull, without the backswing, s */
    double a, b;                 /* the force for each kilogram is gravity + a s + b s^2, m/s^2 */
    vec2 travel;                 /* of the centre, from the end of the backswing to the release */
};

/* The backswing goes against the release's spin, whatever its own sign. Fails if no pull from
 * there ends in that release. */
enum status pull_plan(struct pull *pull, struct point_motion release, double backswing,
                      double gravity, struct error *error);

/* The place and angle at a time from the release, which is 0 or less. No velocities. */
struct point_motion pull_pose(const struct pull *pull, double time);

/* A measured path of the bottle in the hand, up to the release. Its poses are about the middle of
 * the base. It needs at least FEWEST_WAYPOINTS, in the order of their times. */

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
