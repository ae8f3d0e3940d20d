/* Series of measured angles. NAN marks a gap. */

#include "base/maths.h"
#include "table/import/meaning.h"
#include "table/table.h"

static const double TURN = 2 * PI;

/* Noise may carry a wrapped angle a little past its limits. */
static const double WRAPPED_SPAN = 1.1;

static size_t count_steps_over(const double *angles, size_t count, double size)
{
    size_t steps = 0;
    for (size_t row = 1; row < count; row++) {
        steps += fabs(angles[row] - angles[row - 1]) > size;
    }
    return steps;
}

const char *angles_evident_unit(const double *angles, size_t count, const char **reason)
{
    double span = values_spread(angles, count);
    if (span < WRAPPED_SPAN * 360 && count_steps_over(angles, count, 270) > 0) {
        *reason = "it wraps round at 360";
        return "deg";
    }
    if (4 * count_steps_over(angles, count, WRAPPED_SPAN * TURN) > count) {
        *reason = "in radians it would turn more than once between rows";
        return "deg";
    }
    size_t wraps = count_steps_over(angles, count, 0.85 * TURN);
    if (span <= TURN && wraps > 0 && count_steps_over(angles, count, 0.15 * TURN) == wraps &&
        4 * wraps < count) {
        *reason = "it wraps round at 2 pi";
        return "rad";
    }
    return NULL;
}

struct unwrapping angles_unwrap(double *angles, const double *times, size_t count)
{
    struct unwrapping result = {0};
    if (!(values_spread(angles, count) < WRAPPED_SPAN * TURN)) {
        return result;
    }
    double turns = 0;
    double last = NAN;
    double last_time = 0;
    double interval = INFINITY;
    double rate = 0; /* smoothed over the last few rows */
    for (size_t row = 0; row < count; row++) {
        double time = times ? times[row] : (double)row;
        if (isnan(angles[row])) {
            continue;
        }
        if (!isnan(last)) {
            /* Over a gap the bottle may turn by more than half a turn. */
            double elapsed = time - last_time;
            double drift = elapsed > 1.5 * interval ? rate * elapsed : 0;
            drift = fabs(drift) < 4 * TURN ? drift : 0;
            double more = round((last + drift - angles[row]) / TURN) - turns;
            turns += more;
            result.jumps += more != 0;
            angles[row] += turns * TURN;

            double step = angles[row] - last;
            result.largest_step = fmax(result.largest_step, fabs(step));
            if (elapsed > 0) {
                rate += (isinf(interval) ? 1 : 0.3) * (step / elapsed - rate);
                interval = fmin(interval, elapsed);
            }
        }
        last = angles[row];
        last_time = time;
    }
    return result;
}
