#include "scenario/scenario.h"

#include <stdlib.h>

#include "physics/step.h"
#include "scenario/sections.h"

enum status scenario_copy(struct scenario *copy, const struct scenario *scenario,
                          struct error *error)
{
    *copy = *scenario; /* and then its own of each array */
    copy->script = copy->timeline = (struct action_list){0};
    copy->given = NULL;
    copy->given_count = 0;
    copy->compares = calloc((size_t)scenario->compare_count + 1, sizeof *copy->compares);
    const struct action_list *script = &scenario->script, *timeline = &scenario->timeline;
    if (spec_copy(&copy->world, &scenario->world, error) != STATUS_OK || !copy->compares ||
        action_list_copy(&copy->script, script, script->count, error) != STATUS_OK ||
        action_list_copy(&copy->timeline, timeline, timeline->count, error) != STATUS_OK) {
        scenario_free(copy);
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < scenario->compare_count; i++) {
        copy->compares[i] = scenario->compares[i];
    }
    return STATUS_OK;
}

void scenario_free(struct scenario *scenario)
{
    spec_free(&scenario->world);
    free(scenario->compares);
    free(scenario->given);
    action_list_free(&scenario->script);
    action_list_free(&scenario->timeline);
    *scenario = (struct scenario){0};
}

int scenario_find_body(const struct scenario *scenario, const char *name)
{
    int bottle = part_find(scenario, PART_BOTTLE, name);
    int body = bottle < 0 ? part_find(scenario, PART_BODY, name) : -1;
    return body < 0 ? bottle : scenario->world.bottle_count + body;
}

enum status scenario_require_body(const struct scenario *scenario, const char *name,
                                  struct error *error)
{
    if (scenario_find_body(scenario, name) >= 0) {
        return STATUS_OK;
    }
    struct suggestion suggestion = suggestion_for(name);
    parts_suggest(scenario, PART_BOTTLE, &suggestion);
    parts_suggest(scenario, PART_BODY, &suggestion);
    return FAIL(error, STATUS_BAD_INPUT, "no body is named '%s'%s", name,
                suggestion_phrase(&suggestion));
}

static enum status check_parts(const struct world_spec *world, struct error *error)
{
    if (world->bottle_count + world->body_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the scene is empty: it needs a [bottle], a [body.NAME] or 'base = flip'");
    }
    if (world->planet.mass > 0 && world->planet.radius == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "planet.mass needs a planet.radius: the pull of a point has no bound");
    }
    for (int i = 0; i < world->spring_count; i++) {
        const struct spring_spec *spring = &world->springs[i];
        if (!spring->from.body[0] && !spring->to.body[0]) {
            return FAIL(error, STATUS_BAD_INPUT, "[spring.%s] needs a body in 'from' or 'to'",
                        spring->name);
        }
    }
    for (int i = 0; i < world->pivot_count; i++) {
        if (!world->pivots[i].on.body[0]) {
            return FAIL(error, STATUS_BAD_INPUT, "[pivot.%s] needs a 'body'",
                        world->pivots[i].name);
        }
    }
    for (int i = 0; i < world->load_count; i++) {
        if (!world->loads[i].on.body[0]) {
            return FAIL(error, STATUS_BAD_INPUT, "[force.%s] needs a 'body'", world->loads[i].name);
        }
    }
    return STATUS_OK;
}

enum status scenario_check(const struct scenario *scenario, struct error *error)
{
    const struct record_spec *record = &scenario->record;
    if (record->last != AUTO_INTEGER && record->last < record->first) {
        return FAIL(error, STATUS_BAD_INPUT, "record.last (%d) comes before record.first (%d)",
                    record->last, record->first);
    }
    TRY(check_parts(&scenario->world, error));
    TRY(spec_check_limits(&scenario->world, error));
    return step_size_check(&scenario->world, error);
}

enum status scenario_freeze(const struct scenario *scenario, struct world **world,
                            struct error *error)
{
    struct world_spec spec;
    *world = NULL;
    TRY(spec_copy(&spec, &scenario->world, error));
    for (int i = 0; i < spec.bottle_count; i++) {
        struct bottle_spec *at = &spec.bottles[i];
        at->water.model = at->water.model == CONTENTS_FLUID ? CONTENTS_ICE : at->water.model;
        at->throw.mode = at->throw.mode == THROW_SWING ? THROW_RELEASE : at->throw.mode;
    }
    enum status status = world_create(&spec, (struct world_options){0}, world, error);
    spec_free(&spec);
    return status;
}
