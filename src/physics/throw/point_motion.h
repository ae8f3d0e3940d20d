/* Where a bottle is and how it moves, as the hand and its paths speak of it. */
#ifndef PHYSICS_THROW_POINT_MOTION_H
#define PHYSICS_THROW_POINT_MOTION_H

#include "base/vector.h"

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

#endif
