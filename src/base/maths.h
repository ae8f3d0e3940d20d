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

static inline double square(double x)
{
    return x * x;
}

static inline double clamp(double x, double low, double high)
{
    return x < low ? low : (x > high ? high : x);
}

#endif
