/* What the passes over pairs of neighbours share.
 *
 * The smoothing kernel is a bell. With distance q in supports and u = 1 - q^2,
 *     W = bell_scale u^2 (u + BELL)^17.
 * It is as wide as Wendland's C2, but needs no square root, and its spectrum is far weaker at the
 * scale of the spacing, so the density depends less on how the droplets happen to be packed. */
#ifndef PHYSICS_WATER_SPH_LOOPS_SMOOTHING_KERNEL_H
#define PHYSICS_WATER_SPH_LOOPS_SMOOTHING_KERNEL_H

#include "physics/water/sph/loops/shell.h"
#include "physics/water/sph/settings.h"

/* A droplet and one chunk of its neighbours, from one array of quads. */
struct pairs {
    lanes3 difference; /* of the first three floats: the droplet's less the neighbours' */
    lanes own, other;  /* the fourth */
};

static inline struct pairs pairs_of(const float *quads, int slot, const uint32_t *others)
{
    lanes other[QUAD];
    gather(other, quads, others);
    const float *own = quads + QUAD * (size_t)slot;
    return (struct pairs){sub3(splat3(own), vector_part(other)), splat(own[3]), other[3]};
}

/* W = bell_scale height, and dW/dq = -bell_scale STEEPNESS slope q. */
struct bell {
    lanes height, slope;
};

static const double STEEPNESS = 2 * (2 + 17);

static inline struct bell bell_at(lanes distance_squared)
{
    lanes u = positive_part(sub(splat(1), distance_squared)), t = add(u, every(BELL));
    lanes t2 = mul(t, t), t4 = mul(t2, t2), t8 = mul(t4, t4);
    lanes shared = mul(u, mul(t8, t8));
    return (struct bell){mul(shared, mul(u, t)), mul(shared, add(u, every(4 * BELL / STEEPNESS)))};
}

/* Turns a sum of slopes into a gradient of W, 1/m. */
static inline double bell_gradient(const struct scales *scales)
{
    return STEEPNESS * scales->bell_scale / scales->support;
}

/* A running sum for each droplet of a block, not yet added across the lanes. */
struct tally {
    lanes of[BLOCK];
};

/* Adds to the `sum` of the chunk's owner, which stays in a register, and returns it. */
static inline lanes tally_add(struct tally *tally, struct chunk chunk, lanes sum, lanes amount)
{
    sum = add(mul(sum, splat(chunk.follows)), amount);
    tally->of[chunk.owner] = sum;
    return sum;
}

/* Of the eight droplets from slot `first`. */
static inline lanes tally_totals(const struct tally *tally, int first)
{
    return totals(tally->of + first % BLOCK);
}

struct tally3 {
    struct tally x, y, z;
};

static inline lanes3 tally3_add(struct tally3 *tally, struct chunk chunk, lanes3 sum, lanes3 amount)
{
    return (lanes3){tally_add(&tally->x, chunk, sum.x, amount.x),
                    tally_add(&tally->y, chunk, sum.y, amount.y),
                    tally_add(&tally->z, chunk, sum.z, amount.z)};
}

static inline lanes3 tally3_totals(const struct tally3 *tally, int first)
{
    return (lanes3){tally_totals(&tally->x, first), tally_totals(&tally->y, first),
                    tally_totals(&tally->z, first)};
}

#endif
