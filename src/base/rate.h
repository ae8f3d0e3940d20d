/* How often something succeeds, and how well that is known. */
#ifndef BASE_RATE_H
#define BASE_RATE_H

struct rate {
    double value;
    double low, high; /* Wilson's 95 % interval */
};

/* Of no tries: 0, between 0 and 1. */
struct rate rate_of(int successes, int tries);

#endif
