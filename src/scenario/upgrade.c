/* A parameter that a file lacks gets its default, so a new one needs nothing here. */
#include "scenario/upgrade.h"

#include <stdio.h>
#include <stdlib.h>

#include "scenario/sections.h"
#include "text/units.h"

enum {
    SWING_INTERVALS = 50, /* its spin at the release is then right to 0.01 rad/s */
};

/* Each retired key, and one of its section that lives on. */
static const char *const RETIRED[][2] = {
    {".solver", ".model"}, {".sound", ".model"}, {".hand", ".mode"}, {".swing_time", ".mode"}};

/* What throw.hand and throw.swing_time said of one bottle. */
struct old_hand {
    bool is_cubic, is_named;
    double time; /* s */
};

/* The scenario as its own release understood it, while the timeline is gone through. */
struct upgrade {
    int format;
    struct scenario old;
    struct old_hand *hands;
};

/* Finds the living key in the same section and part. */
static bool find_heir(const struct scenario *scenario, const char *name, struct parameter *heir)
{
    char tidy[PARAMETER_NAME_SIZE];
    char *dot = name_normalise(tidy, name, '_') ? strrchr(tidy, '.') : NULL;
    for (int i = 0; dot && i < COUNT_OF(RETIRED); i++) {
        if (strcmp(dot, RETIRED[i][0]) == 0) {
            struct error ignored;
            snprintf(dot, strlen(dot) + 1, "%s", RETIRED[i][1]);
            return parameter_find(scenario, tidy, heir, &ignored) == STATUS_OK;
        }
    }
    return false;
}

bool upgrade_retires(const struct scenario *scenario, int format, const char *name)
{
    struct parameter heir;
    return format < SCENARIO_FORMAT && find_heir(scenario, name, &heir);
}

void upgrade_base(struct scenario *scenario, int format, const char *base)
{
    if (format == 1 && (text_same(base, "pendulum") || text_same(base, "ringdown"))) {
        scenario->world.bottles[0].vessel.shape = VESSEL_CYLINDER;
    }
}

const char *upgrade_value(struct scenario *scenario, int format, const struct key *key,
                          const char *text, char copy[QUANTITY_SIZE])
{
    const char *value = format == 1 || format == 2 ? key_in_si(key, text, copy) : text;
    if (value != text) {
        scenario->note = "is from an earlier release: its numbers may change, and a bare value in "
                         "it is huge in SI units";
    }
    return value;
}

/* Makes a setting in the old scenario, and finds whose it is. */
static enum status heed(struct upgrade *upgrade, const struct action *setting,
                        struct parameter *parameter, struct error *error)
{
    if (!find_heir(&upgrade->old, setting->name, parameter)) {
        TRY(parameter_find(&upgrade->old, setting->name, parameter, error));
        return parameter_set(&upgrade->old, *parameter, setting->value, error);
    }
    struct old_hand *hand = &upgrade->hands[parameter->part];
    if (text_ends_with(setting->name, "hand")) {
        hand->is_cubic = text_same(setting->value, "cubic") || text_same(setting->value, "1");
        hand->is_named = true;
    } else if (text_ends_with(setting->name, "time")) {
        hand->is_cubic |= upgrade->format == 0 && !hand->is_named;
        TRY(quantity_parse(setting->value, "s", &hand->time, error));
        hand->time = clamp(hand->time, 0.02, 5);
    }
    return STATUS_OK;
}

static bool swings_cubic(const struct upgrade *upgrade, int bottle)
{
    return upgrade->hands[bottle].is_cubic &&
           upgrade->old.world.bottles[bottle].throw.mode == THROW_SWING;
}

/* How the top of the cap leaves the hand. False if the bottle is held or pinned, or cannot start,
 * which a run will explain. */
static bool find_release(const struct scenario *old, int index, struct point_motion *cap)
{
    struct world *world;
    scenario_freeze(old, &world, &(struct error){0});
    bool flies = world && world->bottles[index].flight.phase == PHASE_FLIGHT;
    if (flies) {
        const struct body *body = world->bottles[index].body;
        struct point_motion release = {body->anchor, body->now.position, body->now.velocity,
                                       body->now.angle, body->now.spin};
        *cap = pose_about(release, (vec2){0, world->bottles[index].vessel.height});
    }
    world_destroy(world);
    return flies;
}

/* The cubic swing starts at rest, hanging upright from the cap. Its angle is the one cubic that
 * ends in the release's angle and spin, and the cap speeds up smoothly along a straight line. */
static bool trace_cubic(const struct upgrade *upgrade, int bottle, struct hand_path *path)
{
    struct point_motion end;
    if (!swings_cubic(upgrade, bottle) || !find_release(&upgrade->old, bottle, &end)) {
        return false;
    }
    double fps = upgrade->old.world.fps;
    double duration = fmax(1, floor(upgrade->hands[bottle].time * fps + 0.5)) / fps;
    *path = (struct hand_path){.count = SWING_INTERVALS + 1};
    for (int i = 0; i < path->count; i++) {
        double s = (double)i / SWING_INTERVALS;
        double travelled = s * s * s * (1 - s / 2) - 0.5; /* in durations at the last velocity */
        struct point_motion pose = end;
        pose.position = vec2_add_scaled(end.position, end.velocity, travelled * duration);
        pose.angle =
            hermite((struct moving){0, 0}, (struct moving){end.angle, end.spin}, duration, s).value;
        path->at[i] = (struct waypoint){s * duration, pose_about(pose, (vec2){0, 0}).position,
                                        pose.angle + 0.0};
    }
    return true;
}

/* Adds a setting, at the moment of `action`, of a parameter to its value in the old scenario. */
static enum status add_setting(const struct upgrade *upgrade, struct parameter parameter,
                               struct action action, struct action_list *timeline,
                               struct error *error)
{
    char name[PARAMETER_NAME_SIZE];
    struct buffer value = {0};
    parameter_write(&upgrade->old, parameter, &value);
    action.name = parameter_name(&upgrade->old, parameter, name);
    action.value = (char *)buffer_text(&value);
    enum status status =
        value.failed ? FAIL_MEMORY(error) : action_list_add(timeline, &action, error);
    buffer_free(&value);
    return status;
}

/* While a bottle has a cubic swing, each of its settings is followed by the swing's new path. When
 * that ends, the keys that the path has set go back to their own values. */
static enum status upgrade_action(struct upgrade *upgrade, const struct action *action,
                                  struct action_list *timeline, struct error *error)
{

    if (action->kind != ACTION_SET) {
        return action_list_add(timeline, action, error);
    }
    struct parameter parameter;
    if (!find_heir(&upgrade->old, action->name, &parameter)) {
        TRY(action_list_add(timeline, action, error));
        TRY(parameter_find(&upgrade->old, action->name, &parameter, error));
    }
    bool is_of_bottle = parameter.section->kind == PART_BOTTLE;
    int bottle = parameter.part;
    bool was_cubic = is_of_bottle && swings_cubic(upgrade, bottle);
    TRY(heed(upgrade, action, &parameter, error));
    struct parameter path =
        parameter_beside((struct parameter){section_find("throw"), .part = bottle}, "path");
    if (is_of_bottle &&
        trace_cubic(upgrade, bottle, &upgrade->old.world.bottles[bottle].throw.path)) {
        return add_setting(upgrade, path, *action, timeline, error);
    }
    for (struct parameter each = path; was_cubic && (++each.key)->name;) {
        TRY(parameter_replaces(path, each) ? add_setting(upgrade, each, *action, timeline, error)
                                           : STATUS_OK);
    }
    return STATUS_OK;
}

static enum status upgrade_throws(struct upgrade *upgrade, struct scenario *scenario,
                                  const struct action_list *retired, struct error *error)
{
    for (int i = 0; i < scenario->world.bottle_count; i++) {
        upgrade->hands[i] = (struct old_hand){.is_cubic = upgrade->format == 1, .time = 0.25};
    }
    for (int i = 0; i < retired->count; i++) {
        TRY(heed(upgrade, &retired->at[i], &(struct parameter){0}, error));
    }
    for (int i = 0; i < scenario->world.bottle_count; i++) {
        struct hand_path path;
        if (trace_cubic(upgrade, i, &path)) {
            hand_path_adopt(&scenario->world.bottles[i].throw, &path);
        }
    }
    action_list_free(&scenario->timeline);
    for (int i = 0; i < upgrade->old.timeline.count; i++) {
        TRY(upgrade_action(upgrade, &upgrade->old.timeline.at[i], &scenario->timeline, error));
    }
    return STATUS_OK;
}

/* An expression in a retired parameter has no value any more. */
static void blank_if_retired(char *expression)
{
    for (const char *at = expression; *at; at++) {
        for (int i = 0; i < COUNT_OF(RETIRED); i++) {
            if (text_starts_with(at, RETIRED[i][0]) && !is_letter(at[strlen(RETIRED[i][0])])) {
                memset(expression, 0, COMPARE_TEXT_SIZE);
            }
        }
    }
}

enum status upgrade_scenario(struct scenario *scenario, int format,
                             const struct action_list *retired, struct error *error)
{
    if (format == SCENARIO_FORMAT || scenario->world.bottle_count == 0) {
        return STATUS_OK;
    }
    if (!scenario->note && (format > 0 || retired->count > 0)) {
        scenario->note = "is from an earlier release: today's water and landing change its numbers";
    }
    for (int i = 0; i < scenario->compare_count; i++) {
        blank_if_retired(scenario->compares[i].theory);
        blank_if_retired(scenario->compares[i].measure);
        blank_if_retired(scenario->compares[i].holds);
    }
    struct upgrade upgrade = {
        format, .hands = calloc((size_t)scenario->world.bottle_count, sizeof *upgrade.hands)};
    enum status status =
        upgrade.hands ? scenario_copy(&upgrade.old, scenario, error) : FAIL_MEMORY(error);
    if (status == STATUS_OK) {
        status = upgrade_throws(&upgrade, scenario, retired, error);
    }
    scenario_free(&upgrade.old);
    free(upgrade.hands);
    return status;
}
