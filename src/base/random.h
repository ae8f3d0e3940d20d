/* Seeded random numbers, the same on every machine: SplitMix64 (Steele, Lea and Flood, 2014). */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

/* One seed gives an independent sequence for each `stream`. */
struct random random_seeded(uint64_t seed, uint64_t stream);

uint64_t random_bits(struct random *random);

/* From `low` up to, but never, `high`. */
double random_between(struct random *random, double low, double high);

/* Mean 0, standard deviation 1. */
double random_normal(struct random *random);

#endif
