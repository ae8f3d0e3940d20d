/* What can be asked of a session. */
#include "session/timeline.h"

/* With scene.length at auto, s. A bottle may roll or rock for long, but a run has to end. */
static const double LONGEST_WAIT_FOR_VERDICT = 20;
static const double LENGTH_WITHOUT_VERDICT = 10;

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
