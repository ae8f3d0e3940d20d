/* Nonlinear least squares by Levenberg and Marquardt's method, which cminpack supplies, and how
 * well the answer is determined. */
#ifndef STUDY_FIT_LEAST_SQUARES_H
#define STUDY_FIT_LEAST_SQUARES_H

#include <stdbool.h>
#include <stddef.h>

#include "text/buffer.h"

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
    bool is_noisy; /* so an unknown may have less effect than the noise */
    /* Any failure but STATUS_FAILED marks values that are to be avoided. */
    enum status (*evaluate)(void *context, const double *values, double *residuals,
                            struct error *error);
    /* Fills a column for each unknown with the change of the residuals over one of its steps. If it
     * is NULL, finite differences do. */
    void (*slopes)(const struct problem *problem, const double *values, double *slopes,
                   size_t stride);
    /* For a noisy model: makes later evaluations use other random numbers. May be NULL. */
    void (*reseed)(void *context, int repeat);
    void *context;
};

/* Moves the unknowns to the least sum of squares. `settled` is false if the rounds ran out.
 * In a build without cminpack it fails, and says what to install. */
enum status least_squares_solve(const struct problem *problem, bool *settled, struct error *error);

void unknowns_get_values(const struct unknown *unknowns, int count, double values[MAX_UNKNOWNS]);

/* Sets each unknown's standard error, and adds a line for each thing that makes the values less
 * sure than they look. */
enum status least_squares_assess(const struct problem *problem, struct buffer *notes,
                                 struct error *error);

#endif
