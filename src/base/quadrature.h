/* Three-point Gauss-Legendre quadrature on [0, 1]: exact for polynomials up to the fifth degree,
 * which covers every moment of a cone. */
#ifndef BASE_QUADRATURE_H
#define BASE_QUADRATURE_H

enum {
    GAUSS_POINTS = 3
};

static const double GAUSS_NODE[GAUSS_POINTS] = {0.1127016653792583115, 0.5, 0.8872983346207416885};
static const double GAUSS_WEIGHT[GAUSS_POINTS] = {5.0 / 18, 8.0 / 18, 5.0 / 18};

#endif
