/* Nonlinear least squares by Levenberg and Marquardt's method, which cminpack supplies, and how
 * well the answer is determined. */
#ifndef STUDY_FIT_LEAST_SQUARES_H
#define STUDY_FIT_LEAST_SQUARES_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"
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

/* The problem made linear about its solution. Unknowns are counted in their steps. */
struct uncertainty {
    const struct problem *problem;
    double *residuals, *slopes;
    double *scratch;                            /* room for one more set of residuals */
    double effect[MAX_UNKNOWNS];                /* the length of each column of slopes */
    double inverse[MAX_UNKNOWNS][MAX_UNKNOWNS]; /* of slopes^T slopes */
    double persistence;                         /* the correlation of one residual with the next */
};

/* Also sets each unknown's standard error. Free it after a failure too. */
enum status uncertainty_measure(struct uncertainty *uncertainty, const struct problem *problem,
                                struct error *error);
void uncertainty_free(struct uncertainty *uncertainty);

/* How far each value would move if the residuals were `other`. Returns how much those differ. */
double uncertainty_shifts(const struct uncertainty *uncertainty, const double *other,
                          double shifts[MAX_UNKNOWNS]);

/* Adds a line for each thing that makes the values less sure than they look. `noise` is how much
 * the residuals differ between runs that should be alike. */
void uncertainty_warn(const struct uncertainty *uncertainty, double noise, struct buffer *notes);

#endif
