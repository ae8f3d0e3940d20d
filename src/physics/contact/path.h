/* A body's way through one step: the parabola that joins `before` to `now` and bends as the
 * step's change of velocity says. Under a constant force that is the very curve on which any of
 * the integrators puts its points, so a bounce off it neither gains nor loses height.
 *
 * An instant is named by the time `left` until the end of the step. */
#ifndef PHYSICS_CONTACT_PATH_H
#define PHYSICS_CONTACT_PATH_H

#include "physics/body/body.h"
#include "physics/contact/manifold.h"

struct path {
    struct body *body;
    double reach; /* how far turning by a radian can move its outline, m */

    struct twist velocity; /* at the end of the step */
    struct twist acceleration;
    double unrest; /* the most that the step's forces changed the speed of its outline, m/s */
    bool turned;   /* body->now.rotation is out of date */
    bool halted;   /* it goes no farther in this step */
};

/* A body at one instant. */
struct instant {
    const struct body *body;
    struct pose pose;
    vec2 position; /* of the anchor */
    struct twist velocity;
    vec2 lag; /* from `position` to where going back at the body's final velocity leads */
};

void path_begin(struct path *path, double dt);

/* At the start, with the mean velocity of the step; on the way; at the end. */
struct instant path_start(const struct path *path, double dt);
struct instant path_at(const struct path *path, double left);
struct instant path_end(const struct path *path);

/* Changes the velocity at one instant, and with it the rest of the path. */
void path_deflect(struct path *path, struct twist change, double left);
/* Moves the end of the path, and leaves the velocity alone. */
void path_shift(struct path *path, struct twist displacement);
void path_halt(struct path *path, double left);
/* Brings the body's rotation up to date with its angle. */
void path_finish(struct path *path);

/* Holds the body from this instant to the end of the step. Not for the ground. */
struct bounds path_bounds(const struct path *path, double left);

/* The most that the gap between two outlines can have changed since the step began. */
double paths_travel(const struct path *a, const struct path *b);

/* No point of one outline nears the other faster than this in the time left. */
double paths_top_speed(const struct path *a, const struct path *b, double left);

/* No point of its outline moves faster than this. */
static inline double path_outline_speed(const struct path *path, struct twist velocity)
{
    return vec2_length(velocity.linear) + fabs(velocity.angular) * path->reach;
}

static inline vec2 instant_velocity_at(const struct instant *moment, vec2 point)
{
    vec2 arm = vec2_sub(point, moment->position);
    return vec2_add_scaled(moment->velocity.linear, vec2_perp(arm), moment->velocity.angular);
}

/* Of b's material at `point` relative to a's, along `direction`. */
static inline double relative_speed(const struct instant *a, const struct instant *b, vec2 point,
                                    vec2 direction)
{
    return vec2_dot(vec2_sub(instant_velocity_at(b, point), instant_velocity_at(a, point)),
                    direction);
}

static inline struct manifold instants_manifold(const struct instant *a, const struct instant *b)
{
    return manifold_between(&a->body->shape, a->pose, &b->body->shape, b->pose);
}

#endif
