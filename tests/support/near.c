#include "support/suite.h"

void check_near(double value, double expected, double tolerance, const char *expression,
                const char *file, int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        ck_abort_msg("%s:%d: %s is %.12g, not %.12g +- %.3g", file, line, expression, value,
                     expected, tolerance);
    }
}
