/* Fitting a scene's parameters, or a ring-down, to a measurement by least squares. */
#ifndef STUDY_FIT_FIT_H
#define STUDY_FIT_FIT_H

#include "scenario/scenario.h"
#include "study/fit/least_squares.h"
#include "table/import/heading.h"
#include "table/table.h"

/* The name under which a fit reports the measurement's time at the scene's t = 0. */
#define TIME_OFFSET "time_offset"

struct fit_request {
    const struct table *measured; /* with a column t_s */
    const char *keys;             /* the free parameters, between commas */
    const char *columns;          /* to compare, between commas; NULL: the fit chooses */
    double from, to;              /* the measured times to use, or AUTO */
    double offset;                /* AUTO: fitted */
    bool landing;                 /* follows a thrown bottle past its first touch */
    int threads;
    /* Called before each simulation with the values that it tries. May be NULL. */
    void (*progress)(void *context, int run, const struct unknown *unknowns, const double *values,
                     int count);
    void *context;
};

/* Start with `{0}`, and free it after a failure too. */
struct fit_result {
    struct unknown values[MAX_UNKNOWNS];
    double theory[MAX_UNKNOWNS];
    bool has_theory[MAX_UNKNOWNS];
    int count;
    char column_unit[HEADING_SIZE]; /* of a ring-down's rest and amplitude */
    /* t_s on the model's clock and file_t_s on the measurement's; then, for each column compared,
     * NAME, model_NAME and residual_NAME. */
    struct table residuals;
    struct buffer notes; /* lines for the user: what was compared, the residual, and warnings */
};

/* Starts from the scenario's values, and leaves the fitted ones in it. */
enum status fit_scene(struct scenario *scenario, const struct fit_request *request,
                      struct fit_result *result, struct error *error);

/* Fits rest + amplitude exp(-gamma t) cos(omega t + phi) to one column, with t counted from the
 * first row used. Theory comes from the scenario's comparisons; it may be NULL. */
enum status fit_ringdown(const struct scenario *scenario, const struct fit_request *request,
                         struct fit_result *result, struct error *error);

void fit_result_free(struct fit_result *result);

/* What both kinds of fit share: choosing rows, and telling the residual. */

/* A span of measured time, s. */
struct window {
    double from, to;
};

/* False at a NAN. */
static inline bool window_holds(struct window window, double time)
{
    return time >= window.from && time <= window.to;
}

/* The measured times, and their span within --from and --to. */
enum status fit_find_times(const struct fit_request *request, const double **times,
                           struct window *window, struct error *error);

/* The size at which a gyroscope's column is cut off, or INFINITY. Rows at it are not fitted. */
double fit_sensor_limit(const struct table *measured, int column);

/* Starts the table of residuals with the rows inside the window. */
enum status fit_report_times(const struct fit_request *request, struct window window, double offset,
                             struct fit_result *result, struct error *error);

/* Adds one measured column, less `shift`, beside what `model` gives at each time of the table. */
enum status fit_report_column(const struct fit_request *request, struct window window, int column,
                              double shift, double (*model)(const void *context, double time),
                              const void *context, struct fit_result *result, struct error *error);

#endif
