/* Nonlinear least squares by Levenberg and Marquardt's method, which cminpack supplies. */
#ifndef STUDY_FIT_LEAST_SQUARES_H
#define STUDY_FIT_LEAST_SQUARES_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

enum {
    MAX_UNKNOWNS = 16,
    UNKNOWN_NAME_SIZE = 80,
};

struct unknown {
    char name[UNKNOWN_NAME_SIZE];
    const char *unit;
    double value, error; /* the standard error */
    double low, high;
    double step; /* of its finite differences: wide enough to step over the model's noise */
};

struct problem {
    struct unknown *unknowns;
    int count;
    size_t residual_count;
    double first_stride; /* the longest first move, in steps */
    double resolution;   /* stop once a move is shorter than this many steps */
    int most_rounds;
    /* Any failure but STATUS_FAILED marks values that are to be avoided. */
    enum status (*evaluate)(void *context, const double *values, double *residuals,
                            struct error *error);
    void *context;
};

/* Fails, saying what to install, in a build without cminpack. */
enum status least_squares_available(struct error *error);

/* Moves the unknowns to the least sum of squares. `settled` is false if the rounds ran out. */
enum status least_squares_solve(const struct problem *problem, bool *settled, struct error *error);

/* Fills one column of `stride` numbers for each unknown with the change of the residuals over one
 * of its steps, by central differences about `values`. `scratch` holds one set of residuals. */
enum status least_squares_slopes(const struct problem *problem, const double *values,
                                 double *slopes, size_t stride, double *scratch,
                                 struct error *error);

void unknowns_get_values(const struct unknown *unknowns, int count, double values[MAX_UNKNOWNS]);

#endif
