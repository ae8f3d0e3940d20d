#include "study/fit/match.h"

enum status match_apply(const struct match *match, const double *values, struct scenario *scenario,
                        struct error *error)
{
    enum status status = STATUS_OK;
    for (int i = 0; i < match->parameter_count && status == STATUS_OK; i++) {
        status = parameter_set_number(scenario, match->parameters[i], values[i], error);
    }
    return status;
}

void match_set_duration(struct match *match, double duration)
{
    if (duration > match->duration || duration < 0.7 * match->duration) {
        match->duration = 1.1 * duration; /* the offset will move a little */
        prediction_free(&match->prediction);
    }
}

enum status match_predict(struct match *match, const double *values, struct error *error)
{
    bool is_known = match->prediction.values != NULL;
    for (int i = 0; i < match->parameter_count; i++) {
        is_known &= values[i] == match->predicted_with[i];
        match->predicted_with[i] = values[i];
    }
    if (is_known) {
        return STATUS_OK;
    }
    prediction_free(&match->prediction);
    match->runs++;
    if (match->request->progress) {
        match->request->progress(match->runs, match->unknowns, values, match->parameter_count);
    }
    enum status status = match_apply(match, values, &match->scenario, error);
    if (status != STATUS_OK) {
        return status;
    }
    return prediction_make(&match->prediction, &match->scenario, match->options, match->probes,
                           match->target_count, match->duration, match->flight_only, error);
}

/* Measurement less model; NAN for a row that is not compared. */
static double difference_at(const struct match *match, int target, size_t row, double offset)
{
    const struct table *measured = match->request->measured;
    if (!window_holds(match->window, match->times[row])) {
        return NAN;
    }
    return measured->columns[match->targets[target].column].values[row] -
           prediction_at(&match->prediction, target, match->times[row] - offset);
}

static double find_shift(const struct match *match, int target, double offset)
{
    enum freedom freedom = match->targets[target].freedom;
    double sum = 0;
    double count = 0;
    for (size_t row = 0; row < match->request->measured->row_count; row++) {
        double difference = difference_at(match, target, row, offset);
        if (isnan(difference)) {
            continue;
        }
        if (freedom != FREE_IN_ORIGIN) {
            /* Turns are counted at the start, before a wrong spin has had time to add one. */
            return freedom == FREE_IN_TURNS ? 2 * PI * round(difference / (2 * PI)) : 0;
        }
        sum += difference;
        count++;
    }
    return count > 0 ? sum / count : 0;
}

size_t match_compare(struct match *match, double offset, double *residuals)
{
    size_t count = 0;
    for (int i = 0; i < match->target_count; i++) {
        struct target *target = &match->targets[i];
        target->shift = find_shift(match, i, offset);
        size_t first = count;
        double squares = 0;
        for (size_t row = 0; row < match->request->measured->row_count; row++) {
            double residual = difference_at(match, i, row, offset) - target->shift;
            if (isnan(residual)) {
                continue;
            }
            squares += square(residual);
            if (residuals) {
                residuals[count] = target->weight * residual;
            }
            count++;
        }
        target->residual = count > first ? sqrt(squares / (double)(count - first)) : 0;
    }
    return count;
}

double match_misfit(struct match *match, double offset)
{
    if (match_compare(match, offset, NULL) < 3 * (size_t)match->target_count) {
        return INFINITY;
    }
    double misfit = 0;
    for (int i = 0; i < match->target_count; i++) {
        double spread = match->targets[i].spread;
        misfit += spread > 0 ? square(match->targets[i].residual / spread) : 0;
    }
    return misfit;
}

enum status match_evaluate(void *context, const double *values, double *residuals,
                           struct error *error)
{
    struct match *match = context;
    bool offset_is_free = match->unknown_count > match->parameter_count;
    enum status status = match_predict(match, values, error);
    if (status == STATUS_OK) {
        match_compare(match,
                      offset_is_free ? values[match->parameter_count] : match->request->offset,
                      residuals);
    }
    return status;
}
