#include "base/rate.h"

#include "base/maths.h"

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
