/* Elementary functions that give the same bits on every machine.
 *
 * Each C library rounds sin(), exp() and the rest in its own way, and splashing water magnifies
 * the last bit. These use only + - * / and sqrt, which IEEE 754 fixes exactly. Anything that
 * reaches a result must call them instead of libm's. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include <math.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

double portable_sin(double angle);
double portable_cos(double angle);
double portable_atan2(double y, double x);
double portable_exp(double x);
double portable_log(double x);
double portable_cbrt(double x);
double portable_tanh(double x);

/* The same direction as `angle`, between -pi and pi. */
double wrap_angle(double angle);

/* Three-point Gauss-Legendre quadrature on [0, 1]: exact for polynomials up to the fifth degree,
 * which covers every moment of a cone. */
#define GAUSS_POINTS 3
static const double GAUSS_NODE[GAUSS_POINTS] = {0.1127016653792583115, 0.5, 0.8872983346207416885};
static const double GAUSS_WEIGHT[GAUSS_POINTS] = {5.0 / 18, 8.0 / 18, 5.0 / 18};

static inline double square(double x)
{
    return x * x;
}

static inline double clamp(double x, double low, double high)
{
    return x < low ? low : (x > high ? high : x);
}

/* Solves matrix x = vector by Gauss-Jordan elimination, and leaves x in `vector`. The matrix is
 * stored row by row, and is used up. Rows are never exchanged, which is safe for a positive
 * definite matrix, such as a mass or a stiffness. */
void linear_solve(int size, double *matrix, double *vector);

/* Linear least squares in a few terms, by the normal equations. Start with `{.terms = N}`. */

enum {
    MOST_TERMS = 6,
};

struct regression {
    int terms, count;
    double products[MOST_TERMS * MOST_TERMS], projections[MOST_TERMS], squares;
    double factors[MOST_TERMS], residual; /* the answer, and the rms of what it leaves */
};

/* One observation: `value` should be the sum of each term times its factor. */
void regression_add(struct regression *regression, const double *terms, double value);
void regression_solve(struct regression *regression);

/* How often something succeeds, and how well that is known. */
struct rate {
    double value;
    double low, high; /* Wilson's 95 % interval */
};

/* Of no tries: 0, between 0 and 1. */
struct rate rate_of(int successes, int tries);

#endif
