/* Building a plan from what a user typed, and checking it. */
#include "study/sweep/plan.h"

#include <stdlib.h>
#include <string.h>

#include "physics/step.h"
#include "scenario/warnings.h"
#include "study/sweep/trial.h"
#include "text/number.h"
#include "text/words.h"

enum {
    MOST_CHECKS = 4096, /* throws, before a sweep begins */
};

/* Actions may set a parameter before the throw, and so undo the sweep's value. */
static enum status find_free(const struct scenario *scenario, const char *name,
                             struct parameter *parameter, struct error *error)
{
    TRY(parameter_find(scenario, name, parameter, error));
    const struct action *action = action_that_sets(scenario, *parameter, 0);
    if (action) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the scenario's action at frame %lld sets %s: take it out of [actions]",
                    action->moment.frame, action->name);
    }
    return STATUS_OK;
}

/* Lets the parameter read the text, so that units, names and ranges are as for --set. */
static enum status read_value(const struct scenario *scenario, struct parameter parameter,
                              const char *text, double *value, struct error *error)
{
    TRY(parameter_read(scenario, parameter, text, value, error));
    return isnan(*value) ? FAIL(error, STATUS_BAD_INPUT, "'%s' is not a number", text) : STATUS_OK;
}

static enum status check_size(const struct sweep_plan *plan, double count, struct error *error)
{
    double throws = count * plan_cells(plan) * (plan->throws + plan_tries(plan));
    if (throws > MAX_SWEEP_THROWS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "that makes %.15g throws; the limit is 10 million throws a sweep", throws);
    }
    return STATUS_OK;
}

static enum status read_count(const struct sweep_plan *plan, struct sweep_axis *axis,
                              const char *text, struct error *error)
{
    double count = 0;
    if (!number_parse(text, &count) || count < 1 || count != floor(count)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "COUNT is how many values to take, a whole number from 1, not '%s'", text);
    }
    TRY(check_size(plan, count, error));
    double span = fabs(axis->last - axis->first);
    bool whole = axis->parameter.key->type != PARAMETER_NUMBER;
    if (count > 1 && span <= 1e-11 * count * fabs(axis->first)) {
        return FAIL(error, STATUS_BAD_INPUT, "FROM and TO are the same, so COUNT must be 1");
    }
    if (whole && count > span + 1) {
        return FAIL(error, STATUS_BAD_INPUT, "%s has only %.0f values from FROM to TO", axis->name,
                    span + 1);
    }
    axis->count = (int)count;
    return STATUS_OK;
}

static enum status read_ends(const struct sweep_plan *plan, struct sweep_axis *axis,
                             const char *first, const char *last, struct error *error)
{
    TRY(read_value(plan->scenario, axis->parameter, first, &axis->first, error));
    return read_value(plan->scenario, axis->parameter, last, &axis->last, error);
}

static enum status make_logarithmic(struct sweep_axis *axis, char *word, struct error *error)
{
    if (!text_same(text_trim(word), "log")) {
        return FAIL(error, STATUS_BAD_INPUT, "only 'log' may follow COUNT, not '%s'", word);
    }
    enum parameter_type type = axis->parameter.key->type;
    if ((type != PARAMETER_NUMBER && type != PARAMETER_INTEGER) ||
        !(axis->first > 0 && axis->last > 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "a logarithmic range needs two numbers above 0");
    }
    axis->spacing = SPACING_LOGARITHMIC;
    for (int i = 1; type == PARAMETER_INTEGER && i < axis->count; i++) {
        if (axis_value(axis, i) == axis_value(axis, i - 1)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s is whole, and would be %.0f twice: lower COUNT", axis->name,
                        axis_value(axis, i));
        }
    }
    return STATUS_OK;
}

static enum status read_list(const struct sweep_plan *plan, struct sweep_axis *axis, char *rest,
                             struct error *error)
{
    axis->spacing = SPACING_LISTED;
    for (; rest; axis->count++) {
        if (axis->count == MAX_LISTED) {
            return FAIL(error, STATUS_BAD_INPUT, "a list holds at most %d values", MAX_LISTED);
        }
        const char *item = text_next_item(&rest);
        double *value = &axis->listed[axis->count];
        TRY(read_value(plan->scenario, axis->parameter, item, value, error));
        for (const double *earlier = axis->listed; earlier < value; earlier++) {
            if (*earlier == *value) {
                return FAIL(error, STATUS_BAD_INPUT,
                            "'%s' is listed twice; commas part the values, so write 0.5, not 0,5",
                            item);
            }
        }
    }
    return check_size(plan, axis->count, error);
}

/* An axis of that parameter, as yet without values. */
static enum status start_axis(const struct sweep_plan *plan, char *name, struct sweep_axis *axis,
                              struct error *error)
{
    if (plan->axis_count + plan->searched_count == MAX_AXES) {
        return FAIL(error, STATUS_BAD_INPUT, "a sweep varies at most %d parameters", MAX_AXES);
    }
    TRY(find_free(plan->scenario, text_trim(name), &axis->parameter, error));
    parameter_name(plan->scenario, axis->parameter, axis->name);
    for (int a = 0; a < plan->axis_count + plan->searched_count; a++) {
        if (parameter_replaces(axis->parameter, plan->axes[a].parameter)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s is varied twice: %s sets the same thing",
                        plan->axes[a].name, axis->name);
        }
    }
    if (parameter_is_presentation(axis->parameter) && strcmp(axis->name, "scene.length") != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s changes no throw", axis->name);
    }
    return STATUS_OK;
}

static enum status read_axis(struct sweep_plan *plan, char *name, struct error *error)
{
    char *first = text_cut(name, '=');
    char *last = text_cut(first, ':');
    char *count = text_cut(last, ':');
    char *spacing = text_cut(count, ':');
    if (!first || (last && !count)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "write KEY=FROM:TO:COUNT, as in throw.spin=10:30:21, or KEY=A,B,C");
    }
    struct sweep_axis axis = {0};
    TRY(start_axis(plan, name, &axis, error));
    if (count) {
        TRY(read_ends(plan, &axis, first, last, error));
        TRY(read_count(plan, &axis, count, error));
        TRY(spacing ? make_logarithmic(&axis, spacing, error) : STATUS_OK);
    } else {
        TRY(read_list(plan, &axis, first, error));
    }
    plan->axes[plan->axis_count++] = axis;
    return STATUS_OK;
}

static enum status read_search(struct sweep_plan *plan, char *name, struct error *error)
{
    char *first = text_cut(name, '=');
    char *last = text_cut(first, ':');
    if (!last || strchr(last, ':')) {
        return FAIL(error, STATUS_BAD_INPUT, "write KEY=FROM:TO, as in throw.spin=10:25");
    }
    struct sweep_axis range = {.count = 2};
    TRY(start_axis(plan, name, &range, error));
    if (range.parameter.key->type != PARAMETER_NUMBER) {
        return FAIL(error, STATUS_BAD_INPUT, "%s does not change smoothly: --vary it instead",
                    range.name);
    }
    TRY(read_ends(plan, &range, first, last, error));
    if (range.first == range.last) {
        return FAIL(error, STATUS_BAD_INPUT, "FROM and TO are the same, so there is no choice");
    }
    double low = fmin(range.first, range.last);
    range.last = fmax(range.first, range.last);
    range.first = low;
    plan->axes[plan->axis_count + plan->searched_count++] = range;
    return STATUS_OK;
}

static enum status check_centre(const struct sweep_plan *plan, const struct sweep_scatter *scatter,
                                struct error *error)
{
    enum parameter_type type = scatter->parameter.key->type;
    if ((type != PARAMETER_NUMBER && type != PARAMETER_INTEGER) ||
        strcmp(scatter->name, "world.seed") == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is not a quantity that can be scattered",
                    scatter->name);
    }
    for (int s = 0; s < plan->scatter_count; s++) {
        if (parameter_same(plan->scatters[s].parameter, scatter->parameter)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s is scattered twice", scatter->name);
        }
    }
    for (int a = 0; a < plan->axis_count + plan->searched_count; a++) {
        if (parameter_same(plan->axes[a].parameter, scatter->parameter)) {
            return STATUS_OK; /* the axis gives it a centre */
        }
    }

    struct scenario cell;
    struct throw_settings settings;
    TRY(plan_throw(plan, 0, 0, &cell, &settings, error));
    double centre = parameter_number(&cell, scatter->parameter);
    bool overruled = strcmp(scatter->name, "water.fill") == 0 && cell.world.bottle_count > 0 &&
                     !is_auto(cell.world.bottles[0].water.volume);
    scenario_free(&cell);
    if (overruled) {
        return FAIL(error, STATUS_BAD_INPUT, "the water is given by volume: scatter water.volume");
    }
    if (isnan(centre)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is auto: give it a value with --set first",
                    scatter->name);
    }
    if (centre == 0 && scatter->relative) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is 0, and so is any percentage of it",
                    scatter->name);
    }
    return STATUS_OK;
}

static enum status read_scatter(struct sweep_plan *plan, char *name, struct error *error)
{
    char *sigma = text_cut(name, '=');
    if (!sigma) {
        return FAIL(error, STATUS_BAD_INPUT, "write KEY=SIGMA, as in throw.spin=5%%");
    }
    if (plan->scatter_count == MAX_SCATTERS) {
        return FAIL(error, STATUS_BAD_INPUT, "a sweep scatters at most %d parameters",
                    MAX_SCATTERS);
    }
    struct sweep_scatter *scatter = &plan->scatters[plan->scatter_count];
    TRY(find_free(plan->scenario, text_trim(name), &scatter->parameter, error));
    parameter_name(plan->scenario, scatter->parameter, scatter->name);
    scatter->relative = strchr(sigma, '%') != NULL;
    TRY(check_centre(plan, scatter, error));
    const char *unit = scatter->relative ? "" : scatter->parameter.key->unit;
    TRY(spread_parse(sigma, unit, &scatter->sigma, error));
    plan->scatter_count++;
    return STATUS_OK;
}

typedef enum status reader(struct sweep_plan *plan, char *text, struct error *error);

static enum status read_option(struct sweep_plan *plan, reader *read, const char *option,
                               const char *typed, struct error *error)
{
    char *text = text_copy(typed);
    enum status status = text ? read(plan, text, error) : FAIL_MEMORY(error);
    free(text);
    return EXPLAINED(status, error, "%s %.100s: ", option, typed);
}

enum status plan_add_axis(struct sweep_plan *plan, const char *typed, struct error *error)
{
    return read_option(plan, read_axis, "--vary", typed, error);
}

enum status plan_add_search(struct sweep_plan *plan, const char *typed, struct error *error)
{
    return read_option(plan, read_search, "--best", typed, error);
}

enum status plan_add_scatter(struct sweep_plan *plan, const char *typed, struct error *error)
{
    return read_option(plan, read_scatter, "--scatter", typed, error);
}

/* What the throws that were checked have shown. */
struct survey {
    struct throw_settings settings;
    bool applies[MAX_SETTINGS]; /* that setting has an effect in one of them */
    char tiny_step[160];        /* the first warning of one, or empty */
};

/* Only a `thorough` check settles the water. */
static enum status check_scenario(const struct scenario *scenario, bool thorough,
                                  struct survey *survey, struct error *error)
{
    TRY(scenario_check(scenario, error));
    for (int i = 0; i < survey->settings.count; i++) {
        struct parameter parameter;
        TRY(parameter_find(scenario, survey->settings.names[i], &parameter, error));
        survey->applies[i] |= parameter_has_effect(scenario, parameter);
    }
    struct world *world;
    enum status status =
        thorough ? world_create(&scenario->world, (struct world_options){0}, &world, error)
                 : scenario_freeze(scenario, &world, error);
    if (status == STATUS_OK && !survey->tiny_step[0]) {
        step_size_is_tiny(world, survey->tiny_step, sizeof survey->tiny_step);
    }
    world_destroy(world);
    return status == STATUS_BAD_THROW || status == STATUS_UNSTABLE ? STATUS_OK : status;
}

/* An axis with no effect would give equal rows with different labels. A scatter gets a note. */
static enum status explain_idle_settings(const struct sweep_plan *plan, struct survey *survey,
                                         struct buffer *notes, struct error *error)
{
    struct scenario scenario;
    TRY(plan_throw(plan, 0, 0, &scenario, &survey->settings, error));
    enum status status = STATUS_OK;
    for (int i = 0; i < survey->settings.count && status == STATUS_OK; i++) {
        const char *name = survey->settings.names[i];
        struct parameter parameter;
        struct buffer why = {0};
        if (!survey->applies[i] &&
            parameter_find(&scenario, name, &parameter, error) == STATUS_OK) {
            parameter_explain_no_effect(&scenario, parameter, &why);
            if (i < plan->axis_count) {
                status = FAIL(error, STATUS_BAD_INPUT, "%s cannot be varied: it has no effect %s",
                              name, buffer_text(&why));
            } else {
                buffer_printf(notes, "%s has no effect %s\n", name, buffer_text(&why));
            }
        }
        buffer_free(&why);
    }
    scenario_free(&scenario);
    return status;
}

enum status plan_check(const struct sweep_plan *plan, struct buffer *notes, struct error *error)
{
    if (!scenario_is_throw(plan->scenario)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a sweep counts landings, and '%s' throws no bottle at a table",
                    plan->scenario->name);
    }
    TRY(check_size(plan, 1, error));
    /* A bad value lies at an end of its range, but anywhere in a list or among choices. */
    struct sweep_plan corners = *plan;
    corners.axis_count += corners.searched_count;
    corners.searched_count = 0;
    for (struct sweep_axis *a = corners.axes; a < corners.axes + corners.axis_count; a++) {
        bool is_range = a->spacing != SPACING_LISTED && !a->parameter.key->choices;
        a->count = is_range && a->count > 2 ? 2 : a->count;
    }
    struct survey survey = {0};
    int cells = plan_cells(&corners), attempts = plan->scatter_count > 0 ? plan->throws : 1;
    for (int i = 0; i < cells * (double)attempts && i < MOST_CHECKS; i++) {
        int cell = cells > MOST_CHECKS ? (int)(i * (cells - 1.0) / (MOST_CHECKS - 1)) : i % cells;
        struct scenario scenario;
        TRY(plan_throw(&corners, cell, i / cells, &scenario, &survey.settings, error));
        bool thorough = i < cells && (cell == 0 || cell == cells - 1);
        enum status status = check_scenario(&scenario, thorough, &survey, error);
        scenario_free(&scenario);
        TRY(status == STATUS_OK ? status : settings_blame(&survey.settings, status, error));
    }
    TRY(explain_idle_settings(&corners, &survey, notes, error));
    if (survey.tiny_step[0]) {
        buffer_printf(notes, "%s\n", survey.tiny_step);
    }
    return STATUS_OK;
}
