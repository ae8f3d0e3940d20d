/* Four floats in an SSE2 register, which every x86-64 has. halves.h makes eight of two. */
#ifndef PHYSICS_WATER_SPH_LANES_SSE2_H
#define PHYSICS_WATER_SPH_LANES_SSE2_H

#include <emmintrin.h>

typedef __m128 half;

#define half_splat _mm_set1_ps
#define half_fetch _mm_loadu_ps
#define half_store _mm_storeu_ps
#define half_add _mm_add_ps
#define half_sub _mm_sub_ps
#define half_mul _mm_mul_ps
#define half_divide _mm_div_ps
#define half_root _mm_sqrt_ps
#define half_larger _mm_max_ps
#define half_smaller _mm_min_ps
#define half_less _mm_cmplt_ps
#define half_first _mm_cvtss_f32

static inline half half_choose(half mask, half yes, half no)
{
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

static inline unsigned half_bits(half mask)
{
    return (unsigned)_mm_movemask_ps(mask);
}

/* a0 + a1, a2 + a3, b0 + b1, b2 + b3 */
static inline half half_add_pairs(half a, half b)
{
    return _mm_add_ps(_mm_shuffle_ps(a, b, 0x88), _mm_shuffle_ps(a, b, 0xdd));
}

static inline void half_transpose(half rows[4])
{
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#include "physics/water/sph/lanes/halves.h"

#endif
