/* Each function shrinks its argument by an identity, then sums a Taylor series. The result is
 * within a few units in the last place. */
#include "base/maths.h"

#include <stdbool.h>
#include <string.h>

/* pi/2 and ln 2, each cut into parts short enough that a whole multiple of one is exact. */
static const double HALF_PI_HIGH = 0x1.921fb54p+0;
static const double HALF_PI_MIDDLE = 0x1.10b461p-30;
static const double HALF_PI_LOW = 0x1.a62633145c06ep-58;
static const double LN2_HIGH = 0x1.62e42feep-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

static const double INVERSE_FACTORIAL[] = {
    1.0,
    1.0,
    1.0 / 2,
    1.0 / 6,
    1.0 / 24,
    1.0 / 120,
    1.0 / 720,
    1.0 / 5040,
    1.0 / 40320,
    1.0 / 362880,
    1.0 / 3628800,
    1.0 / 39916800,
    1.0 / 479001600,
    1.0 / 6227020800,
    1.0 / 87178291200,
    1.0 / 1307674368000,
    1.0 / 20922789888000,
    1.0 / 355687428096000,
};

/* 1/first! - x^2/(first + 2)! + x^4/(first + 4)! - ... */
static double alternating_series(double x, int first)
{
    double sum = 0;
    for (int n = 16 + first; n >= first; n -= 2) {
        sum = INVERSE_FACTORIAL[n] - x * x * sum;
    }
    return sum;
}

/* sin(angle + extra_quarters pi/2) */
static double shifted_sin(double angle, int extra_quarters)
{
    if (!(fabs(angle) < 1e8)) {
        angle = fmod(angle, 2 * PI);
    }
    if (isnan(angle)) {
        return angle;
    }
    double quarters = floor(angle * (2 / PI) + 0.5);
    double x = angle - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;
    unsigned quadrant = (unsigned)((int)quarters + extra_quarters) % 4;
    double value = quadrant % 2 == 0 ? x * alternating_series(x, 1) : alternating_series(x, 0);
    return quadrant < 2 ? value : -value;
}

double portable_sin(double angle)
{
    return shifted_sin(angle, 0);
}

double portable_cos(double angle)
{
    return shifted_sin(angle, 1);
}

/* x (1 + q/3 + q^2/5 + ...): atan x if q = -x^2, and atanh x if q = x^2. For |x| up to 0.2. */
static double odd_series(double x, double q)
{
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2) {
        sum = 1.0 / n + q * sum;
    }
    return x * sum;
}

double portable_atan2(double y, double x)
{
    if (x == 0 && y == 0) {
        return 0;
    }
    bool steep = fabs(y) > fabs(x);
    double tangent = steep ? fabs(x / y) : fabs(y / x);
    for (int halving = 0; halving < 2; halving++) {
        tangent /= 1 + sqrt(1 + tangent * tangent);
    }
    double angle = 4 * odd_series(tangent, -tangent * tangent);
    angle = steep ? PI / 2 - angle : angle;
    return copysign(x < 0 ? PI - angle : angle, y);
}

/* e^x - 1, for |x| up to 0.7. */
static double exp_series(double x)
{
    double sum = 0;
    for (int n = 17; n >= 1; n--) {
        sum = INVERSE_FACTORIAL[n] + x * sum;
    }
    return x * sum;
}

double portable_exp(double x)
{
    if (isnan(x)) {
        return x;
    }
    x = clamp(x, -800, 800);
    double doublings = floor(x / LN2_HIGH + 0.5);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    return ldexp(1 + exp_series(rest), (int)doublings);
}

double portable_log(double x)
{
    if (x == 0) {
        return -(double)INFINITY;
    }
    if (!(x > 0) || isinf(x)) {
        return x > 0 ? x : (double)NAN;
    }
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < sqrt(0.5)) {
        rest *= 2;
        doublings--;
    }
    double s = (rest - 1) / (rest + 1);
    return doublings * LN2_HIGH + (2 * odd_series(s, s * s) + doublings * LN2_LOW);
}

double portable_cbrt(double x)
{
    if (x == 0 || !isfinite(x)) {
        return x;
    }
    double root = copysign(portable_exp(portable_log(fabs(x)) / 3), x);
    return root - (root - x / (root * root)) / 3; /* one Newton step mends the last digits */
}

double portable_tanh(double x)
{
    double twice = 2 * clamp(x, -40, 40);
    double growth = fabs(twice) < 0.7 ? exp_series(twice) : portable_exp(twice) - 1;
    return growth / (growth + 2);
}

double wrap_angle(double angle)
{
    return angle - 2 * PI * floor(angle / (2 * PI) + 0.5);
}

void linear_solve(int size, double *matrix, double *vector)
{
    for (int pivot = 0; pivot < size; pivot++) {
        for (int row = 0; row < size; row++) {
            double factor =
                row == pivot ? 0 : matrix[row * size + pivot] / matrix[pivot * size + pivot];
            for (int column = 0; column < size; column++) {
                matrix[row * size + column] -= factor * matrix[pivot * size + column];
            }
            vector[row] -= factor * vector[pivot];
        }
    }
    for (int row = 0; row < size; row++) {
        vector[row] /= matrix[row * size + row];
    }
}

void regression_add(struct regression *regression, const double *terms, double value)
{
    for (int i = 0; i < regression->terms; i++) {
        for (int j = 0; j < regression->terms; j++) {
            regression->products[i * regression->terms + j] += terms[i] * terms[j];
        }
        regression->projections[i] += terms[i] * value;
    }
    regression->squares += value * value;
    regression->count++;
}

void regression_solve(struct regression *regression)
{
    memcpy(regression->factors, regression->projections, sizeof regression->factors);
    double products[MOST_TERMS * MOST_TERMS]; /* a copy, so that more may be added later */
    memcpy(products, regression->products, sizeof products);
    linear_solve(regression->terms, products, regression->factors);
    double left = regression->squares;
    for (int i = 0; i < regression->terms; i++) {
        left -= regression->factors[i] * regression->projections[i];
    }
    regression->residual = sqrt(fmax(left, 0) / regression->count);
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
