/* Where two shapes touch, or come nearest: the narrow phase. */
#ifndef PHYSICS_CONTACT_MANIFOLD_H
#define PHYSICS_CONTACT_MANIFOLD_H

#include "physics/body/shape.h"

/* Surfaces nearer than this are touching, m. */
#define TOUCH 1e-6

/* fmin() and fmax() are library calls, and these run in the inner loops. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* Where a body's frame lies in the world. */
struct pose {
    vec2 origin;
    struct rotation rotation;
};

struct contact_point {
    vec2 at;    /* midway between the two surfaces */
    double gap; /* negative where they overlap */
};

/* One point, or the two ends of the stretch along which two edges face each other. */
struct manifold {
    vec2 normal; /* from the first shape to the second */
    int count;
    struct contact_point points[2]; /* in order along vec2_perp(normal) */
};

static inline vec2 pose_to_world(struct pose pose, vec2 local)
{
    return vec2_add(pose.origin, vec2_rotate(local, pose.rotation));
}

static inline vec2 pose_to_local(struct pose pose, vec2 point)
{
    return vec2_unrotate(vec2_sub(point, pose.origin), pose.rotation);
}

/* Always has a point. However far apart the shapes, its least gap never exceeds their distance. */
struct manifold manifold_between(const struct shape *a, struct pose pose_a, const struct shape *b,
                                 struct pose pose_b);

static inline double manifold_gap(const struct manifold *manifold)
{
    return lesser(manifold->points[0].gap, manifold->points[manifold->count - 1].gap);
}

/* Keeps only the points whose flag is set, which may be none. */
static inline void manifold_keep(struct manifold *manifold, bool first, bool second)
{
    second = second && manifold->count == 2;
    if (!first) {
        manifold->points[0] = manifold->points[1];
    }
    manifold->count = first + second;
}

static inline void manifold_keep_touching(struct manifold *manifold)
{
    manifold_keep(manifold, manifold->points[0].gap <= TOUCH, manifold->points[1].gap <= TOUCH);
}

#endif
