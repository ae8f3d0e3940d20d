/* A session's life, and its movement through time. */
#include "session/session.h"

#include <stdlib.h>

#include "session/timeline.h"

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
    if (listener && now.step == 0 && listener->next == now.frame) {
        listener->frame(listener->context, session);
        listener->next++;
    }
}

bool session_listen(struct session *session, struct listener *listener)
{
    long long soonest = moment_next_start(session->place.now);
    listener->next = listener->next > soonest ? listener->next : soonest;
    for (int i = 0; i < MAX_LISTENERS; i++) {
        if (!session->listeners[i]) {
            session->listeners[i] = listener;
            return true;
        }
    }
    return false;
}

void session_unlisten(struct session *session, struct listener *listener)
{
    for (int i = 0; i < MAX_LISTENERS; i++) {
        if (session->listeners[i] == listener) {
            tell(session, listener);
            session->listeners[i] = NULL;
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
        timeline_observe(session);
    }
    return STATUS_OK;
}

enum status session_step(struct session *session, struct error *error)
{
    struct moment *now = &session->place.now;
    TRY(timeline_catch_up(session, error));
    if (now->step == 0) {
        for (int i = 0; i < MAX_LISTENERS; i++) {
            tell(session, session->listeners[i]);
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
    for (int i = 0; i < MAX_LISTENERS; i++) {
        const struct listener *listener = session->listeners[i];
        frame = listener && listener->next < frame ? listener->next : frame;
    }
    return history_find(&session->history, frame);
}

enum status timeline_replay(struct session *session, struct moment moment, bool must_restore,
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
