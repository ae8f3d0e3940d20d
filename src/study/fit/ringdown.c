/* y = rest + amplitude exp(-gamma t) cos(omega t + phi) */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "session/session.h"
#include "study/fit/fit.h"

enum {
    REST,
    AMPLITUDE,
    GAMMA,
    OMEGA,
    PHI,
    UNKNOWNS
};

enum {
    SCANNED_SAMPLES = 1000,
};

/* The rows that are fitted; time starts from 0. */
struct samples {
    vec2 *at; /* with room for as many again */
    size_t count;
    double duration;
};

static double ringdown_at(const void *context, double time)
{
    const double *values = context;
    return values[REST] + values[AMPLITUDE] * portable_exp(-values[GAMMA] * time) *
                              portable_cos(values[OMEGA] * time + values[PHI]);
}

static enum status evaluate(void *context, const double *values, double *residuals,
                            struct error *error)
{
    const struct samples *samples = context;
    for (size_t i = 0; i < samples->count; i++) {
        residuals[i] = samples->at[i].y - ringdown_at(values, samples->at[i].x);
        if (!(fabs(residuals[i]) < 1e100)) {
            return FAIL(error, STATUS_BAD_INPUT, "the column is nothing like a ring-down");
        }
    }
    return STATUS_OK;
}

static void find_ringdown_slopes(const struct problem *problem, const double *values,
                                 double *slopes, size_t stride)
{
    const struct samples *samples = problem->context;
    for (size_t i = 0; i < samples->count; i++) {
        double t = samples->at[i].x, decay = portable_exp(-values[GAMMA] * t);
        struct rotation phase = rotation_of(values[OMEGA] * t + values[PHI]);
        double cosine = values[AMPLITUDE] * decay * phase.cos;
        double sine = values[AMPLITUDE] * decay * phase.sin;
        const double of_residual[UNKNOWNS] = {-1, -decay * phase.cos, t * cosine, t * sine, sine};
        for (int j = 0; j < UNKNOWNS; j++) {
            slopes[(size_t)j * stride + i] = of_residual[j] * problem->unknowns[j].step;
        }
    }
}

/* The Fourier sum of `count` samples, `stride` apart. */
static vec2 fourier_sum(const struct samples *samples, size_t count, size_t stride, double rest,
                        double omega)
{
    vec2 sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        vec2 sample = samples->at[i * stride];
        struct rotation phase = rotation_of(omega * sample.x);
        sum = vec2_add_scaled(sum, (vec2){phase.cos, -phase.sin}, sample.y - rest);
    }
    return sum;
}

/* Starts from the strongest frequency, whose phase is the ring-down's too. */
static void guess(const struct samples *samples, size_t stride, struct unknown *unknowns)
{
    size_t count = samples->count / stride < SCANNED_SAMPLES ? samples->count / stride
                                                             : (size_t)SCANNED_SAMPLES;
    double rest = 0;
    double amplitude = 1e-100;
    double duration = 1e-100;
    for (size_t i = 0; i < count; i++) {
        rest += samples->at[i * stride].y / (double)count;
        duration = fmax(duration, samples->at[i * stride].x);
    }
    for (size_t i = 0; i < count; i++) {
        amplitude = fmax(amplitude, fabs(samples->at[i * stride].y - rest));
    }
    vec2 peak = {1e-100, 0};
    double omega = PI / duration;
    for (size_t quarters = 2; quarters < 2 * count - 2; quarters++) {
        double tried = PI / 2 * (double)quarters / duration;
        vec2 sum = fourier_sum(samples, count, stride, rest, tried);
        if (vec2_length(sum) > vec2_length(peak)) {
            peak = sum;
            omega = tried;
        }
    }
    /* The peak is about amplitude count / (2 gamma duration), for a wave that dies away. */
    double gamma = fmax(amplitude * (double)count / (2 * vec2_length(peak)) - 1, 0) / duration;
    double values[] = {rest, amplitude, fmin(gamma, omega), omega, portable_atan2(peak.y, peak.x)};
    double sizes[] = {amplitude, amplitude, 1 / samples->duration, 1 / samples->duration, 1};
    static const char *const NAMES[][2] = {
        {"rest", ""}, {"amplitude", ""}, {"gamma", "1/s"}, {"omega", "rad/s"}, {"phi", "rad"}};
    for (int i = 0; i < UNKNOWNS; i++) {
        unknowns[i] = (struct unknown){.unit = NAMES[i][1],
                                       .value = values[i],
                                       .low = i == AMPLITUDE || i == OMEGA ? 0 : -1e100,
                                       .high = 1e100,
                                       .step = 1e-4 * sizes[i]};
        memcpy(unknowns[i].name, NAMES[i][0], strlen(NAMES[i][0]));
    }
}

static double sum_of_squares(const struct samples *samples, const struct unknown *unknowns)
{
    double values[MAX_UNKNOWNS];
    unknowns_get_values(unknowns, UNKNOWNS, values);
    double sum = 0;
    for (size_t i = 0; i < samples->count; i++) {
        sum += square(samples->at[i].y - ringdown_at(values, samples->at[i].x));
    }
    return sum;
}

/* Ever wider gaps, so that a wave that soon dies is not missed, and uneven ones, so that a fast
 * wave cannot pass for a slow one. */
static struct samples thin(const struct samples *samples)
{
    struct random random = random_seeded(1, 0);
    struct samples few = {.at = samples->at + samples->count};
    for (size_t i = 0; i < samples->count;
         i += 1 + (size_t)random_between(&random, 0, (double)i / SCANNED_SAMPLES)) {
        few.at[few.count++] = samples->at[i];
    }
    return few;
}

/* In a long record, a fast wave shows in the first samples, and a slow one in a thinned whole. Each
 * such start is solved on a few samples, and only the best on all. */
static enum status solve(struct samples *samples, struct problem *problem, struct error *error)
{
    struct samples few = thin(samples);
    double least = INFINITY;
    bool settled;
    for (size_t stride = 1; stride == 1 || stride / 8 * SCANNED_SAMPLES < samples->count;
         stride *= 8) {
        struct unknown found[UNKNOWNS];
        struct problem trial = *problem;
        trial.unknowns = found;
        trial.context = &few;
        trial.residual_count = few.count;
        guess(samples, stride, found);
        TRY(least_squares_solve(&trial, &settled, error));
        double squares = sum_of_squares(samples, found);
        if (stride == 1 || squares < least) {
            least = squares;
            memcpy(problem->unknowns, found, sizeof found);
        }
    }
    TRY(least_squares_solve(problem, &settled, error));
    problem->unknowns[PHI].value = wrap_angle(problem->unknowns[PHI].value);
    return STATUS_OK;
}

/* The value of gamma or omega that a comparison's theory implies, or NAN. */
static double theory_for(struct comparison comparison, int unknown)
{
    bool is_frequency = strstr(comparison.label, "frequency") != NULL;
    if (unknown == GAMMA) {
        bool is_rate = strcmp(comparison.unit, "1/s") == 0 || strcmp(comparison.unit, "/s") == 0;
        return is_rate && !is_frequency ? comparison.theory : NAN;
    }
    if (is_frequency) {
        return comparison.theory * (strcmp(comparison.unit, "Hz") == 0 ? 2 * PI : 1);
    }
    return strstr(comparison.label, "period") ? 2 * PI / comparison.theory : NAN;
}

/* Prefers the comparison that measures this very column; any other serves only if it is alone. */
static double find_theory(const struct session *session, const char *column, int unknown)
{
    const struct comparisons *comparisons = session_comparisons(session);
    double found = NAN;
    int candidates = 0;
    for (int i = 0; i < comparisons_count(comparisons); i++) {
        double theory = theory_for(comparisons_get(comparisons, i), unknown);
        if (isfinite(theory) && strstr(session_scenario(session)->compares[i].measure, column)) {
            return theory;
        }
        if (isfinite(theory)) {
            found = theory;
            candidates++;
        }
    }
    return candidates == 1 ? found : NAN;
}

/* Some theory needs the scene to have run, as a pendulum's period needs its amplitude. */
static enum status add_theory(const struct scenario *scenario, const char *column,
                              struct fit_result *result, struct error *error)
{
    struct session *session = NULL;
    enum status status = session_create(scenario, (struct session_options){0}, &session, error);
    while (status == STATUS_OK && scenario->compare_count > 0 && !session_is_finished(session) &&
           isnan(find_theory(session, column, OMEGA))) {
        status = session_advance(session, error);
    }
    for (int unknown = GAMMA; unknown <= OMEGA && status == STATUS_OK; unknown++) {
        result->theory[unknown] = find_theory(session, column, unknown);
        result->has_theory[unknown] = !isnan(result->theory[unknown]);
    }
    if (!result->has_theory[GAMMA] && !result->has_theory[OMEGA]) {
        buffer_add(&result->notes, "the scene has no theory of this column's decay or period\n");
    }
    session_destroy(session);
    return status;
}

static enum status choose_column(const struct fit_request *request, int *column,
                                 struct error *error)
{
    const struct table *measured = request->measured;
    if (request->columns) {
        return table_choose(measured, request->columns, column, error);
    }
    *column = -1;
    for (int i = 0; i < measured->column_count; i++) {
        const char *name = measured->columns[i].name;
        if (strcmp(name, "t_s") == 0 || strcmp(name, "frame") == 0 ||
            !(table_spread(measured, i) > 0)) {
            continue;
        }
        if (*column >= 0) {
            return FAIL(error, STATUS_BAD_INPUT, "say which column rings, as in -y '%s' or -y '%s'",
                        measured->columns[*column].name, name);
        }
        *column = i;
    }
    return *column >= 0 ? STATUS_OK : FAIL(error, STATUS_BAD_INPUT, "no column changes with time");
}

static enum status take_samples(const struct fit_request *request, int column,
                                struct window *window, struct samples *samples, struct error *error)
{
    const struct table *measured = request->measured;
    const double *times;
    TRY(fit_find_times(request, &times, window, error));
    samples->duration = window->to - window->from;
    samples->at = calloc(2 * measured->row_count, sizeof *samples->at);
    if (!samples->at) {
        return FAIL_MEMORY(error);
    }
    const double *values = measured->columns[column].values;
    double limit = fit_sensor_limit(measured, column);
    for (size_t row = 0; row < measured->row_count; row++) {
        if (window_holds(*window, times[row]) && fabs(values[row]) < limit) {
            samples->at[samples->count++] = (vec2){times[row] - window->from, values[row]};
        }
    }
    if (samples->count <= UNKNOWNS || !(table_spread(measured, column) > 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "a ring-down needs more than %d values that change",
                    UNKNOWNS);
    }
    return STATUS_OK;
}

static enum status fit_column(const struct fit_request *request, int column,
                              struct samples *samples, struct fit_result *result,
                              struct error *error)
{
    struct window window;
    TRY(take_samples(request, column, &window, samples, error));
    struct problem problem = {.unknowns = result->values,
                              .count = UNKNOWNS,
                              .residual_count = samples->count,
                              .first_stride = 1e4,
                              .resolution = 1e-7,
                              .most_rounds = 60,
                              .evaluate = evaluate,
                              .slopes = find_ringdown_slopes,
                              .context = samples};
    result->count = UNKNOWNS;
    TRY(solve(samples, &problem, error));
    double values[MAX_UNKNOWNS];
    unknowns_get_values(result->values, UNKNOWNS, values);
    result->values[REST].unit = result->values[AMPLITUDE].unit = heading_copy(
        result->column_unit, heading_parse(request->measured->columns[column].name).unit);
    TRY(fit_report_times(request, window, window.from, result, error));
    buffer_add(&result->notes, "rest + amplitude exp(-gamma t) cos(omega t + phi), with t "
                               "counted from the first of those rows\n");
    TRY(fit_report_column(request, window, column, 0, ringdown_at, values, result, error));
    return least_squares_assess(&problem, &result->notes, error);
}

enum status fit_ringdown(const struct scenario *scenario, const struct fit_request *request,
                         struct fit_result *result, struct error *error)
{
    int column;
    TRY(choose_column(request, &column, error));
    struct samples samples = {0};
    enum status status = fit_column(request, column, &samples, result, error);
    free(samples.at);
    TRY(status);
    const char *name = request->measured->columns[column].name;
    return scenario ? add_theory(scenario, name, result, error) : STATUS_OK;
}
