#include "draw/axis.h"

#include <string.h>

#include "base/maths.h"
#include "text/number.h"

/* Forgives rounding, in steps: 0.3 is a multiple of 0.1. */
static const double SLACK = 1e-6;

double round_up_nicely(double value)
{
    double power = pow(10, floor(log10(value)));
    double digit = value / power - SLACK;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

struct ticks ticks_between(double low, double high, double most_gaps)
{
    double step = round_up_nicely((high - low) / fmax(most_gaps, 1));
    double first = ceil(low / step - SLACK);
    double count = floor(high / step + SLACK) - first + 1;
    return (struct ticks){first * step, step, count >= 0 && count < 1e4 ? (int)count : 0};
}

int tick_label(char text[LABEL_SIZE], double value, double step)
{
    step = fabs(step);
    value = fabs(value) < step * SLACK ? 0 : value;
    double digits = floor(log10(fabs(value)) + SLACK) - floor(log10(step) + SLACK) + 1;
    number_format_rounded(text, value, isfinite(digits) ? (int)clamp(digits, 1, 15) : 4);
    return (int)strlen(text);
}
