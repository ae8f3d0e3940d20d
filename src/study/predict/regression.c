#include "study/predict/regression.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"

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
    linear_solve(regression->terms, regression->products, regression->factors);
    double left = regression->squares;
    for (int i = 0; i < regression->terms; i++) {
        left -= regression->factors[i] * regression->projections[i];
    }
    regression->residual = sqrt(fmax(left, 0) / regression->count);
}
