#include "study/sweep/tally.h"

#include "base/maths.h"

void tally_add(struct tally *tally, const struct outcome *outcome)
{
    tally->throws++;
    if (outcome->unstable) {
        tally->unstable++;
        return;
    }
    tally->upright += outcome->phase == PHASE_UPRIGHT;
    tally->clean += outcome_is_clean(outcome);
    tally->undecided += !phase_is_verdict(outcome->phase);
    tally->touched += outcome->touched;
    tally->angle_sum += outcome->touchdown_angle;
    tally->spin_ratio_sum += outcome->spin_ratio;
}

/* The rates along each axis, weighted by the inverse square of their distance. */
static double support_of(const double *rates, const int *counts, int axis_count, int cell)
{
    const int reach = 8;
    double support = 0;
    int stride = 1;
    for (int a = axis_count - 1; a >= 0; stride *= counts[a--]) {
        int index = cell / stride % counts[a];
        for (int step = -reach; step <= reach; step++) {
            bool inside = step != 0 && index + step >= 0 && index + step < counts[a];
            if (inside && !isnan(rates[cell + step * stride])) {
                support += rates[cell + step * stride] / square(step);
            }
        }
    }
    return support;
}

int most_forgiving(const double *rates, const int *counts, int axis_count)
{
    int cells = 1;
    for (int a = 0; a < axis_count; a++) {
        cells *= counts[a];
    }
    int best = -1;
    double best_rate = 0, best_support = INFINITY;
    for (int cell = 0; cell < cells; cell++) {
        if (rates[cell] >= best_rate) {
            double support = support_of(rates, counts, axis_count, cell);
            if (rates[cell] > best_rate || support > best_support) {
                best = cell;
                best_rate = rates[cell];
                best_support = support;
            }
        }
    }
    return best;
}
