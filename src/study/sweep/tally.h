/* From throws to rates. */
#ifndef STUDY_SWEEP_TALLY_H
#define STUDY_SWEEP_TALLY_H

#include "base/rate.h"
#include "study/sweep/trial.h"

/* Start with `{0}`. An unstable throw says nothing about the bottle, so it counts in no rate and
 * no mean. */
struct tally {
    int throws, upright, unstable;
    int clean;     /* of the upright ones */
    int undecided; /* no verdict when the scene ended: these are not upright */
    int touched;
    double angle_sum, spin_ratio_sum;
};

void tally_add(struct tally *tally, const struct outcome *outcome);

/* The cell with the highest rate. Of equals, the one whose neighbours do best, which lies deepest
 * among throws that land. The last axis runs fastest; NAN is unknown. -1 if no throw landed. */
int most_forgiving(const double *rates, const int *counts, int axis_count);

#endif
