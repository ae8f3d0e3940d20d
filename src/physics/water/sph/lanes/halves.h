/* The operations of plain.h on two registers of four floats: the second part of sse2.h and
 * neon.h. */
#ifndef PHYSICS_WATER_SPH_LANES_HALVES_H
#define PHYSICS_WATER_SPH_LANES_HALVES_H

#include <stdint.h>

#include "physics/water/sph/droplets.h"

typedef struct {
    half low, high;
} lanes;

typedef lanes lane_mask;

#define ON_BOTH_HALVES(name)                                                                       \
    static inline lanes name(lanes a, lanes b)                                                     \
    {                                                                                              \
        return (lanes){half_##name(a.low, b.low), half_##name(a.high, b.high)};                    \
    }

ON_BOTH_HALVES(add)
ON_BOTH_HALVES(sub)
ON_BOTH_HALVES(mul)
ON_BOTH_HALVES(divide)
ON_BOTH_HALVES(larger)
ON_BOTH_HALVES(smaller)
ON_BOTH_HALVES(less)

static inline lanes splat(float value)
{
    return (lanes){half_splat(value), half_splat(value)};
}

static inline lanes fetch(const float *from)
{
    return (lanes){half_fetch(from), half_fetch(from + 4)};
}

static inline void store(float *to, lanes a)
{
    half_store(to, a.low);
    half_store(to + 4, a.high);
}

static inline lanes root(lanes a)
{
    return (lanes){half_root(a.low), half_root(a.high)};
}

static inline lanes choose(lane_mask mask, lanes yes, lanes no)
{
    return (lanes){half_choose(mask.low, yes.low, no.low),
                   half_choose(mask.high, yes.high, no.high)};
}

static inline unsigned mask_bits(lane_mask mask)
{
    return half_bits(mask.low) | half_bits(mask.high) << 4;
}

static inline half four_totals(lanes a, lanes b, lanes c, lanes d)
{
    half ab = half_add_pairs(half_add_pairs(a.low, a.high), half_add_pairs(b.low, b.high));
    half cd = half_add_pairs(half_add_pairs(c.low, c.high), half_add_pairs(d.low, d.high));
    return half_add_pairs(ab, cd);
}

static inline lanes totals(const lanes rows[LANES])
{
    return (lanes){four_totals(rows[0], rows[1], rows[2], rows[3]),
                   four_totals(rows[4], rows[5], rows[6], rows[7])};
}

static inline float total(lanes a)
{
    return half_first(four_totals(a, a, a, a));
}

static inline void gather_half(half to[QUAD], const float *from, const uint32_t *offsets)
{
    to[0] = half_fetch(from + offsets[0]);
    to[1] = half_fetch(from + offsets[1]);
    to[2] = half_fetch(from + offsets[2]);
    to[3] = half_fetch(from + offsets[3]);
    half_transpose(to);
}

static inline void gather(lanes to[QUAD], const float *from, const uint32_t *offsets)
{
    half low[QUAD], high[QUAD];
    gather_half(low, from, offsets);
    gather_half(high, from, offsets + 4);
    to[0] = (lanes){low[0], high[0]};
    to[1] = (lanes){low[1], high[1]};
    to[2] = (lanes){low[2], high[2]};
    to[3] = (lanes){low[3], high[3]};
}

static inline void store_half_quads(float *to, half a, half b, half c, half d)
{
    half rows[QUAD] = {a, b, c, d};
    half_transpose(rows);
    store(to, (lanes){rows[0], rows[1]});
    store(to + LANES, (lanes){rows[2], rows[3]});
}

static inline void store_quads(float *to, lanes a, lanes b, lanes c, lanes d)
{
    store_half_quads(to, a.low, b.low, c.low, d.low);
    store_half_quads(to + 4 * QUAD, a.high, b.high, c.high, d.high);
}

#endif
