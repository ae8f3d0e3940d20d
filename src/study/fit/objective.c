#include "study/fit/objective.h"

enum status objective_apply(const struct objective *objective, const double *values,
                            struct scenario *scenario, struct error *error)
{
    for (int i = 0; i < objective->parameter_count; i++) {
        TRY(parameter_set_number(scenario, objective->parameters[i], values[i], error));
    }
    return STATUS_OK;
}

void objective_set_duration(struct objective *objective, double duration)
{
    if (duration > objective->duration || duration < 0.7 * objective->duration) {
        objective->duration = 1.1 * duration; /* the offset will move a little */
        prediction_free(&objective->prediction);
    }
}

enum status objective_predict(struct objective *objective, const double *values,
                              struct error *error)
{
    bool is_known = objective->prediction.table.row_count > 0;
    for (int i = 0; i < objective->parameter_count; i++) {
        is_known &= values[i] == objective->predicted_with[i];
        objective->predicted_with[i] = values[i];
    }
    if (is_known) {
        return STATUS_OK;
    }
    prediction_free(&objective->prediction);
    objective->runs++;
    if (objective->request->progress) {
        objective->request->progress(objective->request->context, objective->runs,
                                     objective->unknowns, values, objective->parameter_count);
    }
    TRY(objective_apply(objective, values, &objective->scenario, error));
    return prediction_make(&objective->prediction, &objective->scenario, objective->options,
                           objective->probes, objective->target_count, objective->duration,
                           objective->flight_only, error);
}

/* Measurement less model; NAN for a row that is not compared. */
static double difference_at(const struct objective *objective, int target, size_t row,
                            double offset)
{
    const struct fitted_column *fitted = &objective->targets[target];
    double measured = table_at(objective->request->measured, row, fitted->column);
    if (!window_holds(objective->window, objective->times[row]) ||
        fabs(measured) >= fitted->limit) {
        return NAN;
    }
    return measured - prediction_at(&objective->prediction, target, objective->times[row] - offset);
}

static double find_shift(const struct objective *objective, int target, double offset)
{
    enum freedom freedom = objective->targets[target].freedom;
    double sum = 0;
    double count = 0;
    for (size_t row = 0; row < objective->request->measured->row_count; row++) {
        double difference = difference_at(objective, target, row, offset);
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

size_t objective_compare(struct objective *objective, double offset, double *residuals)
{
    size_t count = 0;
    for (int i = 0; i < objective->target_count; i++) {
        struct fitted_column *target = &objective->targets[i];
        target->shift = find_shift(objective, i, offset);
        size_t first = count;
        double squares = 0;
        for (size_t row = 0; row < objective->request->measured->row_count; row++) {
            double residual = difference_at(objective, i, row, offset) - target->shift;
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

double objective_misfit(struct objective *objective, double offset)
{
    if (objective_compare(objective, offset, NULL) < 3 * (size_t)objective->target_count) {
        return INFINITY;
    }
    double misfit = 0;
    for (int i = 0; i < objective->target_count; i++) {
        double spread = objective->targets[i].spread;
        misfit += spread > 0 ? square(objective->targets[i].residual / spread) : 0;
    }
    return misfit;
}

enum status objective_evaluate(void *context, const double *values, double *residuals,
                               struct error *error)
{
    struct objective *objective = context;
    bool offset_is_free = objective->unknown_count > objective->parameter_count;
    TRY(objective_predict(objective, values, error));
    objective_compare(
        objective, offset_is_free ? values[objective->parameter_count] : objective->request->offset,
        residuals);
    return STATUS_OK;
}
