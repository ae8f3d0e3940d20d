#include "draw/readout.h"

#include <stdbool.h>
#include <stdio.h>

#include "base/maths.h"

struct readout readout_to(double value, int digits, int decimals)
{
    struct readout out = {"-"};
    if (!isfinite(value)) {
        return out;
    }
    double exponent = value == 0 ? 0 : floor(log10(fabs(value)));
    int wanted = (int)clamp(digits - 1 - exponent, 0, decimals);
    if (exponent > digits + 1 || wanted > digits + 2) {
        snprintf(out.text, sizeof out.text, "%.*e", (int)clamp(digits - 2, 1, 15), value);
    } else {
        bool rounds_to_zero = fabs(value) < 0.5 * pow(10, -wanted);
        snprintf(out.text, sizeof out.text, "%.*f", wanted, rounds_to_zero ? 0 : value);
    }
    return out;
}

struct readout readout(double value, int digits)
{
    return readout_to(value, digits, 400);
}
