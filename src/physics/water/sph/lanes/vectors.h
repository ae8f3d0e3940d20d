/* Eight vectors at once, built on whichever kind of lanes was included first. */
#ifndef PHYSICS_WATER_SPH_LANES_VECTORS_H
#define PHYSICS_WATER_SPH_LANES_VECTORS_H

#include "physics/water/sph/droplets.h"

typedef struct {
    lanes x, y, z;
} lanes3;

/* Rounds a double to the float that all lanes then hold. */
static inline lanes every(double value)
{
    return splat((float)value);
}

static inline lanes positive_part(lanes a)
{
    return larger(a, splat(0));
}

static inline float largest(lanes a)
{
    float each[LANES];
    store(each, a);
    float most = each[0];
    for (int k = 1; k < LANES; k++) {
        most = each[k] > most ? each[k] : most;
    }
    return most;
}

static inline lanes3 zero3(void)
{
    return (lanes3){splat(0), splat(0), splat(0)};
}

static inline lanes3 splat3(const float *xyz)
{
    return (lanes3){splat(xyz[0]), splat(xyz[1]), splat(xyz[2])};
}

static inline lanes3 fetch3(struct field3 field, int first)
{
    return (lanes3){fetch(field.x + first), fetch(field.y + first), fetch(field.z + first)};
}

static inline void store3(struct field3 field, int first, lanes3 a)
{
    store(field.x + first, a.x);
    store(field.y + first, a.y);
    store(field.z + first, a.z);
}

/* The first three of four, as `gather` gives them. */
static inline lanes3 vector_part(const lanes quad[QUAD])
{
    return (lanes3){quad[0], quad[1], quad[2]};
}

static inline lanes3 add3(lanes3 a, lanes3 b)
{
    return (lanes3){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)};
}

static inline lanes3 sub3(lanes3 a, lanes3 b)
{
    return (lanes3){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}

static inline lanes3 scale3(lanes3 a, lanes factor)
{
    return (lanes3){mul(a.x, factor), mul(a.y, factor), mul(a.z, factor)};
}

/* a + factor b */
static inline lanes3 add_scaled3(lanes3 a, lanes3 b, lanes factor)
{
    return add3(a, scale3(b, factor));
}

static inline lanes dot3(lanes3 a, lanes3 b)
{
    return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z));
}

static inline lanes3 choose3(lane_mask mask, lanes3 yes, lanes3 no)
{
    return (lanes3){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y),
                    choose(mask, yes.z, no.z)};
}

static inline void total3(float to[3], lanes3 a)
{
    to[0] = total(a.x);
    to[1] = total(a.y);
    to[2] = total(a.z);
}

/* The z component of a x b. */
static inline lanes cross_z(lanes3 a, lanes3 b)
{
    return sub(mul(a.x, b.y), mul(a.y, b.x));
}

/* About the z axis. */
static inline lanes3 rotate3(lanes3 a, lanes cosine, lanes sine)
{
    return (lanes3){sub(mul(cosine, a.x), mul(sine, a.y)), add(mul(sine, a.x), mul(cosine, a.y)),
                    a.z};
}

#endif
