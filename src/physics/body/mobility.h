/* How a body yields to an impulse: the inverse of its mass matrix. */
#ifndef PHYSICS_BODY_MOBILITY_H
#define PHYSICS_BODY_MOBILITY_H

#include <stdbool.h>

#include "base/vector.h"

/* The ways in which a body can move. */
enum {
    ALONG_X,
    ALONG_Y,
    ABOUT_Z,
    FREEDOMS
};

/* One number for each freedom: a velocity with its spin, an impulse with its moment, or a rate of
 * change of either. */
struct twist {
    vec2 linear;
    double angular;
};

/* A unit impulse in freedom j, about the anchor, adds at[i][j] to the velocity in freedom i. */
struct mobility {
    double at[FREEDOMS][FREEDOMS];
    bool is_coupled; /* by water; if not, it is the diagonal (1/m, 1/m, 1/I) */
};

static inline struct twist twist_add_scaled(struct twist a, struct twist b, double factor)
{
    return (struct twist){vec2_add_scaled(a.linear, b.linear, factor),
                          a.angular + factor * b.angular};
}

static inline struct twist twist_scale(struct twist a, double factor)
{
    return (struct twist){vec2_scale(a.linear, factor), a.angular * factor};
}

static inline double twist_dot(const double row[FREEDOMS], struct twist a)
{
    return row[ALONG_X] * a.linear.x + row[ALONG_Y] * a.linear.y + row[ABOUT_Z] * a.angular;
}

static inline struct twist mobility_times(const struct mobility *mobility, struct twist impulse)
{
    return (struct twist){
        {twist_dot(mobility->at[ALONG_X], impulse), twist_dot(mobility->at[ALONG_Y], impulse)},
        twist_dot(mobility->at[ABOUT_Z], impulse)};
}

#endif
