/* What both kinds of fit share: choosing rows, and telling the residual. */
#ifndef STUDY_FIT_REPORT_H
#define STUDY_FIT_REPORT_H

#include "study/fit/fit.h"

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
