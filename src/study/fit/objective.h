/* A fit's objective function: which parameters of a scene are free, which measured columns are
 * compared, and the residuals between the two. */
#ifndef STUDY_FIT_OBJECTIVE_H
#define STUDY_FIT_OBJECTIVE_H

#include "scenario/parameters/parameters.h"
#include "study/fit/fit.h"
#include "study/fit/probe.h"

enum {
    MAX_TARGETS = 16,
};

/* What a measured column may differ by, without being wrong. */
enum freedom {
    FREE_IN_NOTHING,
    FREE_IN_TURNS,  /* an angle */
    FREE_IN_ORIGIN, /* a position */
};

struct fitted_column {
    int column; /* of the measurement */
    struct probe probe;
    enum freedom freedom;
    double spread; /* of the measured values */
    double limit;  /* of the sensor */
    double weight;
    double shift;    /* what that freedom took off the measurement, at the last comparison */
    double residual; /* rms, at the last comparison */
};

struct objective {
    const struct fit_request *request;
    const double *times;
    struct window span, window; /* the rows that may be used, and those that are compared */

    struct scenario scenario; /* its own copy */
    bool is_noisy;            /* whether it has droplets */

    /* The parameters, then the time offset, which counts as an unknown only if it is free. */
    struct parameter parameters[MAX_UNKNOWNS];
    struct unknown unknowns[MAX_UNKNOWNS];
    double sizes[MAX_UNKNOWNS]; /* typical of each parameter */
    /* The unknown for a base's stiffness k is 1 / sqrt(k), to which a blow's depth and time are in
     * proportion. */
    bool is_softness[MAX_UNKNOWNS];
    int parameter_count, unknown_count;

    struct fitted_column targets[MAX_TARGETS];
    int target_count;

    double frame; /* of the scene as it was given, s */
    bool follows_landing, is_drop;
    bool flight_only;        /* each simulation ends at the first touch */
    double duration;         /* of each simulation, s */
    double flight;           /* until that touch, s; NAN if the scene is no throw */
    struct table prediction; /* a row for each frame, and a column for each target */
    double predicted_with[MAX_UNKNOWNS];
    double touchdown; /* in that prediction, s; or NAN */
    int runs;
    bool settled; /* whether the last solve came to rest */
};

/* Free its scenario and its prediction after a failure too. */
enum status objective_create(struct objective *objective, const struct scenario *scenario,
                             const struct fit_request *request, struct error *error);

static inline struct unknown *objective_offset(struct objective *objective)
{
    return &objective->unknowns[objective->parameter_count];
}

/* Gives the parameters these values in `scenario`. */
enum status objective_apply(const struct objective *objective, const double *values,
                            struct scenario *scenario, struct error *error);

/* Makes later simulations last at least this long. */
void objective_set_duration(struct objective *objective, double duration);

/* Simulates, unless the last prediction was for the same values. */
enum status objective_predict(struct objective *objective, const double *values,
                              struct error *error);

/* A cubic between frames, and a straight line beyond the ends. */
double objective_predicted_at(const struct objective *objective, int target, double time);

/* Holds the prediction against the rows in the window, and returns how many numbers it compared.
 * `residuals` may be NULL. */
size_t objective_compare(struct objective *objective, double offset, double *residuals);

/* That comparison as one number, by which windows of different lengths can be ranked. */
double objective_misfit(struct objective *objective, double offset);

/* objective_predict, then objective_compare, for a struct problem. */
enum status objective_evaluate(void *context, const double *values, double *residuals,
                               struct error *error);

#endif
