/* Linear least squares in a few terms, by the normal equations. Start with `{.terms = N}`. */
#ifndef STUDY_PREDICT_REGRESSION_H
#define STUDY_PREDICT_REGRESSION_H

enum {
    MOST_TERMS = 5,
};

struct regression {
    int terms, count;
    double products[MOST_TERMS * MOST_TERMS], projections[MOST_TERMS], squares;
    double factors[MOST_TERMS], residual; /* the answer, and the rms of what it leaves */
};

/* One observation: `value` should be the sum of each term times its factor. */
void regression_add(struct regression *regression, const double *terms, double value);
void regression_solve(struct regression *regression);

#endif
