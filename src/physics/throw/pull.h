/* A swing whose force lies along the bottle's axis, so that the water stays at the base as it does
 * in a real throw. docs/physics.md has the equations. */
#ifndef PHYSICS_THROW_PULL_H
#define PHYSICS_THROW_PULL_H

#include "base/status.h"
#include "physics/throw/point_motion.h"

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

#endif
