/* What both kinds of fit share: choosing rows, and telling the residual. */
#include <stdio.h>
#include <string.h>

#include "study/fit/fit.h"
#include "table/splitter.h"
#include "text/words.h"

static const double POOR_FIT = 0.3;          /* residual over the column's own spread */
static const double POOR_ANGLE = 5 * DEGREE; /* rms; well above the noise of a tracked video */

enum status fit_find_times(const struct fit_request *request, const double **times,
                           struct window *window, struct error *error)
{
    *times = table_values(request->measured, "t_s");
    if (!*times) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the measurement has no time: name it with --map t=COLUMN, or give --fps");
    }
    struct window asked = {unless_auto(request->from, -INFINITY),
                           unless_auto(request->to, INFINITY)};
    *window = (struct window){INFINITY, -INFINITY};
    for (size_t row = 0; row < request->measured->row_count; row++) {
        if (window_holds(asked, (*times)[row])) {
            window->from = fmin(window->from, (*times)[row]);
            window->to = fmax(window->to, (*times)[row]);
        }
    }
    if (window->to <= window->from) {
        return FAIL(error, STATUS_BAD_INPUT, "the measurement spans no time%s",
                    is_auto(request->from) && is_auto(request->to) ? "" : " from --from to --to");
    }
    return STATUS_OK;
}

/* A sensor at its limit repeats its largest value exactly. So may a coarse one, but that repeats
 * other values too; and a steady spin with no noise, but that fills most of the record. */
double fit_sensor_limit(const struct table *measured, int column)
{
    const double *values = measured->columns[column].values;
    if (!text_ends_with(measured->columns[column].name, "omega_rad_s") || table_is_ours(measured)) {
        return INFINITY;
    }
    double largest = 0;
    for (size_t row = 0; row < measured->row_count; row++) {
        largest = fmax(largest, fabs(values[row]));
    }
    size_t run = 0, run_at_limit = 0, run_below = 0, at_limit = 0, below = 0;
    for (size_t row = 0; row < measured->row_count; row++) {
        run = row > 0 && values[row] == values[row - 1] ? run + 1 : 1;
        if (fabs(values[row]) == largest) {
            at_limit++;
            run_at_limit = run > run_at_limit ? run : run_at_limit;
        } else if (fabs(values[row]) > 0.1 * largest) { /* a bottle at rest tells nothing */
            below++;
            run_below = run > run_below ? run : run_below;
        }
    }
    return run_at_limit > 2 * run_below && below > at_limit ? largest : INFINITY;
}

enum status fit_report_times(const struct fit_request *request, struct window window, double offset,
                             struct fit_result *result, struct error *error)
{
    const double *times = table_values(request->measured, "t_s");
    struct table *table = &result->residuals;
    if (!table_add(table, "t_s") || !table_add(table, "file_t_s")) {
        return FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < request->measured->row_count; row++) {
        if (window_holds(window, times[row])) {
            TRY(table_add_row(table, (double[]){times[row] - offset, times[row]}, error));
        }
    }
    char from[NUMBER_SIZE];
    char to[NUMBER_SIZE];
    buffer_printf(&result->notes, "fitted %zu of %zu rows, from %s to %s s\n", table->row_count,
                  request->measured->row_count,
                  number_format_rounded(from, table_at(table, 0, 1), 5),
                  number_format_rounded(to, table_at(table, table->row_count - 1, 1), 5));
    return STATUS_OK;
}

static void describe_residual(const char *name, double residual, double spread,
                              struct buffer *notes)
{
    char number[NUMBER_SIZE];
    struct heading heading = heading_parse(name);
    buffer_printf(notes, "residual of %s: %s%s%s rms", name,
                  number_format_rounded(number, residual, 3), *heading.unit ? " " : "",
                  heading.unit);
    if (strcmp(heading.unit, "rad") == 0) {
        buffer_printf(notes, " (%s degrees)", number_format_rounded(number, residual / DEGREE, 3));
    }
    buffer_add_char(notes, '\n');
    if (residual > POOR_FIT * spread) {
        buffer_printf(notes,
                      "warning: the model follows %s poorly: plot the --residuals, and check the "
                      "units, the sense of rotation and the starting values\n",
                      name);
    } else if (strcmp(heading.unit, "rad") == 0 && residual > POOR_ANGLE) {
        buffer_printf(
            notes,
            "warning: the model misses %s by over 5 degrees, so the values may be further "
            "off than their errors say: plot the --residuals, and leave out the swing "
            "with --from\n",
            name);
    }
}

static double *add_prefixed(struct table *table, const char *prefix, const char *name)
{
    char prefixed[CSV_FIELD_SIZE + HEADING_SIZE];
    snprintf(prefixed, sizeof prefixed, "%s%s", prefix, name);
    return table_add(table, prefixed);
}

enum status fit_report_column(const struct fit_request *request, struct window window, int column,
                              double shift, double (*model)(const void *context, double time),
                              const void *context, struct fit_result *result, struct error *error)
{
    const struct table_column *source = &request->measured->columns[column];
    struct table *table = &result->residuals;
    double *measured = table_add(table, source->name);
    double *modelled = add_prefixed(table, "model_", source->name);
    double *residuals = add_prefixed(table, "residual_", source->name);
    if (!measured || !modelled || !residuals) {
        return FAIL_MEMORY(error);
    }
    const double *times = table_values(request->measured, "t_s");
    double limit = fit_sensor_limit(request->measured, column);
    size_t clipped = 0;
    double squares = 0;
    struct regression mean = {.terms = 1}; /* its residual is the spread about that mean */
    for (size_t row = 0, used = 0; row < request->measured->row_count; row++) {
        if (window_holds(window, times[row])) {
            bool is_clipped = fabs(source->values[row]) >= limit;
            clipped += is_clipped;
            measured[used] = is_clipped ? NAN : source->values[row] - shift;
            modelled[used] = model(context, table->columns[0].values[used]);
            residuals[used] = measured[used] - modelled[used];
            if (!isnan(residuals[used])) {
                squares += square(residuals[used]);
                regression_add(&mean, (double[]){1}, measured[used] - modelled[0]);
            }
            used++;
        }
    }
    if (clipped > 0) {
        char number[NUMBER_SIZE];
        buffer_printf(&result->notes,
                      "left out %zu rows of %s at the sensor's limit, %s degrees a second\n",
                      clipped, source->name, number_format_rounded(number, limit / DEGREE, 4));
    }
    regression_solve(&mean);
    describe_residual(source->name, sqrt(squares / fmax(mean.count, 1)), mean.residual,
                      &result->notes);
    return buffer_status(&result->notes, error);
}

void fit_result_free(struct fit_result *result)
{
    table_free(&result->residuals);
    buffer_free(&result->notes);
}
