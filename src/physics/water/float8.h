/* Eight floats worked on at once. With the vector types of GCC and Clang, + - * / and comparisons
 * apply lane by lane, and round as they do on single floats: every machine gives the same bits. */
#ifndef PHYSICS_WATER_FLOAT8_H
#define PHYSICS_WATER_FLOAT8_H

#include <string.h>
#ifdef __AVX2__
#include <immintrin.h>
#endif

enum {
    WIDTH = 8
};

typedef float float4 __attribute__((vector_size(16)));
typedef float float8 __attribute__((vector_size(32)));
typedef float loose8 __attribute__((vector_size(32), aligned(4))); /* anywhere in an array */
typedef int int8 __attribute__((vector_size(32))); /* a comparison gives -1 or 0 in each lane */

/* The step and its stages are compiled a second time, for AVX2 (rules.mk), under these names. */
#ifdef IS_AVX2_TWIN
#define water_project water_project_avx2
#define water_advect water_advect_avx2
#define transfer_to_grid transfer_to_grid_avx2
#define find_surface find_surface_avx2
#define add_forces add_forces_avx2
#define solve_pressure solve_pressure_avx2
#define poisson_solve poisson_solve_avx2
#define mix_pressure_lanes mix_pressure_lanes_avx2
#define diffuse_momentum diffuse_momentum_avx2
#define apply_viscosity apply_viscosity_avx2
#define apply_pressure apply_pressure_avx2
#define extrapolate extrapolate_avx2
#define advect_markers advect_markers_avx2
#endif

/* Inlining keeps vectors in registers, and unrolling turns small arrays of them into names. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

INLINE float8 all(float value)
{
    return (float8){value, value, value, value, value, value, value, value};
}

/* Eight neighbours in an array, from any place in it. */
INLINE float8 eight(const float *from)
{
    return *(const loose8 *)from;
}

INLINE void put_eight(float *onto, float8 values)
{
    *(loose8 *)onto = values;
}

INLINE float8 where(int8 condition, float8 yes, float8 no)
{
    return (float8)((condition & (int8)yes) | (~condition & (int8)no));
}

INLINE float8 larger(float8 a, float8 b)
{
    return where(a > b, a, b);
}

INLINE float8 smaller(float8 a, float8 b)
{
    return where(a < b, a, b);
}

INLINE int8 whole_part(float8 positive)
{
    return __builtin_convertvector(positive, int8);
}

INLINE float8 as_float(int8 whole)
{
    return __builtin_convertvector(whole, float8);
}

INLINE float8 lerp(float8 a, float8 b, float8 share)
{
    return a + share * (b - a);
}

INLINE double lane_sum(float8 a)
{
    double sum = 0;
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        sum += a[lane];
    }
    return sum;
}

INLINE float4 first_four(float8 a)
{
    return (float4){a[0], a[1], a[2], a[3]};
}

/* These operations have no operator. Each is defined in plain C, and then made fast for AVX2. */
#ifndef __AVX2__

/* Bit n is set if the condition holds in lane n. */
INLINE int lane_bits(int8 condition)
{
    int bits = 0;
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        bits |= condition[lane] & 1 << lane;
    }
    return bits;
}

/* Each lane reads the four floats that start at its index. */
INLINE void gather_fours(const float *from, const int index[WIDTH], float8 four[4])
{
    UNROLL
    for (int k = 0; k < 4; k++) {
        const float *at = from + k;
        four[k] = (float8){at[index[0]], at[index[1]], at[index[2]], at[index[3]],
                           at[index[4]], at[index[5]], at[index[6]], at[index[7]]};
    }
}

/* The four floats of each lane, side by side. */
INLINE void transpose_fours(const float8 four[4], float4 of_lane[WIDTH])
{
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        of_lane[lane] = (float4){four[0][lane], four[1][lane], four[2][lane], four[3][lane]};
    }
}

/* Between eight pairs in memory, and their first and second members. */
INLINE void split_pairs(const float *from, float8 two[2])
{
    UNROLL
    for (int k = 0; k < 2; k++) {
        const float *at = from + k;
        two[k] = (float8){at[0], at[2], at[4], at[6], at[8], at[10], at[12], at[14]};
    }
}

INLINE void join_pairs(float *onto, float8 first, float8 second)
{
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        onto[2 * lane] = first[lane];
        onto[2 * lane + 1] = second[lane];
    }
}

#else

INLINE void split_pairs(const float *from, float8 two[2])
{
    float8 a = _mm256_loadu2_m128(from + 8, from), b = _mm256_loadu2_m128(from + 12, from + 4);
    two[0] = _mm256_shuffle_ps(a, b, 0x88);
    two[1] = _mm256_shuffle_ps(a, b, 0xdd);
}

INLINE void join_pairs(float *onto, float8 first, float8 second)
{
    _mm256_storeu2_m128(onto + 8, onto, _mm256_unpacklo_ps(first, second));
    _mm256_storeu2_m128(onto + 12, onto + 4, _mm256_unpackhi_ps(first, second));
}

INLINE int lane_bits(int8 condition)
{
    return _mm256_movemask_ps((__m256)condition);
}

/* Two 4 x 4 matrices at once. */
INLINE void transpose_halves(const float8 in[4], float8 out[4])
{
    float8 a = _mm256_shuffle_ps(in[0], in[1], 0x44), b = _mm256_shuffle_ps(in[0], in[1], 0xee);
    float8 c = _mm256_shuffle_ps(in[2], in[3], 0x44), d = _mm256_shuffle_ps(in[2], in[3], 0xee);
    out[0] = _mm256_shuffle_ps(a, c, 0x88);
    out[1] = _mm256_shuffle_ps(a, c, 0xdd);
    out[2] = _mm256_shuffle_ps(b, d, 0x88);
    out[3] = _mm256_shuffle_ps(b, d, 0xdd);
}

INLINE void gather_fours(const float *from, const int index[WIDTH], float8 four[4])
{
    float8 rows[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        rows[k] = _mm256_loadu2_m128(from + index[k + 4], from + index[k]);
    }
    transpose_halves(rows, four);
}

INLINE void transpose_fours(const float8 four[4], float4 of_lane[WIDTH])
{
    float8 rows[4];
    transpose_halves(four, rows);
    UNROLL
    for (int k = 0; k < 4; k++) {
        of_lane[k] = _mm256_castps256_ps128(rows[k]);
        of_lane[k + 4] = _mm256_extractf128_ps(rows[k], 1);
    }
}

#endif

/* Each lane in turn adds to the four floats that start at its index. */
INLINE void scatter_fours(float *onto, const int index[WIDTH], const float8 four[4])
{
    float4 of_lane[WIDTH];
    transpose_fours(four, of_lane);
    UNROLL
    for (int lane = 0; lane < WIDTH; lane++) {
        float4 sum;
        memcpy(&sum, onto + index[lane], sizeof sum);
        sum += of_lane[lane];
        memcpy(onto + index[lane], &sum, sizeof sum);
    }
}

#endif
