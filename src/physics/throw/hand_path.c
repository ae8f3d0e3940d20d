#include "physics/throw/hand.h"

/* About as long as a real hand takes to spin the bottle up, s. */
static const double BENDING_TIME = 0.25;

static double coordinate(const struct waypoint *waypoint, int which)
{
    return which == 0 ? waypoint->base.x : (which == 1 ? waypoint->base.y : waypoint->angle);
}

/* At one waypoint, with the slope of the parabola through it and the two nearest. */
static struct moving at_waypoint(const struct hand_path *path, int index, int which)
{
    const struct waypoint *three = &path->at[(int)clamp(index - 1, 0, path->count - 3)];
    double slopes[2];
    for (int i = 0; i < 2; i++) {
        slopes[i] = (coordinate(&three[i + 1], which) - coordinate(&three[i], which)) /
                    (three[i + 1].time - three[i].time);
    }
    double bend = (slopes[1] - slopes[0]) / (three[2].time - three[0].time);
    double time = path->at[index].time;
    return (struct moving){coordinate(&path->at[index], which),
                           slopes[0] + bend * (2 * time - three[0].time - three[1].time)};
}

struct moving hermite(struct moving from, struct moving to, double span, double s)
{
    double mean = (to.value - from.value) / span;
    double second = 3 * mean - 2 * from.rate - to.rate, third = from.rate + to.rate - 2 * mean;
    return (struct moving){from.value + span * s * (from.rate + s * (second + s * third)),
                           from.rate + s * (2 * second + 3 * s * third)};
}

static struct moving interpolate(const struct hand_path *path, double time, int which)
{
    int index = 0;
    while (index + 2 < path->count && path->at[index + 1].time < time) {
        index++;
    }
    struct moving from = at_waypoint(path, index, which), to = at_waypoint(path, index + 1, which);
    double span = path->at[index + 1].time - path->at[index].time;
    double s = (time - path->at[index].time) / span;
    if (s < 0) {
        return (struct moving){from.value + from.rate * s * span, from.rate};
    }
    return hermite(from, to, span, s);
}

double hand_path_duration(const struct hand_path *path)
{
    return path->at[path->count - 1].time - path->at[0].time;
}

static struct point_motion pose_of(struct moving x, struct moving y, struct moving angle)
{
    return (struct point_motion){
        {0, 0}, {x.value, y.value}, {x.rate, y.rate}, angle.value, angle.rate};
}

struct point_motion hand_path_end(const struct hand_path *path)
{
    int last = path->count - 1;
    return pose_of(at_waypoint(path, last, 0), at_waypoint(path, last, 1),
                   at_waypoint(path, last, 2));
}

/* Adds the quintic that grows from nothing to `change` at the release, with no acceleration at
 * either end. */
static struct moving bent(const struct hand_path *path, double time, int which,
                          struct moving change)
{
    struct moving moving = interpolate(path, path->at[path->count - 1].time + time, which);
    double span = fmin(BENDING_TIME, hand_path_duration(path));
    double s = fmax(1 + time / span, 0);
    double third = 10 * change.value - 4 * change.rate * span;
    double fourth = -15 * change.value + 7 * change.rate * span;
    double fifth = 6 * change.value - 3 * change.rate * span;
    moving.value += s * s * s * (third + s * (fourth + s * fifth));
    moving.rate += s * s * (3 * third + s * (4 * fourth + 5 * s * fifth)) / span;
    return moving;
}

struct point_motion hand_path_pose(const struct hand_path *path, struct point_motion release,
                                   double time)
{
    struct point_motion end = hand_path_end(path);
    vec2 faster = vec2_sub(release.velocity, end.velocity);
    struct moving turn = {release.angle - end.angle, release.spin - end.spin};
    struct point_motion pose =
        pose_of(bent(path, time, 0, (struct moving){0, faster.x}),
                bent(path, time, 1, (struct moving){0, faster.y}), bent(path, time, 2, turn));
    pose.position = vec2_add(pose.position, vec2_sub(release.position, end.position));
    return pose;
}

void hand_path_adopt(struct throw_spec *throw, const struct hand_path *path)
{
    struct point_motion end = hand_path_end(path);
    throw->mode = THROW_PATH;
    throw->path = *path;
    /* Adding 0 turns -0 into 0, which is how a file gives it back. */
    throw->x = end.position.x + 0.0;
    throw->height = end.position.y + 0.0;
    throw->forward = end.velocity.x + 0.0;
    throw->up = end.velocity.y + 0.0;
    throw->angle = end.angle + 0.0;
    throw->spin = end.spin + 0.0;
}
