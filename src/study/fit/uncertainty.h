/* How well a least-squares fit is determined, from the problem made linear about its solution. */
#ifndef STUDY_FIT_UNCERTAINTY_H
#define STUDY_FIT_UNCERTAINTY_H

#include "study/fit/least_squares.h"
#include "text/buffer.h"

/* Unknowns are counted in their steps. */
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
