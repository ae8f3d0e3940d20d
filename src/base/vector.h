/* Vectors in the plane of the screen: x to the right, y up. z points at the viewer. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/maths.h"

typedef struct {
    double x, y;
} vec2;

typedef struct {
    double x, y, z;
} vec3;

/* An angle as its cosine and sine. */
struct rotation {
    double cos, sin;
};

/* A rectangle of the world, m. */
struct bounds {
    vec2 low, high;
};

#define EMPTY_BOUNDS ((struct bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline vec2 vec2_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 a, double factor)
{
    return (vec2){a.x * factor, a.y * factor};
}

/* a + factor b */
static inline vec2 vec2_add_scaled(vec2 a, vec2 b, double factor)
{
    return (vec2){a.x + factor * b.x, a.y + factor * b.y};
}

/* The point that lies this share of the way from a to b. */
static inline vec2 vec2_between(vec2 a, vec2 b, double share)
{
    return vec2_add_scaled(a, vec2_sub(b, a), share);
}

static inline double vec2_dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* The z component of a x b. */
static inline double vec2_cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn anticlockwise. */
static inline vec2 vec2_perp(vec2 a)
{
    return (vec2){-a.y, a.x};
}

static inline double vec2_length(vec2 a)
{
    return sqrt(vec2_dot(a, a));
}

static inline struct rotation rotation_of(double angle)
{
    return (struct rotation){portable_cos(angle), portable_sin(angle)};
}

static inline vec2 vec2_rotate(vec2 a, struct rotation by)
{
    return (vec2){by.cos * a.x - by.sin * a.y, by.sin * a.x + by.cos * a.y};
}

static inline vec2 vec2_unrotate(vec2 a, struct rotation by)
{
    return (vec2){by.cos * a.x + by.sin * a.y, by.cos * a.y - by.sin * a.x};
}

#endif
