/* The operations of plain.h on one AVX2 register. */
#ifndef PHYSICS_WATER_SPH_LANES_AVX2_H
#define PHYSICS_WATER_SPH_LANES_AVX2_H

#include <immintrin.h>
#include <stdint.h>

#include "physics/water/sph/droplets.h"

typedef __m256 lanes;
typedef __m256 lane_mask;

#define splat _mm256_set1_ps
#define fetch _mm256_loadu_ps
#define store _mm256_storeu_ps
#define add _mm256_add_ps
#define sub _mm256_sub_ps
#define mul _mm256_mul_ps
#define divide _mm256_div_ps
#define root _mm256_sqrt_ps
#define larger _mm256_max_ps
#define smaller _mm256_min_ps

static inline lane_mask less(lanes a, lanes b)
{
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

static inline lanes choose(lane_mask mask, lanes yes, lanes no)
{
    return _mm256_blendv_ps(no, yes, mask);
}

static inline unsigned mask_bits(lane_mask mask)
{
    return (unsigned)_mm256_movemask_ps(mask);
}

static inline lanes totals(const lanes rows[LANES])
{
    lanes low = _mm256_hadd_ps(_mm256_hadd_ps(rows[0], rows[1]), _mm256_hadd_ps(rows[2], rows[3]));
    lanes high = _mm256_hadd_ps(_mm256_hadd_ps(rows[4], rows[5]), _mm256_hadd_ps(rows[6], rows[7]));
    return add(_mm256_permute2f128_ps(low, high, 0x20), _mm256_permute2f128_ps(low, high, 0x31));
}

static inline float total(lanes a)
{
    lanes pairs = _mm256_hadd_ps(a, a), fours = _mm256_hadd_ps(pairs, pairs);
    return _mm256_cvtss_f32(fours) + _mm_cvtss_f32(_mm256_extractf128_ps(fours, 1));
}

/* Swaps rows and columns within each half of four registers. */
static inline void transpose(lanes to[QUAD], lanes a, lanes b, lanes c, lanes d)
{
    lanes ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    lanes cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    to[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    to[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xee);
    to[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    to[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xee);
}

/* Eight loads and a transposition cost less than the processor's own gather instructions. */
static inline void gather(lanes to[QUAD], const float *from, const uint32_t *offsets)
{
    transpose(to, _mm256_loadu2_m128(from + offsets[4], from + offsets[0]),
              _mm256_loadu2_m128(from + offsets[5], from + offsets[1]),
              _mm256_loadu2_m128(from + offsets[6], from + offsets[2]),
              _mm256_loadu2_m128(from + offsets[7], from + offsets[3]));
}

static inline void store_quads(float *to, lanes a, lanes b, lanes c, lanes d)
{
    lanes rows[QUAD];
    transpose(rows, a, b, c, d);
    _mm256_storeu2_m128(to + 4 * QUAD, to, rows[0]);
    _mm256_storeu2_m128(to + 5 * QUAD, to + QUAD, rows[1]);
    _mm256_storeu2_m128(to + 6 * QUAD, to + 2 * QUAD, rows[2]);
    _mm256_storeu2_m128(to + 7 * QUAD, to + 3 * QUAD, rows[3]);
}

#endif
