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

/* Wilson's score interval: the rates p for which the share seen lies within z sqrt(p (1 - p) / n)
 * of p. Unlike "share +- 2 sigma" it stays honest when none land, or all do. */
struct rate rate_of(int successes, int tries)
{
    const double z = 1.959963984540054;
    if (tries == 0) {
        return (struct rate){0, 0, 1};
    }
    double n = tries;
    double share = successes / n;
    double centre = (successes + z * z / 2) / (n + z * z);
    double half_width = z * sqrt(n * share * (1 - share) + z * z / 4) / (n + z * z);
    return (struct rate){share, successes == 0 ? 0 : centre - half_width,
                         successes == tries ? 1 : centre + half_width};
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
