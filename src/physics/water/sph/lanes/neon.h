/* Four floats in a NEON register of a 64-bit ARM. halves.h makes eight of two. */
#ifndef PHYSICS_WATER_SPH_LANES_NEON_H
#define PHYSICS_WATER_SPH_LANES_NEON_H

#include <arm_neon.h>

typedef float32x4_t half;

#define half_splat vdupq_n_f32
#define half_fetch vld1q_f32
#define half_store vst1q_f32
#define half_add vaddq_f32
#define half_sub vsubq_f32
#define half_mul vmulq_f32
#define half_divide vdivq_f32
#define half_root vsqrtq_f32
#define half_add_pairs vpaddq_f32

static inline float half_first(half a)
{
    return vgetq_lane_f32(a, 0);
}

static inline half half_less(half a, half b)
{
    return vreinterpretq_f32_u32(vcltq_f32(a, b));
}

static inline half half_choose(half mask, half yes, half no)
{
    return vbslq_f32(vreinterpretq_u32_f32(mask), yes, no);
}

/* NEON's own maximum and minimum treat NaN and -0 differently from plain.h. */
static inline half half_larger(half a, half b)
{
    return half_choose(half_less(b, a), a, b);
}

static inline half half_smaller(half a, half b)
{
    return half_choose(half_less(a, b), a, b);
}

static inline unsigned half_bits(half mask)
{
    const uint32x4_t bits = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vreinterpretq_u32_f32(mask), bits));
}

static inline void half_transpose(half rows[4])
{
    half even_low = vzip1q_f32(rows[0], rows[2]), even_high = vzip2q_f32(rows[0], rows[2]);
    half odd_low = vzip1q_f32(rows[1], rows[3]), odd_high = vzip2q_f32(rows[1], rows[3]);
    rows[0] = vzip1q_f32(even_low, odd_low);
    rows[1] = vzip2q_f32(even_low, odd_low);
    rows[2] = vzip1q_f32(even_high, odd_high);
    rows[3] = vzip2q_f32(even_high, odd_high);
}

#include "physics/water/sph/lanes/halves.h"

#endif
