/* A session: how its actions are carried out, how it moves through time, and what a user does. */
#include "session/session.h"

#include <stdio.h>
#include <stdlib.h>

#include "session/history.h"
#include "text/number.h"

/* With scene.length at auto, s. A bottle may roll or rock for long, but a run has to end. */
static const double LONGEST_WAIT_FOR_VERDICT = 20;
static const double LENGTH_WITHOUT_VERDICT = 10;

struct session {
    struct world_options options;

    struct scenario scenario; /* as it began, with the timeline */
    struct scenario settings; /* after the settings made so far */
    struct place place;
    long long furthest; /* frame reached on this timeline */

    struct world *world;
    struct comparisons *comparisons;
    int world_actions; /* the throw_actions of the place for which the world was made */
    bool stale;        /* it has yet to be made for this place */
    int script_done;   /* scripted actions, in this throw */

    struct history history;
    struct listener *listeners;
};

/* A failure leaves the old world in place. */
static enum status make_world_if_stale(struct session *session, struct error *error)
{
    if (!session->stale) {
        return STATUS_OK;
    }
    const struct scenario *settings = &session->settings;
    struct world *world = NULL;
    struct comparisons *comparisons = NULL;
    TRY(scenario_check(settings, error));
    TRY(world_create(&settings->world, session->options, &world, error));
    struct reading start = {.world = world, .frame = session->place.throw_start};
    enum status status = comparisons_create(settings, start, &comparisons, error);
    if (status != STATUS_OK) {
        world_destroy(world);
        return status;
    }
    comparisons_destroy(session->comparisons);
    world_destroy(session->world);
    session->world = world;
    session->comparisons = comparisons;
    session->world_actions = session->place.throw_actions;
    session->stale = false;
    return STATUS_OK;
}

static enum status retune(struct session *session, struct error *error)
{
    scenario_copy_live(&session->settings, &session->world->spec);
    return world_retune(session->world, error);
}

static enum status take_setting(struct scenario *settings, const struct action *action,
                                struct error *error)
{
    return action->kind == ACTION_SET ? scenario_set(settings, action->name, action->value, error)
                                      : STATUS_OK;
}

/* The settings after this many of the timeline's actions. What the script set is undone. */
static enum status rewind_settings(struct session *session, int actions, struct error *error)
{
    struct scenario beginning = session->scenario;
    beginning.timeline = (struct action_list){0};
    struct scenario settings;
    enum status status = scenario_copy(&settings, &beginning, error);
    for (int i = 0; status == STATUS_OK && i < actions; i++) {
        status = take_setting(&settings, &session->scenario.timeline.at[i], error);
    }
    if (status != STATUS_OK) {
        scenario_free(&settings);
        return status;
    }
    scenario_free(&session->settings);
    session->settings = settings;
    session->script_done = 0;
    return STATUS_OK;
}

/* The world itself is made only when it is needed, since settings often come in a row. */
static void begin_throw(struct session *session)
{
    struct place *place = &session->place;
    place->now.step = 0;
    place->throw_start = place->now.frame;
    place->throw_actions = place->actions_done;
    place->fresh = true;
    place->pending = false;
    session->stale = true;
}

static enum status do_kick(struct session *session, const struct kick *kick, struct error *error)
{
    TRY(make_world_if_stale(session, error));
    struct world *world = session->world;
    int body = scenario_find_body(&session->settings, kick->body);
    vec2 point = kick->off_centre ? body_to_world(&world->bodies[body], kick->at)
                                  : world_body_totals(world, body).centre;
    world_kick(world, body, kick->impulse, point, kick->spin);
    session->place.fresh = false;
    comparisons_disturb(session->comparisons, &session->settings, session->world);
    return STATUS_OK;
}

static enum status do_set(struct session *session, const struct action *action, struct error *error)
{
    struct parameter parameter;
    TRY(parameter_find(&session->settings, action->name, &parameter, error));
    TRY(parameter_set(&session->settings, parameter, action->value, error));
    if (session->place.fresh) {
        begin_throw(session);
    } else if (!parameter.key->live) {
        session->place.pending = true;
    } else {
        TRY(retune(session, error));
        comparisons_disturb(session->comparisons, &session->settings, session->world);
    }
    return STATUS_OK;
}

static enum status do_action(struct session *session, const struct action *action,
                             struct error *error)
{
    if (action->kind == ACTION_KICK) {
        return do_kick(session, &action->kick, error);
    }
    if (action->kind == ACTION_SET) {
        return do_set(session, action, error);
    }
    begin_throw(session);
    return rewind_settings(session, session->place.actions_done, error);
}

/* Carries out the timeline's actions up to now, and makes the world if they call for a new one. */
static enum status timeline_catch_up(struct session *session, struct error *error)
{
    const struct action_list *timeline = &session->scenario.timeline;
    struct place *place = &session->place;
    while (place->actions_done < timeline->count &&
           moment_compare(timeline->at[place->actions_done].moment, place->now) <= 0) {
        TRY(do_action(session, &timeline->at[place->actions_done++], error));
    }
    return make_world_if_stale(session, error);
}

/* The next scripted action, if it belongs to a session frame before this one; otherwise NULL. */
static const struct action *take_scripted_before(struct session *session, long long frame)
{
    const struct action_list *script = &session->scenario.script;
    if (session->script_done == script->count) {
        return NULL;
    }
    double frames = script->at[session->script_done].time * session->world->spec.fps;
    bool due = whole_frames(frames) < (double)(frame - session->place.throw_start);
    return due ? &script->at[session->script_done++] : NULL;
}

/* Carries out the scripted actions of the frame that is about to start. */
static enum status timeline_script(struct session *session, struct error *error)
{
    const struct action *action = NULL;
    session->place.fresh = false;
    while ((action = take_scripted_before(session, session->place.now.frame + 1))) {
        TRY(do_action(session, action, error));
    }
    return STATUS_OK;
}

static void timeline_save(struct session *session)
{
    if (session->history.budget == 0) {
        return;
    }
    size_t world_size = world_snapshot_size(session->world);
    struct archive measure = {.size = world_size};
    comparisons_archive(session->comparisons, &measure);
    unsigned char *bytes = history_add(&session->history, session->place, measure.size);
    if (bytes) {
        world_save(session->world, bytes);
        comparisons_archive(session->comparisons,
                            &(struct archive){.save_to = bytes, .size = world_size});
    }
}

/* Makes again, in their order, the settings that the timeline and the script made in this throw. */
static enum status redo_settings(struct session *session, struct error *error)
{
    const struct place *place = &session->place;
    const struct action *timeline = session->scenario.timeline.at;
    for (int next = place->throw_actions;;) {
        bool more = next < place->actions_done;
        struct moment until = more ? timeline[next].moment : place->now;
        const struct action *action = take_scripted_before(session, moment_next_start(until));
        if (!action && !more) {
            return STATUS_OK;
        }
        TRY(take_setting(&session->settings, action ? action : &timeline[next++], error));
    }
}

static void load_snapshot(struct session *session, const struct snapshot *snapshot)
{
    /* Retuning wants the state that the parameters belong to, and then leaves its own mark on it.
     * It can fail only as the next step will. */
    struct error ignored;
    world_restore(session->world, snapshot->bytes);
    retune(session, &ignored);
    world_restore(session->world, snapshot->bytes);
    struct archive rest = {.load_from = snapshot->bytes,
                           .size = world_snapshot_size(session->world)};
    comparisons_archive(session->comparisons, &rest);
}

/* Goes to a snapshot, or to the very start if it is NULL. */
static enum status timeline_restore(struct session *session, const struct snapshot *snapshot,
                                    struct error *error)
{
    session->place = snapshot ? snapshot->place : (struct place){.fresh = true};
    session->stale = !snapshot || session->world_actions != session->place.throw_actions;
    TRY(rewind_settings(session, session->place.throw_actions, error));
    if (snapshot) {
        TRY(make_world_if_stale(session, error));
        TRY(redo_settings(session, error));
        load_snapshot(session, snapshot);
    }
    return timeline_catch_up(session, error);
}

enum status session_create(const struct scenario *scenario, struct session_options options,
                           struct session **session, struct error *error)
{
    struct session *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->options = options.world;
    made->history.budget = options.history_bytes;
    enum status status = scenario_copy(&made->scenario, scenario, error);
    if (status == STATUS_OK) {
        status = timeline_restore(made, NULL, error);
    }
    if (status != STATUS_OK) {
        session_destroy(made);
        return status;
    }
    *session = made;
    return STATUS_OK;
}

void session_destroy(struct session *session)
{
    if (!session) {
        return;
    }
    comparisons_destroy(session->comparisons);
    world_destroy(session->world);
    history_cut(&session->history, 0);
    scenario_free(&session->settings);
    scenario_free(&session->scenario);
    free(session);
}

static void tell(const struct session *session, struct listener *listener)
{
    struct moment now = session->place.now;
    if (now.step == 0 && listener->next == now.frame) {
        listener->frame(listener->context, session);
        listener->next++;
    }
}

void session_listen(struct session *session, struct listener *listener)
{
    long long soonest = moment_next_start(session->place.now);
    listener->next = listener->next > soonest ? listener->next : soonest;
    listener->other = session->listeners;
    session->listeners = listener;
}

void session_unlisten(struct session *session, struct listener *listener)
{
    for (struct listener **at = &session->listeners; *at; at = &(*at)->other) {
        if (*at == listener) {
            tell(session, listener);
            *at = listener->other;
            return;
        }
    }
}

/* Then the rest of this frame would be thrown away, and the world may be unable to finish it. */
static bool reset_comes_next(const struct session *session)
{
    const struct action_list *timeline = &session->scenario.timeline;
    if (session->place.actions_done == timeline->count) {
        return false;
    }
    const struct action *next = &timeline->at[session->place.actions_done];
    struct moment next_frame = {session->place.now.frame + 1, 0};
    return next->kind == ACTION_RESET && moment_compare(next->moment, next_frame) == 0;
}

/* The world has gone back to the start of the frame, and now the rest of the session does. */
static void give_up_frame(struct session *session)
{
    struct moment start = {session->place.now.frame, 0};
    const struct snapshot *snapshot = history_find(&session->history, start.frame);
    session->place.now = start;
    if (snapshot && snapshot->place.now.frame == start.frame) {
        struct error ignored;
        timeline_restore(session, snapshot, &ignored);
    }
}

static enum status move_world(struct session *session, struct error *error)
{
    struct moment *now = &session->place.now;
    enum status status = now->step == 0 ? timeline_script(session, error) : STATUS_OK;
    if (status == STATUS_OK) {
        status = world_step(session->world, error);
    }
    if (status != STATUS_OK) {
        give_up_frame(session);
        return status;
    }
    now->step = session->world->clock.step;
    if (now->step == 0) {
        now->frame++;
        comparisons_observe(session->comparisons, session_reading(session));
    }
    return STATUS_OK;
}

enum status session_step(struct session *session, struct error *error)
{
    struct moment *now = &session->place.now;
    TRY(timeline_catch_up(session, error));
    if (now->step == 0) {
        for (struct listener *listener = session->listeners; listener; listener = listener->other) {
            tell(session, listener);
        }
        timeline_save(session);
    }
    if (reset_comes_next(session)) {
        *now = (struct moment){now->frame + 1, 0};
    } else {
        TRY(move_world(session, error));
    }
    session->furthest = now->frame > session->furthest ? now->frame : session->furthest;
    return timeline_catch_up(session, error);
}

enum status session_advance(struct session *session, struct error *error)
{
    for (long long frame = session->place.now.frame; session->place.now.frame == frame;) {
        TRY(session_step(session, error));
    }
    return STATUS_OK;
}

/* The nearest snapshot from which no listener would miss a frame. */
static const struct snapshot *snapshot_for(const struct session *session, long long frame)
{
    for (struct listener *listener = session->listeners; listener; listener = listener->other) {
        frame = listener->next < frame ? listener->next : frame;
    }
    return history_find(&session->history, frame);
}

/* Plays on to a moment, from a snapshot if that is nearer, or if the present state will not do. */
static enum status timeline_replay(struct session *session, struct moment moment, bool must_restore,
                                   struct error *error)
{
    const struct snapshot *snapshot = snapshot_for(session, moment.frame);
    if (must_restore || (snapshot && snapshot->place.now.frame > session->place.now.frame)) {
        TRY(timeline_restore(session, snapshot, error));
    }
    while (moment_compare(session->place.now, moment) < 0) {
        TRY(session_step(session, error));
    }
    return STATUS_OK;
}

enum status session_seek(struct session *session, struct moment moment, struct error *error)
{
    moment = moment.frame < 0 ? (struct moment){0, 0} : moment;
    moment.step = moment.step < 0 ? 0 : moment.step;
    return timeline_replay(session, moment, moment_compare(moment, session->place.now) < 0, error);
}

enum status session_step_back(struct session *session, struct error *error)
{
    struct moment now = session->place.now;
    if (now.step > 0 || now.frame == 0) {
        return session_seek(session, (struct moment){now.frame, now.step - 1}, error);
    }
    /* How many steps the last frame had is known only by taking them again. */
    struct moment last = {now.frame - 1, 0};
    TRY(session_seek(session, last, error));
    while (session->place.now.frame < now.frame) {
        last = session->place.now;
        TRY(session_step(session, error));
    }
    return session_seek(session, last, error);
}

/* Acting on a session. An act is put on the timeline and then played like any other action, so a
 * replay cannot differ from what the user saw. */

/* Frames from `first` on belonged to the future that has been dropped. */
static void branch(struct session *session, long long first, const struct action_list *dropped)
{
    history_cut(&session->history, first);
    session->furthest = session->place.now.frame;
    session->scenario.record.last = session->settings.record.last = AUTO_INTEGER;
    for (struct listener *listener = session->listeners; listener; listener = listener->other) {
        if (listener->next > first) {
            listener->next = first;
            if (listener->cut) {
                listener->cut(listener->context, first, dropped);
            }
        }
    }
}

/* Puts this action, or nothing if it is NULL, in the place of all that lies ahead. */
static enum status act(struct session *session, const struct action *action, struct error *error)
{
    struct moment now = session->place.now;
    struct action_list *timeline = &session->scenario.timeline, old = {0};
    int done = session->place.actions_done;
    if (done < timeline->count) { /* what lies ahead is kept until the act has succeeded */
        TRY(action_list_copy(&old, timeline, timeline->count, error));
        action_list_cut(timeline, done);
    }
    enum status status = action ? action_list_add(timeline, action, error) : STATUS_OK;
    if (status == STATUS_OK) {
        bool takes_a_frame = action && action->moment.frame > now.frame;
        status = takes_a_frame ? session_step(session, error) : timeline_catch_up(session, error);
    }
    if (status == STATUS_OK) {
        struct action_list past = {.at = timeline->at, .count = done};
        branch(session, moment_next_start(session->place.now), old.count > 0 ? &old : &past);
        action_list_free(&old);
        return STATUS_OK;
    }
    action_list_cut(timeline, done);
    if (old.count > 0) {
        action_list_free(timeline);
        *timeline = old;
    }
    timeline_replay(session, now, true, &(struct error){0});
    return status;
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

/* Tries the setting on a copy, so that the timeline gets the value as a file will hold it. */
static enum status set_as_tried(struct session *session, struct scenario *trial, const char *name,
                                const char *value, struct buffer *exact, struct error *error)
{
    struct parameter parameter;
    TRY(parameter_find(trial, name, &parameter, error));
    TRY(parameter_set(trial, parameter, value, error));
    TRY(scenario_check(trial, error));
    if (parameter_is_presentation(parameter)) {
        TRY(parameter_set(&session->scenario, parameter, value, error));
        return parameter_set(&session->settings, parameter, value, error);
    }
    if (parameter.key->preset) {
        double choice = 0; /* it may read back as "custom" */
        TRY(parameter_read(trial, parameter, value, &choice, error));
        buffer_add(exact, parameter.key->choices[(int)choice]);
    } else {
        parameter_write(trial, parameter, exact);
    }
    TRY(buffer_status(exact, error));
    char full_name[PARAMETER_NAME_SIZE];
    struct action action = {ACTION_SET, session->place.now, .value = (char *)buffer_text(exact),
                            .name = parameter_name(trial, parameter, full_name)};
    return act(session, &action, error);
}

enum status session_set(struct session *session, const char *name, const char *value,
                        struct error *error)
{
    struct scenario trial;
    struct buffer exact = {0};
    TRY(scenario_copy(&trial, &session->settings, error));
    enum status status = set_as_tried(session, &trial, name, value, &exact, error);
    scenario_free(&trial);
    buffer_free(&exact);
    return status;
}

static enum status aim_as(struct session *session, struct scenario *aimed, struct error *error)
{
    TRY(scenario_aim(aimed, error));
    int index = scenario_find_body(aimed, aimed->aim.body) - aimed->world.bottle_count;
    const struct body_spec *body = &aimed->world.bodies[index];
    char name[PARAMETER_NAME_SIZE], value[NUMBER_SIZE];
    snprintf(name, sizeof name, "body.%s.elevation", body->name);
    TRY(session_set(session, name, number_format(value, body->elevation), error));
    snprintf(name, sizeof name, "body.%s.azimuth", body->name);
    return session_set(session, name, number_format(value, body->azimuth), error);
}

enum status session_aim(struct session *session, struct error *error)
{
    struct scenario aimed;
    TRY(scenario_copy(&aimed, &session->settings, error));
    enum status status = aim_as(session, &aimed, error);
    scenario_free(&aimed);
    return status;
}

/* What can be asked of a session. */

const struct world *session_world(const struct session *session)
{
    return session->world;
}

const struct comparisons *session_comparisons(const struct session *session)
{
    return session->comparisons;
}

const struct scenario *session_settings(const struct session *session)
{
    return &session->settings;
}

const struct scenario *session_scenario(const struct session *session)
{
    return &session->scenario;
}

struct moment session_now(const struct session *session)
{
    return session->place.now;
}

long long session_throw_start(const struct session *session)
{
    return session->place.throw_start;
}

long long session_last_frame(const struct session *session)
{
    const struct action_list *timeline = &session->scenario.timeline;
    long long last = session->scenario.record.last;
    long long acted = timeline->count > 0 ? timeline->at[timeline->count - 1].moment.frame : 0;
    last = acted > last ? acted : last;
    return session->furthest > last ? session->furthest : last;
}

bool session_is_fresh(const struct session *session)
{
    return session->place.fresh;
}

bool session_has_pending(const struct session *session)
{
    return session->place.pending;
}

struct reading session_reading(const struct session *session)
{
    return (struct reading){.world = session->world, .frame = session->place.now.frame};
}

static bool is_thrown(const struct bottle *bottle)
{
    bool in_hand = bottle->flight.phase == PHASE_HELD && !bottle->spec->held &&
                   bottle->spec->throw.mode != THROW_RELEASE;
    return bottle->body->inverse_mass > 0 || in_hand;
}

bool session_awaits_verdict(const struct session *session)
{
    const struct world *world = session->world;
    bool any_thrown = false;
    for (int i = 0; i < world->bottle_count; i++) {
        any_thrown = any_thrown || is_thrown(&world->bottles[i]);
    }
    return any_thrown && world->table && is_auto(session->settings.scene.length);
}

double session_throw_frames(const struct session *session)
{
    double otherwise =
        session_awaits_verdict(session) ? LONGEST_WAIT_FOR_VERDICT : LENGTH_WITHOUT_VERDICT;
    double length = unless_auto(session->settings.scene.length, otherwise);
    return whole_frames(length * session->world->spec.fps);
}

static bool has_verdict(const struct session *session)
{
    const struct world *world = session->world;
    for (int i = 0; i < world->bottle_count; i++) {
        const struct bottle *bottle = &world->bottles[i];
        if (is_thrown(bottle) && !phase_is_verdict(bottle->flight.phase)) {
            return false;
        }
    }
    return session->script_done == session->scenario.script.count;
}

bool session_is_finished(const struct session *session)
{
    const struct place *place = &session->place;
    if (session->scenario.record.last != AUTO_INTEGER) {
        return place->now.frame >= session->scenario.record.last;
    }
    /* A run ends between frames, so that its last row holds the verdict. */
    if (place->now.step > 0 || place->actions_done < session->scenario.timeline.count) {
        return false;
    }
    /* A verdict does not count until the world has had a frame to answer the last action. */
    const struct action *actions = session->scenario.timeline.at;
    bool just_acted = place->actions_done > 0 &&
                      actions[place->actions_done - 1].moment.frame == place->now.frame;
    return (double)(place->now.frame - place->throw_start) >= session_throw_frames(session) ||
           (session_awaits_verdict(session) && has_verdict(session) && !just_acted);
}
