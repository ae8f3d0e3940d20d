/* The course of a fit: find where to start, solve from there, then find out how sure the answer is.
 *
 * A landing magnifies every small difference, so a throw is fitted on its flight alone: the rows
 * are those between the model's release and its touchdown. */
#include <string.h>

#include "study/fit/objective.h"
#include "study/sweep/trial.h"
#include "text/number.h"

/* Where a fit's search begins. Least squares only goes downhill, and a throw has false valleys:
 * more water and an earlier release can pass for less water and a later one. */

enum {
    MAX_STARTS = 3,
    MOST_OFFSETS = 2000,
    FINE_OFFSETS = 50,
    POINTS_A_PARAMETER = 12,
    MOST_POINTS = 48,
    MOST_PASSES = 4,
    SEARCH_DROPLETS = 200, /* are enough to find the right valley */
};

struct start {
    double values[MAX_UNKNOWNS]; /* the parameters, then the time offset */
    double misfit;
};

static const double REACH = 0.4;         /* of the survey, as a share of each parameter's size */
static const double LEAST_OVERLAP = 0.7; /* of the flight and the measurement */
static const double SHORTEST_FLIGHT = 0.05, LONGEST_FLIGHT = 10; /* s */
static const double WIDE_ERROR = 0.15;   /* of a softness; its stiffness then has lopsided errors */
static const double FALL_AND_RISE = 1.6; /* times a drop's fall: that much shows its first bounce */
static const double LONG_MOVE = 0.7;     /* of a parameter's size */

/* The time offsets to try, and how many seconds of the model to compare at each. */
struct offset_search {
    struct window offsets;
    int intervals;
    double length;
};

/* When a measured height first passes the middle of its range, on the way down from its top. */
static double time_of_half_fall(const struct objective *objective)
{
    const struct table *measured = objective->request->measured;
    const double *heights = measured->columns[objective->targets[0].column].values;
    double top = -INFINITY;
    for (size_t row = 0; row < measured->row_count; row++) {
        top = window_holds(objective->span, objective->times[row]) ? fmax(top, heights[row]) : top;
        if (heights[row] < top - objective->targets[0].spread / 2) {
            return objective->times[row];
        }
    }
    return NAN;
}

/* A throw may lie anywhere in a video. Any other scene starts at its first row, or at its zero. */
static struct offset_search plan_search(const struct objective *objective)
{
    struct window span = objective->span;
    double flight = objective->flight * (objective->is_drop ? FALL_AND_RISE : 1);
    double whole = span.to - span.from;
    struct offset_search search = {{span.from, 0}, 1, whole / 8 + fmin(fmax(span.from, 0), whole)};
    if (!isnan(flight)) {
        double overlap = LEAST_OVERLAP * fmin(flight, whole);
        search.offsets = (struct window){span.from + overlap - flight, span.to - overlap};
        double falling = objective->is_drop ? time_of_half_fall(objective) : NAN;
        if (!isnan(falling)) { /* or the top of a later bounce could pass for the start */
            search.offsets = (struct window){falling - flight, falling - flight / 8};
        }
        double frames = (search.offsets.to - search.offsets.from) / objective->frame;
        search.intervals = (int)clamp(frames, 1, MOST_OFFSETS);
        search.length = flight;
    }
    if (!is_auto(objective->request->offset)) {
        search.offsets = (struct window){objective->request->offset, objective->request->offset};
        search.intervals = 1;
    }
    return search;
}

static void try_offsets(struct objective *objective, const struct offset_search *search,
                        struct window offsets, int intervals, struct start *start)
{
    for (int i = 0; i <= intervals; i++) {
        double offset = offsets.from + (offsets.to - offsets.from) * i / intervals;
        objective->window = (struct window){fmax(objective->span.from, offset),
                                            fmin(objective->span.to, offset + search->length)};
        double misfit = objective_misfit(objective, offset);
        if (misfit < start->misfit) {
            start->misfit = misfit;
            start->values[objective->parameter_count] = offset;
        }
    }
}

/* Gives the start the offset at which the present prediction fits best. */
static void align_clocks(struct objective *objective, const struct offset_search *search,
                         struct start *start)
{
    double *offset = &start->values[objective->parameter_count];
    start->misfit = INFINITY;
    *offset = search->offsets.from;
    try_offsets(objective, search, search->offsets, search->intervals, start);
    if (search->intervals == MOST_OFFSETS) { /* they were more than a frame apart */
        double gap = (search->offsets.to - search->offsets.from) / MOST_OFFSETS;
        try_offsets(objective, search, (struct window){*offset - gap, *offset + gap}, FINE_OFFSETS,
                    start);
    }
}

/* Multiples of the roots of primes, less their whole parts, fill a cube evenly (Weyl). Point 0 is
 * its centre: the scene as given. */
static struct start survey_point(const struct objective *objective, int point)
{
    static const double PRIMES[MAX_UNKNOWNS] = {2,  3,  5,  7,  11, 13, 17, 19,
                                                23, 29, 31, 37, 41, 43, 47, 53};
    struct start start = {0};
    for (int i = 0; i < objective->parameter_count; i++) {
        const struct unknown *unknown = &objective->unknowns[i];
        double side = 2 * fmod(0.5 + point * sqrt(PRIMES[i]), 1) - 1;
        start.values[i] =
            clamp(unknown->value + side * REACH * objective->sizes[i], unknown->low, unknown->high);
    }
    return start;
}

/* Fills `starts`, with the least misfit first. A scene that is no throw has only the one given. */
static enum status find_starts(struct objective *objective, struct start starts[MOST_POINTS + 1],
                               int *count, struct error *error)
{
    struct offset_search search = plan_search(objective);
    int points = isnan(objective->flight) ? 0 : POINTS_A_PARAMETER * objective->parameter_count;
    objective_set_duration(objective, search.length);
    for (int point = 0; point <= points && point <= MOST_POINTS; point++) {
        struct start start = survey_point(objective, point);
        enum status status = objective_predict(objective, start.values, error);
        if (status == STATUS_OK) {
            align_clocks(objective, &search, &start);
            int at = (*count)++;
            for (; at > 0 && start.misfit < starts[at - 1].misfit; at--) {
                starts[at] = starts[at - 1];
            }
            starts[at] = start;
        } else if (point == 0 || status == STATUS_FAILED) {
            return status;
        }
    }
    return STATUS_OK;
}

static enum status predict_present(struct objective *objective, struct error *error)
{
    double values[MAX_UNKNOWNS];
    unknowns_get_values(objective->unknowns, objective->parameter_count, values);
    TRY(objective_predict(objective, values, error));
    if (objective->flight_only && objective->touchdown > SHORTEST_FLIGHT) {
        objective->flight = objective->touchdown;
    }
    return STATUS_OK;
}

/* The rows that the model covers, at this offset. A start that the user gave is kept. */
static struct window window_at(const struct objective *objective, double offset)
{
    const struct fit_request *request = objective->request;
    struct window window = objective->span;
    if (is_auto(request->from)) {
        window.from = fmax(window.from, offset - objective->frame / 2);
    }
    if (objective->flight_only) {
        window.to = fmin(window.to, offset + objective->flight);
    }
    return window;
}

/* Columns have different units, so each counts by the inverse of its own residual. */
static void reweigh(struct objective *objective)
{
    for (int i = 0; i < objective->target_count; i++) {
        struct fitted_column *target = &objective->targets[i];
        double least = 1e-4 * target->spread;
        target->weight = 1 / fmax(target->residual, fmax(least, 1e-100));
    }
}

/* A bounce depends a little on where in a step it begins, so that is a kind of noise too. */
static void reseed(void *context, int repeat)
{
    struct objective *objective = context;
    objective->scenario.world.seed ^= repeat ^ (repeat - 1);
    objective->scenario.world.fps *= objective->is_drop ? 1.4 : 1;
    table_free(&objective->prediction);
}

static struct problem problem_of(struct objective *objective)
{
    return (struct problem){
        .unknowns = objective->unknowns,
        .count = objective->unknown_count,
        .residual_count = objective_compare(objective, objective_offset(objective)->value, NULL),
        .first_stride = objective->is_noisy ? 4 : 200,
        .resolution = objective->is_noisy ? 0.05 : 1e-5,
        .most_rounds = objective->is_noisy ? 12 : 60,
        .is_noisy = objective->is_noisy,
        .evaluate = objective_evaluate,
        .reseed = objective->is_noisy || objective->is_drop ? reseed : NULL,
        .context = objective,
    };
}

/* Leaves the objective at the solution. `is_trial` forgives a window with too few rows. */
static enum status solve_within(struct objective *objective, struct window window, bool is_trial,
                                struct error *error)
{
    objective->window = window;
    objective_set_duration(objective, window.to - objective_offset(objective)->value);
    TRY(predict_present(objective, error));
    struct problem problem = problem_of(objective);
    if (problem.residual_count <= (size_t)problem.count * (is_trial ? 5 : 1)) {
        return is_trial ? STATUS_OK
                        : FAIL(error, STATUS_BAD_INPUT,
                               "only %zu measured values fall within the scene's time, too few "
                               "for %d unknowns; is the video in slow motion (--slow)?",
                               problem.residual_count, problem.count);
    }
    reweigh(objective);
    TRY(least_squares_solve(&problem, &objective->settled, error));
    return predict_present(objective, error);
}

/* A wrong frequency soon slips by a whole period, and so does a wrong bounce. So a long record is
 * taken on bit by bit. */
static enum status approach(struct objective *objective, struct error *error)
{
    struct window whole = window_at(objective, objective_offset(objective)->value);
    double length = objective->is_drop && objective->flight > 0
                        ? FALL_AND_RISE * objective->flight
                        : (whole.to - whole.from) / (objective->is_noisy ? 4 : 16);
    for (; length > 0 && length < 0.9 * (whole.to - whole.from); length *= 2) {
        struct window window = window_at(objective, objective_offset(objective)->value);
        window.to = fmin(window.from + length, window.to);
        TRY(solve_within(objective, window, true, error));
    }
    return STATUS_OK;
}

/* The rows and their weights depend on the solution, so it solves again until they stay. */
static enum status solve(struct objective *objective, bool is_near, struct error *error)
{
    TRY(objective->flight_only || is_near ? predict_present(objective, error)
                                          : approach(objective, error));
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        struct window window = window_at(objective, objective_offset(objective)->value);
        double moved =
            fabs(window.from - objective->window.from) + fabs(window.to - objective->window.to);
        if (pass >= (is_near ? 1 : 2) && objective->settled && moved < objective->frame) {
            break;
        }
        TRY(solve_within(objective, window, false, error));
    }
    return STATUS_OK;
}

/* What solving from one start leaves behind. */
struct solution {
    struct unknown unknowns[MAX_UNKNOWNS];
    struct window window;
    double misfit;
    bool settled;
};

/* Leaves the objective at the best of the solutions. Only the first start has to lead to one. */
static enum status solve_from_each(struct objective *objective, struct error *error)
{
    struct start starts[MOST_POINTS + 1];
    struct solution best = {0};
    int count = 0;
    TRY(find_starts(objective, starts, &count, error));
    for (int i = 0; i < count && i < MAX_STARTS; i++) {
        for (int j = 0; j <= objective->parameter_count; j++) {
            objective->unknowns[j].value = starts[i].values[j];
        }
        enum status status = solve(objective, false, error);
        TRY(i == 0 || status == STATUS_FAILED ? status : STATUS_OK);
        double offset = objective_offset(objective)->value;
        double misfit = status == STATUS_OK ? objective_misfit(objective, offset) : NAN;
        if (i == 0 || misfit < best.misfit) {
            best = (struct solution){
                .window = objective->window, .misfit = misfit, .settled = objective->settled};
            memcpy(best.unknowns, objective->unknowns, sizeof best.unknowns);
        }
    }
    memcpy(objective->unknowns, best.unknowns, sizeof best.unknowns);
    objective->window = best.window;
    objective->settled = best.settled;
    objective_set_duration(objective, best.window.to - objective_offset(objective)->value);
    return predict_present(objective, error);
}

struct predicted_column {
    const struct objective *objective;
    int target;
};

static double predicted_at(const void *context, double time)
{
    const struct predicted_column *predicted = context;
    return objective_predicted_at(predicted->objective, predicted->target, time);
}

static enum status report(struct objective *objective, struct fit_result *result,
                          struct error *error)
{
    const struct fit_request *request = objective->request;
    double offset = objective_offset(objective)->value;
    char number[NUMBER_SIZE];
    objective_compare(objective, offset, NULL);
    TRY(fit_report_times(request, objective->window, offset, result, error));
    if (objective->flight_only && objective->span.to > offset + objective->flight) {
        buffer_printf(&result->notes,
                      "the model touches down at %s s, and only its flight is fitted (--landing "
                      "goes on)\n",
                      number_format_rounded(number, offset + objective->flight, 4));
    }
    for (int i = 0; i < objective->target_count; i++) {
        const struct fitted_column *target = &objective->targets[i];
        struct predicted_column predicted = {objective, i};
        if (target->shift != 0) {
            buffer_printf(&result->notes, "took %s off %s, as %s\n",
                          number_format_rounded(number, target->shift, 4),
                          request->measured->columns[target->column].name,
                          target->freedom == FREE_IN_TURNS ? "whole turns" : "the file's origin");
        }
        TRY(fit_report_column(request, objective->window, target->column, target->shift,
                              predicted_at, &predicted, result, error));
    }
    if (!objective->settled) {
        buffer_add(&result->notes, "warning: the values were still moving: fit again from them\n");
    }
    return STATUS_OK;
}

/* A slow enough throw fits a video in slow motion well, and one with no spin fits a fallen bottle.
 */
static void warn_of_long_moves(const struct objective *objective, const struct scenario *given,
                               struct buffer *notes)
{
    for (int i = 0; i < objective->parameter_count && objective->flight_only; i++) {
        double start = parameter_number(given, objective->parameters[i]);
        if (fabs(objective->unknowns[i].value - start) > LONG_MOVE * objective->sizes[i]) {
            buffer_printf(notes,
                          "warning: %s ended far from its start: check --slow, --mirror and the "
                          "units\n",
                          objective->unknowns[i].name);
        }
    }
}

/* The search uses coarse water, and only its best answer is solved with the scene's own. */
static enum status search_and_solve(struct objective *objective, const struct scenario *scenario,
                                    struct error *error)
{
    struct world_spec *world = &objective->scenario.world;
    bool is_coarse = false;
    for (int i = 0; i < world->bottle_count; i++) {
        struct water_spec *water = &world->bottles[i].water;
        if (water->model == CONTENTS_FLUID && water->droplets > 2 * SEARCH_DROPLETS) {
            water->droplets = SEARCH_DROPLETS;
            is_coarse = true;
        }
    }
    objective->flight_only = scenario_is_throw(scenario);
    objective->duration = LONGEST_FLIGHT;
    TRY(objective->flight_only ? predict_present(objective, error) : STATUS_OK);
    objective->flight_only = !isnan(objective->flight) && !objective->follows_landing;
    objective->duration = objective->flight_only ? LONGEST_FLIGHT : 0;
    TRY(solve_from_each(objective, error));
    if (!is_coarse) {
        return STATUS_OK;
    }
    for (int i = 0; i < world->bottle_count; i++) {
        world->bottles[i].water.droplets = scenario->world.bottles[i].water.droplets;
    }
    table_free(&objective->prediction);
    return solve(objective, true, error);
}

/* From the unknown that stands for a stiffness back to that. A blow that is too short to be seen
 * gives only a least stiffness. */
static void report_stiffness(struct unknown *unknown, struct buffer *notes)
{
    double softness = unknown->value, error = unknown->error;
    unknown->value = 1 / square(softness);
    unknown->error = 2 * unknown->value * error / softness;
    if (error > WIDE_ERROR * softness) {
        char least[NUMBER_SIZE], most[NUMBER_SIZE] = "rigid";
        if (softness - 2 * error > unknown->low) {
            number_format_rounded(most, 1 / square(softness - 2 * error), 2);
        }
        buffer_printf(notes,
                      "warning: the blow is hardly seen, so %s lies anywhere from %s N/m to %s (95 "
                      "%%): film closer, or make the bottle heavier\n",
                      unknown->name,
                      number_format_rounded(least, 1 / square(softness + 2 * error), 2), most);
    }
}

static enum status run_course(struct objective *objective, struct scenario *scenario,
                              struct fit_result *result, struct error *error)
{
    TRY(search_and_solve(objective, scenario, error));
    TRY(report(objective, result, error));
    struct problem problem = problem_of(objective);
    reweigh(objective);
    TRY(least_squares_assess(&problem, &result->notes, error));
    warn_of_long_moves(objective, scenario, &result->notes);
    result->count = objective->unknown_count;
    memcpy(result->values, objective->unknowns, (size_t)result->count * sizeof *result->values);
    for (int i = 0; i < objective->parameter_count; i++) {
        if (objective->is_softness[i]) {
            report_stiffness(&result->values[i], &result->notes);
        }
    }
    double values[MAX_UNKNOWNS];
    unknowns_get_values(objective->unknowns, objective->parameter_count, values);
    return objective_apply(objective, values, scenario, error);
}

enum status fit_scene(struct scenario *scenario, const struct fit_request *request,
                      struct fit_result *result, struct error *error)
{
    struct objective objective;
    enum status status = objective_create(&objective, scenario, request, error);
    if (status == STATUS_OK) {
        status = run_course(&objective, scenario, result, error);
    }
    table_free(&objective.prediction);
    scenario_free(&objective.scenario);
    return status;
}
