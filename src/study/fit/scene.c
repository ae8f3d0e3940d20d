/* The course of a fit: find where to start, solve from there, then find out how sure the answer is.
 *
 * A landing magnifies every small difference, so a throw is fitted on its flight alone: the rows
 * are those between the model's release and its touchdown. */
#include <string.h>

#include "study/fit/starts.h"
#include "study/fit/uncertainty.h"
#include "text/number.h"
#include "text/words.h"

enum {
    MOST_PASSES = 4,
    OTHER_SEEDS = 3,
};

static const double LONG_MOVE = 0.7; /* of a parameter's size */

struct course {
    struct match match;
    struct window span; /* of the rows that may be used */
    double touchdown;   /* on the model's clock; NAN if the scene is no throw */
    bool settled;
};

static enum status predict_present(struct match *match, struct error *error)
{
    double values[MAX_UNKNOWNS];
    unknowns_get_values(match->unknowns, match->parameter_count, values);
    return match_predict(match, values, error);
}

static enum status find_touchdown(struct course *course, struct error *error)
{
    struct match *match = &course->match;
    double values[MAX_UNKNOWNS];
    unknowns_get_values(match->unknowns, match->parameter_count, values);
    enum status status = match_apply(match, values, &match->scenario, error);
    double time = NAN;
    if (status == STATUS_OK) {
        status = predict_touchdown(&match->scenario, match->options, &time, error);
    }
    course->touchdown = isnan(time) ? course->touchdown : time;
    return status;
}

/* The rows that the model covers, at this offset. A start that the user gave is kept. */
static struct window window_at(const struct course *course, double offset)
{
    const struct fit_request *request = course->match.request;
    struct window window = course->span;
    if (is_auto(request->from)) {
        double frame = 1 / course->match.scenario.world.fps;
        window.from = fmax(window.from, offset - frame / 2);
    }
    if (course->match.flight_only) {
        window.to = fmin(window.to, offset + course->touchdown);
    }
    return window;
}

/* Columns have different units, so each counts by the inverse of its own residual. */
static void reweigh(struct match *match)
{
    for (int i = 0; i < match->target_count; i++) {
        struct target *target = &match->targets[i];
        double least = 1e-4 * target->spread;
        target->weight = 1 / fmax(target->residual, fmax(least, 1e-100));
    }
}

static struct problem problem_of(struct match *match)
{
    return (struct problem){
        .unknowns = match->unknowns,
        .count = match->unknown_count,
        .residual_count = match_compare(match, match_offset(match)->value, NULL),
        .first_stride = match->is_noisy ? 4 : 200,
        .resolution = match->is_noisy ? 0.05 : 1e-5,
        .most_rounds = match->is_noisy ? 12 : 60,
        .evaluate = match_evaluate,
        .context = match,
    };
}

/* Leaves the match at the solution. `is_trial` forgives a window with too few rows. */
static enum status solve_within(struct course *course, struct window window, bool is_trial,
                                struct error *error)
{
    struct match *match = &course->match;
    match->window = window;
    match_set_duration(match, window.to - match_offset(match)->value);
    enum status status = predict_present(match, error);
    if (status != STATUS_OK) {
        return status;
    }
    struct problem problem = problem_of(match);
    if (problem.residual_count <= (size_t)problem.count * (is_trial ? 5 : 1)) {
        return is_trial ? STATUS_OK
                        : FAIL(error, STATUS_BAD_INPUT,
                               "only %zu measured values fall within the scene's time, too few "
                               "for %d unknowns; is the video in slow motion (--slow)?",
                               problem.residual_count, problem.count);
    }
    reweigh(match);
    status = least_squares_solve(&problem, &course->settled, error);
    return status == STATUS_OK ? predict_present(match, error) : status;
}

/* A wrong frequency soon slips by a whole period, so a long record is taken on bit by bit. */
static enum status approach(struct course *course, struct error *error)
{
    enum status status = STATUS_OK;
    for (int parts = course->match.is_noisy ? 4 : 16; parts > 1 && status == STATUS_OK;
         parts /= 2) {
        struct window window = window_at(course, match_offset(&course->match)->value);
        window.to = window.from + (window.to - window.from) / parts;
        status = solve_within(course, window, true, error);
    }
    return status;
}

static enum status solve(struct course *course, struct error *error)
{
    struct match *match = &course->match;
    enum status status = match->flight_only ? STATUS_OK : approach(course, error);
    for (int pass = 0; pass < MOST_PASSES && status == STATUS_OK; pass++) {
        struct window window = window_at(course, match_offset(match)->value);
        double moved = fabs(window.from - match->window.from) + fabs(window.to - match->window.to);
        if (pass > 1 && moved < 1 / match->scenario.world.fps) {
            break;
        }
        status = solve_within(course, window, false, error);
        if (status == STATUS_OK && match->flight_only) {
            status = find_touchdown(course, error);
        }
    }
    return status;
}

/* What solving from one start leaves behind. */
struct solution {
    struct unknown unknowns[MAX_UNKNOWNS];
    struct window window;
    double touchdown, misfit;
    bool settled;
};

static enum status solve_from(struct course *course, const struct start *start,
                              struct solution *solution, struct error *error)
{
    struct match *match = &course->match;
    for (int i = 0; i <= match->parameter_count; i++) {
        match->unknowns[i].value = start->values[i];
    }
    enum status status = match->flight_only ? find_touchdown(course, error) : STATUS_OK;
    if (status == STATUS_OK) {
        status = solve(course, error);
    }
    *solution = (struct solution){
        .window = match->window,
        .touchdown = course->touchdown,
        .misfit = status == STATUS_OK ? match_misfit(match, match_offset(match)->value) : NAN,
        .settled = course->settled};
    memcpy(solution->unknowns, match->unknowns, sizeof solution->unknowns);
    return status;
}

/* Leaves the match at the best of the solutions. Only the first start has to lead to one. */
static enum status solve_from_each(struct course *course, struct error *error)
{
    struct match *match = &course->match;
    struct starts starts;
    struct solution best;
    enum status status = starts_find(match, course->span, course->touchdown, &starts, error);
    if (status == STATUS_OK) {
        status = solve_from(course, &starts.best[0], &best, error);
    }
    for (int i = 1; i < starts.count && status == STATUS_OK; i++) {
        struct solution other;
        if (solve_from(course, &starts.best[i], &other, error) == STATUS_FAILED) {
            return STATUS_FAILED;
        }
        if (other.misfit < best.misfit) {
            best = other;
        }
    }
    if (status != STATUS_OK) {
        return status;
    }
    memcpy(match->unknowns, best.unknowns, sizeof best.unknowns);
    match->window = best.window;
    course->touchdown = best.touchdown;
    course->settled = best.settled;
    match_set_duration(match, best.window.to - match_offset(match)->value);
    return predict_present(match, error);
}

/* Other droplets would have given other values: their scatter belongs in the errors. */
static enum status add_seed_scatter(struct match *match, struct uncertainty *uncertainty,
                                    double *noise, struct error *error)
{
    double values[MAX_UNKNOWNS];
    double variances[MAX_UNKNOWNS] = {0};
    unknowns_get_values(match->unknowns, match->unknown_count, values);
    int seed = match->scenario.world.seed;
    enum status status = STATUS_OK;
    for (int other = 1; other <= OTHER_SEEDS && status == STATUS_OK; other++) {
        match->scenario.world.seed = seed ^ other;
        prediction_free(&match->prediction);
        status = match_evaluate(match, values, uncertainty->scratch, error);
        if (status == STATUS_OK) {
            double shifts[MAX_UNKNOWNS];
            *noise += uncertainty_shifts(uncertainty, uncertainty->scratch, shifts) / OTHER_SEEDS;
            for (int i = 0; i < match->unknown_count; i++) {
                variances[i] += square(shifts[i]) / OTHER_SEEDS;
            }
        }
    }
    for (int i = 0; i < match->unknown_count; i++) {
        struct unknown *unknown = &match->unknowns[i];
        unknown->error =
            fmin(sqrt(square(unknown->error) + variances[i]), unknown->high - unknown->low);
    }
    return status;
}

static enum status assess(struct match *match, struct buffer *notes, struct error *error)
{
    struct problem problem = problem_of(match);
    struct uncertainty uncertainty;
    double noise = 0;
    reweigh(match);
    enum status status = uncertainty_measure(&uncertainty, &problem, error);
    if (status == STATUS_OK && match->is_noisy) {
        status = add_seed_scatter(match, &uncertainty, &noise, error);
    }
    if (status == STATUS_OK) {
        uncertainty_warn(&uncertainty, noise, notes);
    }
    uncertainty_free(&uncertainty);
    return status;
}

struct curve {
    const struct prediction *prediction;
    int probe;
};

static double curve_at(const void *context, double time)
{
    const struct curve *curve = context;
    return prediction_at(curve->prediction, curve->probe, time);
}

static enum status report(struct course *course, struct fit_result *result, struct error *error)
{
    struct match *match = &course->match;
    const struct fit_request *request = match->request;
    double offset = match_offset(match)->value;
    char number[NUMBER_SIZE];
    match_compare(match, offset, NULL);
    enum status status = fit_report_times(request, match->window, offset, result, error);
    if (match->flight_only && course->span.to > offset + course->touchdown) {
        buffer_printf(&result->notes,
                      "the model touches down at %s s, and only its flight is fitted (--landing "
                      "goes on)\n",
                      number_format_rounded(number, offset + course->touchdown, 4));
    }
    for (int i = 0; i < match->target_count && status == STATUS_OK; i++) {
        const struct target *target = &match->targets[i];
        struct curve curve = {&match->prediction, i};
        if (target->shift != 0) {
            buffer_printf(&result->notes, "took %s off %s, as %s\n",
                          number_format_rounded(number, target->shift, 4),
                          request->measured->columns[target->column].name,
                          target->freedom == FREE_IN_TURNS ? "whole turns" : "the file's origin");
        }
        status = fit_report_column(request, match->window, target->column, target->shift, curve_at,
                                   &curve, result, error);
    }
    if (!course->settled) {
        buffer_add(&result->notes, "warning: the values were still moving: fit again from them\n");
    }
    return status;
}

/* A slow enough throw fits a video in slow motion well, and one with no spin fits a fallen bottle.
 */
static void warn_of_long_moves(const struct match *match, const struct scenario *given,
                               struct buffer *notes)
{
    for (int i = 0; i < match->parameter_count && match->flight_only; i++) {
        double start = parameter_number(given, match->parameters[i]);
        if (fabs(match->unknowns[i].value - start) > LONG_MOVE * match->sizes[i]) {
            buffer_printf(notes,
                          "warning: %s ended far from its start: check --slow, --mirror and the "
                          "units\n",
                          match->unknowns[i].name);
        }
    }
}

static enum status begin(struct course *course, struct error *error)
{
    struct match *match = &course->match;
    course->span = match->window;
    enum status status = find_touchdown(course, error);
    match->flight_only = !isnan(course->touchdown) && !match->request->landing;
    for (int i = 0; i < match->parameter_count; i++) {
        match->flight_only &= !text_starts_with(match->unknowns[i].name, "table.");
    }
    return status;
}

enum status fit_scene(struct scenario *scenario, const struct fit_request *request,
                      struct fit_result *result, struct error *error)
{
    struct course course = {.touchdown = NAN};
    struct match *match = &course.match;
    enum status status = match_create(match, scenario, request, error);
    if (status == STATUS_OK) {
        status = begin(&course, error);
    }
    if (status == STATUS_OK) {
        status = solve_from_each(&course, error);
    }
    if (status == STATUS_OK) {
        status = report(&course, result, error);
    }
    if (status == STATUS_OK) {
        status = assess(match, &result->notes, error);
    }
    if (status == STATUS_OK) {
        warn_of_long_moves(match, scenario, &result->notes);
        double values[MAX_UNKNOWNS];
        unknowns_get_values(match->unknowns, match->parameter_count, values);
        status = match_apply(match, values, scenario, error);
    }
    for (result->count = 0; result->count < match->unknown_count; result->count++) {
        result->values[result->count] = match->unknowns[result->count];
    }
    match_free(match);
    return status;
}
