#include "base/random.h"

#include "base/maths.h"

uint64_t random_bits(struct random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

struct random random_seeded(uint64_t seed, uint64_t stream)
{
    struct random mixer = {seed};
    mixer.state = random_bits(&mixer) + stream;
    return (struct random){random_bits(&mixer)};
}

double random_between(struct random *random, double low, double high)
{
    double share = (double)(random_bits(random) >> 11) * 0x1p-53;
    double value = low + (high - low) * share;
    return value < high ? value : low;
}

/* The Box-Muller transform. */
double random_normal(struct random *random)
{
    double radius = sqrt(-2 * portable_log(1 - random_between(random, 0, 1)));
    return radius * portable_cos(random_between(random, 0, 2 * PI));
}
