#include "session/timeline.h"

#include "scenario/parameters/parameters.h"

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
    enum status status = timeline_make_comparisons(session, world, &comparisons, error);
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
    timeline_disturb(session);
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
        timeline_disturb(session);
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

enum status timeline_catch_up(struct session *session, struct error *error)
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

enum status timeline_script(struct session *session, struct error *error)
{
    const struct action *action = NULL;
    session->place.fresh = false;
    while ((action = take_scripted_before(session, session->place.now.frame + 1))) {
        TRY(do_action(session, action, error));
    }
    return STATUS_OK;
}

void timeline_save(struct session *session)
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

enum status timeline_restore(struct session *session, const struct snapshot *snapshot,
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
