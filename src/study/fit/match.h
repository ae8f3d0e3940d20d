/* A scene held against a measurement: which parameters are free, which columns are compared, and
 * the residuals between the two. */
#ifndef STUDY_FIT_MATCH_H
#define STUDY_FIT_MATCH_H

#include "scenario/parameters/parameters.h"
#include "study/fit/prediction.h"
#include "study/fit/report.h"

/* What a measured column may differ by, without being wrong. */
enum freedom {
    FREE_IN_NOTHING,
    FREE_IN_TURNS,  /* an angle */
    FREE_IN_ORIGIN, /* a position */
};

struct target {
    int column; /* of the measurement */
    enum freedom freedom;
    double spread; /* of the measured values */
    double weight;
    double shift;    /* what that freedom took off the measurement, at the last comparison */
    double residual; /* rms, at the last comparison */
};

struct match {
    const struct fit_request *request;
    const double *times;
    struct window window; /* the rows that are compared */

    struct scenario scenario; /* its own copy */
    struct session_options options;
    bool is_noisy; /* whether it has droplets */

    /* The parameters, then the time offset, which counts as an unknown only if it is free. */
    struct parameter parameters[MAX_UNKNOWNS];
    struct unknown unknowns[MAX_UNKNOWNS];
    double sizes[MAX_UNKNOWNS]; /* typical of each parameter */
    int parameter_count, unknown_count;

    struct target targets[MAX_PROBES];
    struct probe probes[MAX_PROBES];
    int target_count;

    bool flight_only; /* each simulation ends at the first touch */
    double duration;  /* of each simulation, s */
    struct prediction prediction;
    double predicted_with[MAX_UNKNOWNS];
    int runs;
};

/* Free it after a failure too. */
enum status match_create(struct match *match, const struct scenario *scenario,
                         const struct fit_request *request, struct error *error);
void match_free(struct match *match);

static inline struct unknown *match_offset(struct match *match)
{
    return &match->unknowns[match->parameter_count];
}

/* Gives the parameters these values in `scenario`. */
enum status match_apply(const struct match *match, const double *values, struct scenario *scenario,
                        struct error *error);

/* Makes later simulations last at least this long. */
void match_set_duration(struct match *match, double duration);

/* Simulates, unless the last prediction was for the same values. */
enum status match_predict(struct match *match, const double *values, struct error *error);

/* Holds the prediction against the rows in the window, and returns how many numbers it compared.
 * `residuals` may be NULL. */
size_t match_compare(struct match *match, double offset, double *residuals);

/* That comparison as one number, by which windows of different lengths can be ranked. */
double match_misfit(struct match *match, double offset);

/* match_predict, then match_compare, for a struct problem. */
enum status match_evaluate(void *context, const double *values, double *residuals,
                           struct error *error);

#endif
