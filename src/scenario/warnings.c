#include "scenario/warnings.h"

#include <stdlib.h>

#include "scenario/sections.h"

enum {
    MOST_WARNINGS = 8,
};

static enum status remember(struct scenario *scenario, struct given_setting setting,
                            struct error *error)
{
    int count = scenario->given_count;
    if ((count & (count - 1)) == 0) { /* it is full at each power of two */
        void *grown = realloc(scenario->given, (size_t)(2 * count + 1) * sizeof setting);
        if (!grown) {
            return FAIL_MEMORY(error);
        }
        scenario->given = grown;
    }
    scenario->given[scenario->given_count++] = setting;
    return STATUS_OK;
}

enum status given_set(struct scenario *scenario, struct parameter parameter, const char *text,
                      int line, struct error *error)
{
    struct given_setting setting = {parameter, .line = line};
    TRY(parameter_read(scenario, parameter, text, &setting.number, error));

    bool is_list = parameter.key->type == PARAMETER_POINTS || parameter.key->type == PARAMETER_PATH;
    bool changes = is_list ? text[0] != '\0'
                           : !same_number(parameter_number(scenario, parameter), setting.number);
    bool is_news = line == 0 || (changes && !parameter.key->preset);
    TRY(parameter_set(scenario, parameter, text, error));
    return is_news ? remember(scenario, setting, error) : STATUS_OK;
}

enum status given_assign(struct scenario *scenario, const char *assignment, struct error *error)
{
    struct parameter parameter;
    TRY(assignment_split(scenario, &assignment, &parameter, error));
    return given_set(scenario, parameter, assignment, 0, error);
}

enum status given_vary(struct scenario *scenario, const char *range, struct error *error)
{
    struct given_setting setting = {.varies = true};
    bool is_known = assignment_split(scenario, &range, &setting.parameter, error) == STATUS_OK;
    return is_known ? remember(scenario, setting, error) : STATUS_OK;
}

void given_forget(struct scenario *scenario, bool for_presets_too)
{
    for (struct parameter each = {0}; for_presets_too && parameter_next(scenario, &each);) {
        preset_spare(scenario, each, false);
    }
    free(scenario->given);
    scenario->given = NULL;
    scenario->given_count = 0;
}

const struct action *action_that_sets(const struct scenario *scenario, struct parameter parameter,
                                      double latest)
{
    const struct action_list *timeline = &scenario->timeline, *script = &scenario->script;
    for (int i = 0; i < timeline->count + script->count; i++) {
        const struct action *action =
            i < timeline->count ? &timeline->at[i] : &script->at[i - timeline->count];
        struct parameter set;
        if (action->kind == ACTION_SET && action->time <= latest &&
            parameter_find(scenario, action->name, &set, &(struct error){0}) == STATUS_OK &&
            parameter_replaces(set, parameter)) {
            return action;
        }
    }
    return NULL;
}

/* A parameter that blocks itself is a switch that was turned off, such as pool.density = 0. */
bool parameter_is_idle(const struct scenario *scenario, struct parameter parameter)
{
    struct parameter blocker;
    if (parameter_is_presentation(parameter) || parameter_has_effect(scenario, parameter)) {
        return false;
    }
    if (!parameter_find_blocker(scenario, parameter, &blocker)) {
        return true;
    }
    bool will_change = action_that_sets(scenario, blocker, INFINITY) != NULL;
    for (int i = 0; i < scenario->given_count; i++) { /* or a sweep varies it */
        will_change |=
            scenario->given[i].varies && parameter_same(scenario->given[i].parameter, blocker);
    }
    return !parameter_same(blocker, parameter) && !will_change;
}

/* The later setting that undoes this one, or NULL. */
static const struct given_setting *successor(const struct scenario *scenario,
                                             const struct given_setting *setting)
{
    for (const struct given_setting *later = setting + 1;
         later < scenario->given + scenario->given_count; later++) {
        if (parameter_replaces(later->parameter, setting->parameter) &&
            (later->varies ||
             !same_number(setting->number, parameter_number(scenario, setting->parameter)))) {
            return later;
        }
    }
    return NULL;
}

/* Returns whether it added a line. A sweep itself says if what it varies has no effect. */
static bool warn(const struct scenario *scenario, const struct given_setting *setting,
                 struct buffer *lines)
{
    struct parameter parameter = setting->parameter;
    const struct given_setting *later = successor(scenario, setting);
    /* An option is meant to replace a file's value, and an earlier option's for the same key. */
    bool is_meant = later && later->line == 0 &&
                    (setting->line > 0 || parameter_same(later->parameter, parameter));
    bool idle = parameter_is_idle(scenario, parameter);
    if (setting->varies || is_meant || !(later || idle)) {
        return false;
    }
    char name[PARAMETER_NAME_SIZE];
    if (setting->line > 0) {
        buffer_printf(lines, "%s, line %d: ", scenario->name, setting->line);
    }
    buffer_add(lines, parameter_name(scenario, parameter, name));
    if (idle) {
        buffer_add(lines, " has no effect ");
        parameter_explain_no_effect(scenario, parameter, lines);
    } else {
        buffer_printf(lines, " has no effect, as a later %s replaces it",
                      parameter_name(scenario, later->parameter, name));
    }
    buffer_add_char(lines, '\n');
    return true;
}

void scenario_warnings(const struct scenario *scenario, struct buffer *lines)
{
    if (scenario->note) {
        buffer_printf(lines, "%s %s\n", scenario->name, scenario->note);
    }
    for (int i = 0, count = 0; i < scenario->given_count && count < MOST_WARNINGS; i++) {
        count += warn(scenario, &scenario->given[i], lines);
    }
}
