/* Acting on a session. An act is put on the timeline and then played like any other action, so a
 * replay cannot differ from what the user saw. */
#include <stdio.h>

#include "scenario/parameters/parameters.h"
#include "session/timeline.h"
#include "text/number.h"

/* Frames from `first` on belonged to the future that has been dropped. */
static void branch(struct session *session, long long first)
{
    history_cut(&session->history, first);
    session->furthest = session->place.now.frame;
    session->scenario.record.last = session->settings.record.last = AUTO_INTEGER;
    for (int i = 0; i < MAX_LISTENERS; i++) {
        struct listener *listener = session->listeners[i];
        if (listener && listener->next > first) {
            listener->next = first;
            if (listener->cut) {
                listener->cut(listener->context, first);
            }
        }
    }
}

/* Puts this action, or nothing if it is NULL, in the place of all that lies ahead. */
static enum status act(struct session *session, const struct action *action, struct error *error)
{
    struct moment now = session->place.now;
    struct action_list old = session->scenario.timeline;
    struct action_list timeline;
    TRY(action_list_copy(&timeline, &old, session->place.actions_done, error));
    enum status status = action ? action_list_add(&timeline, action, error) : STATUS_OK;
    if (status != STATUS_OK) {
        action_list_free(&timeline);
        return status;
    }
    session->scenario.timeline = timeline;
    bool takes_a_frame = action && action->moment.frame > now.frame;
    status = takes_a_frame ? session_step(session, error) : timeline_catch_up(session, error);
    if (status != STATUS_OK) {
        struct error ignored;
        session->scenario.timeline = old;
        action_list_free(&timeline);
        timeline_replay(session, now, true, &ignored);
        return status;
    }
    action_list_free(&old);
    branch(session, moment_next_start(session->place.now));
    return STATUS_OK;
}

enum status session_kick(struct session *session, const struct kick *kick, struct error *error)
{
    TRY(scenario_require_body(&session->settings, kick->body, error));
    vec2 at = kick->off_centre ? kick->at : (vec2){0, 0};
    if (!(vec2_length(kick->impulse) + fabs(kick->spin) + vec2_length(at) <= STRONGEST_KICK)) {
        return FAIL(error, STATUS_BAD_INPUT, "the kick is out of range");
    }
    /* Adding zero turns -0 into the 0 that a file would give back. */
    struct action action = {.kind = ACTION_KICK, .moment = session->place.now, .kick = *kick};
    action.kick.impulse = vec2_add(kick->impulse, (vec2){0, 0});
    action.kick.at = vec2_add(at, (vec2){0, 0});
    action.kick.spin += 0.0;
    return act(session, &action, error);
}

enum status session_reset(struct session *session, struct error *error)
{
    /* The frame that ends a throw keeps its row, so the new throw starts with the next. */
    struct action action = {.kind = ACTION_RESET, .moment = {session->place.now.frame + 1, 0}};
    return act(session, session->place.fresh ? NULL : &action, error);
}

/* Tries the setting on a copy, and gives the value as a file will hold it. */
static enum status rehearse(const struct scenario *settings, struct parameter parameter,
                            const char *value, struct buffer *exact, struct error *error)
{
    struct scenario trial;
    TRY(scenario_copy(&trial, settings, error));
    enum status status = parameter_set(&trial, parameter, value, error);
    if (status == STATUS_OK) {
        status = scenario_check(&trial, error);
    }
    if (status == STATUS_OK) {
        parameter_write(&trial, parameter, exact);
        status = buffer_status(exact, error);
    }
    scenario_free(&trial);
    return status;
}

enum status session_set(struct session *session, const char *name, const char *value,
                        struct error *error)
{
    struct parameter parameter;
    struct buffer exact = {0};
    TRY(parameter_find(&session->settings, name, &parameter, error));
    enum status status = rehearse(&session->settings, parameter, value, &exact, error);
    if (status == STATUS_OK && parameter_is_presentation(parameter)) {
        status = parameter_set(&session->scenario, parameter, value, error);
        if (status == STATUS_OK) {
            status = parameter_set(&session->settings, parameter, value, error);
        }
    } else if (status == STATUS_OK) {
        char full_name[PARAMETER_NAME_SIZE];
        struct action action = {
            .kind = ACTION_SET,
            .moment = session->place.now,
            .name = parameter_name(&session->settings, parameter, full_name),
            .value = (char *)buffer_text(&exact),
        };
        status = act(session, &action, error);
    }
    buffer_free(&exact);
    return status;
}

static enum status set_launch(struct session *session, const char *key, double angle,
                              struct error *error)
{
    char name[PARAMETER_NAME_SIZE];
    char value[NUMBER_SIZE];
    snprintf(name, sizeof name, "body.%s.%s", session->settings.aim.body, key);
    return session_set(session, name, number_format(value, angle), error);
}

enum status session_aim(struct session *session, struct error *error)
{
    struct scenario aimed;
    TRY(scenario_copy(&aimed, &session->settings, error));
    enum status status = scenario_aim(&aimed, error);
    if (status == STATUS_OK) {
        int index = scenario_find_body(&aimed, aimed.aim.body) - aimed.world.bottle_count;
        const struct body_spec *body = &aimed.world.bodies[index];
        status = set_launch(session, "elevation", body->elevation, error);
        if (status == STATUS_OK) {
            status = set_launch(session, "azimuth", body->azimuth, error);
        }
    }
    scenario_free(&aimed);
    return status;
}
