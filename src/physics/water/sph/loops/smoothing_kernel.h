/* What the passes over pairs of neighbours share.
 *
 * The smoothing kernel is a bell. With distance q in supports and u = 1 - q^2,
 *     W = kernel_scale u^2 (u + KERNEL_SHAPE)^17.
 * It is as wide as Wendland's C2, but needs no square root, and its spectrum is far weaker at the
 * scale of the spacing, so the density depends less on how the droplets happen to be packed. */
#ifndef PHYSICS_WATER_SPH_LOOPS_SMOOTHING_KERNEL_H
#define PHYSICS_WATER_SPH_LOOPS_SMOOTHING_KERNEL_H

#include "physics/water/sph/loops/shell.h"
#include "physics/water/sph/settings.h"

/* A droplet and one chunk of its neighbours, from one array of quads. */
struct pair_batch {
    lanes3 difference; /* of the first three floats: the droplet's less the neighbours' */
    lanes own, other;  /* the fourth */
};

static inline struct pair_batch pair_batch_of(const float *quads, int slot, const uint32_t *others)
{
    lanes other[QUAD];
    gather(other, quads, others);
    const float *own = quads + QUAD * (size_t)slot;
    return (struct pair_batch){sub3(splat3(own), vector_part(other)), splat(own[3]), other[3]};
}

/* W = kernel_scale height, and dW/dq = -kernel_scale STEEPNESS slope q. */
struct kernel_value {
    lanes height, slope;
};

static const double STEEPNESS = 2 * (2 + 17);

static inline struct kernel_value kernel_at(lanes distance_squared)
{
    lanes u = positive_part(sub(splat(1), distance_squared)), t = add(u, every(KERNEL_SHAPE));
    lanes t2 = mul(t, t), t4 = mul(t2, t2), t8 = mul(t4, t4);
    lanes shared = mul(u, mul(t8, t8));
    return (struct kernel_value){mul(shared, mul(u, t)),
                                 mul(shared, add(u, every(4 * KERNEL_SHAPE / STEEPNESS)))};
}

/* Turns a sum of slopes into a gradient of W, 1/m. */
static inline double kernel_gradient(const struct scales *scales)
{
    return STEEPNESS * scales->kernel_scale / scales->support;
}

/* A running sum for each droplet of a block, not yet added across the lanes. */
struct pair_sum {
    lanes of[BLOCK];
};

/* Adds to the `sum` of the chunk's owner, which stays in a register, and returns it. */
static inline lanes pair_sum_add(struct pair_sum *sums, struct chunk chunk, lanes sum, lanes amount)
{
    sum = add(mul(sum, splat(chunk.follows)), amount);
    sums->of[chunk.owner] = sum;
    return sum;
}

/* Of the eight droplets from slot `first`. */
static inline lanes pair_sum_totals(const struct pair_sum *sums, int first)
{
    return totals(sums->of + first % BLOCK);
}

struct pair_sum3 {
    struct pair_sum x, y, z;
};

static inline lanes3 pair_sum3_add(struct pair_sum3 *sums, struct chunk chunk, lanes3 sum,
                                   lanes3 amount)
{
    return (lanes3){pair_sum_add(&sums->x, chunk, sum.x, amount.x),
                    pair_sum_add(&sums->y, chunk, sum.y, amount.y),
                    pair_sum_add(&sums->z, chunk, sum.z, amount.z)};
}

static inline lanes3 pair_sum3_totals(const struct pair_sum3 *sums, int first)
{
    return (lanes3){pair_sum_totals(&sums->x, first), pair_sum_totals(&sums->y, first),
                    pair_sum_totals(&sums->z, first)};
}

#endif
