/* Eight floats worked on at once, in plain C. This file defines what each operation means; the
 * others in this folder do exactly the same with vector instructions. */
#ifndef PHYSICS_WATER_SPH_LANES_PLAIN_H
#define PHYSICS_WATER_SPH_LANES_PLAIN_H

#include <math.h>
#include <stdint.h>

#include "physics/water/sph/droplets.h"

typedef struct {
    float at[LANES];
} lanes;

/* A yes or no for each lane. */
typedef struct {
    int at[LANES];
} lane_mask;

#define EACH_LANE(type, expression)                                                                \
    type result;                                                                                   \
    for (int k = 0; k < LANES; k++) {                                                              \
        result.at[k] = (expression);                                                               \
    }                                                                                              \
    return result

static inline lanes splat(float value)
{
    EACH_LANE(lanes, value);
}

static inline lanes fetch(const float *from)
{
    EACH_LANE(lanes, from[k]);
}

static inline void store(float *to, lanes a)
{
    for (int k = 0; k < LANES; k++) {
        to[k] = a.at[k];
    }
}

static inline lanes add(lanes a, lanes b)
{
    EACH_LANE(lanes, a.at[k] + b.at[k]);
}

static inline lanes sub(lanes a, lanes b)
{
    EACH_LANE(lanes, a.at[k] - b.at[k]);
}

static inline lanes mul(lanes a, lanes b)
{
    EACH_LANE(lanes, a.at[k] * b.at[k]);
}

static inline lanes divide(lanes a, lanes b)
{
    EACH_LANE(lanes, a.at[k] / b.at[k]);
}

static inline lanes root(lanes a)
{
    EACH_LANE(lanes, sqrtf(a.at[k]));
}

/* Both give `b` if either is NaN. */
static inline lanes larger(lanes a, lanes b)
{
    EACH_LANE(lanes, a.at[k] > b.at[k] ? a.at[k] : b.at[k]);
}

static inline lanes smaller(lanes a, lanes b)
{
    EACH_LANE(lanes, a.at[k] < b.at[k] ? a.at[k] : b.at[k]);
}

static inline lane_mask less(lanes a, lanes b)
{
    EACH_LANE(lane_mask, a.at[k] < b.at[k]);
}

static inline lanes choose(lane_mask mask, lanes yes, lanes no)
{
    EACH_LANE(lanes, mask.at[k] ? yes.at[k] : no.at[k]);
}

/* Bit k is lane k. */
static inline unsigned mask_bits(lane_mask mask)
{
    unsigned bits = 0;
    for (int k = 0; k < LANES; k++) {
        bits |= (unsigned)mask.at[k] << k;
    }
    return bits;
}

/* Rounding depends on the order of a sum, so every path adds in this one. */
static inline float total(lanes a)
{
    return ((a.at[0] + a.at[1]) + (a.at[2] + a.at[3])) +
           ((a.at[4] + a.at[5]) + (a.at[6] + a.at[7]));
}

/* Lane k is the total of rows[k]. */
static inline lanes totals(const lanes rows[LANES])
{
    EACH_LANE(lanes, total(rows[k]));
}

/* Reads the four floats at each of eight offsets: the first of each go to to[0], and so on. */
static inline void gather(lanes to[QUAD], const float *from, const uint32_t *offsets)
{
    for (int k = 0; k < LANES; k++) {
        for (int part = 0; part < QUAD; part++) {
            to[part].at[k] = (from + offsets[k])[part];
        }
    }
}

/* Writes a, b, c and d of lane 0, then those of lane 1, and so on. */
static inline void store_quads(float *to, lanes a, lanes b, lanes c, lanes d)
{
    for (int k = 0; k < LANES; k++, to += QUAD) {
        to[0] = a.at[k];
        to[1] = b.at[k];
        to[2] = c.at[k];
        to[3] = d.at[k];
    }
}

#endif
