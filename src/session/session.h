/* A session: a scenario being played. Everything that changes its world is an action on the
 * timeline, so the scenario and that timeline give back every moment exactly. Headless runs,
 * recording, replay and stepping back all go this one way.
 *
 * No frames pass while a throw waits for Enter: the front end just does not advance. Sessions
 * share nothing, so each thread may have its own. */
#ifndef SESSION_SESSION_H
#define SESSION_SESSION_H

#include "scenario/parameters/parameters.h"
#include "scenario/scenario.h"

#define DEFAULT_HISTORY_BYTES ((size_t)20 << 20)

/* None of these changes a result. All zeros suits a headless run. */
struct session_options {
    struct world_options world;
    size_t history_bytes; /* for snapshots; with none, going back replays from the start */
};

struct session;

/* Copies the scenario, and stands at frame 0. Its timeline lies ahead, to be played. */
enum status session_create(const struct scenario *scenario, struct session_options options,
                           struct session **session, struct error *error);
void session_destroy(struct session *session);

/* Acting and seeking may replace the world and the comparisons: ask again afterwards. */
const struct world *session_world(const struct session *session);
const struct comparisons *session_comparisons(const struct session *session);

/* The parameters as they stand, with those that wait for a reset, and with no timeline. */
const struct scenario *session_settings(const struct session *session);
/* The parameters as they began, and the whole timeline. */
const struct scenario *session_scenario(const struct session *session);

struct moment session_now(const struct session *session);
/* The frame at which the present throw began. */
long long session_throw_start(const struct session *session);
/* The last frame reached on this timeline, or that its actions or [record] section name. */
long long session_last_frame(const struct session *session);

/* Whether the world is as it was made: not yet stepped or kicked. Such a bottle is in the hand. */
bool session_is_fresh(const struct session *session);
/* Whether a setting waits for the next reset. */
bool session_has_pending(const struct session *session);
/* Whether a headless run would stop here: at record.last if there is one, and otherwise, once the
 * actions are done, at scene.length or the verdict. A session may go on all the same. */
bool session_is_finished(const struct session *session);

/* The frames that a throw runs for: scene.length, or the longest wait for a verdict. */
double session_throw_frames(const struct session *session);
/* Whether it runs until a verdict: scene.length is auto, and a bottle is thrown at a table. */
bool session_awaits_verdict(const struct session *session);

/* For column_read. */
struct reading session_reading(const struct session *session);

/* One integrator step, or the rest of the frame, with the actions that fall due. After
 * STATUS_UNSTABLE the session stands at its last good frame, and can be acted on or taken back. */
enum status session_step(struct session *session, struct error *error);
enum status session_advance(struct session *session, struct error *error);

/* Back or forward, bit for bit. Going back keeps the later actions, until the next act. A frame
 * before 0 means 0; a step past the frame's last means the start of the next frame. */
enum status session_seek(struct session *session, struct moment moment, struct error *error);
enum status session_step_back(struct session *session, struct error *error);

/* The three acts. Each happens now, and drops whatever lay ahead on the timeline. One that is
 * refused changes nothing. */
enum status session_kick(struct session *session, const struct kick *kick, struct error *error);
/* A fresh world is made anew with the setting. In a running one a live parameter takes effect at
 * once, and any other at the next reset. */
enum status session_set(struct session *session, const char *name, const char *value,
                        struct error *error);
/* A fresh world from the present settings, as the next frame (the same one, if it was fresh). */
enum status session_reset(struct session *session, struct error *error);

/* Solves [aim], and sets the projectile's elevation and azimuth as session_set does. */
enum status session_aim(struct session *session, struct error *error);

/* Something that follows a session, as a recorder or a plot does. It hears of every frame once and
 * in order, however the session seeks. */
struct listener {
    void *context;
    /* The session is about to leave this frame's start, and its actions are done. */
    void (*frame)(void *context, const struct session *session);
    /* An act has made frames from `first` on untrue: they will be told again. They came from the
     * timeline `before`. May be NULL. */
    void (*cut)(void *context, long long first, const struct action_list *before);
    long long next;         /* the first frame that it wants; the session counts it up */
    struct listener *other; /* the session's list of them goes on */
};

/* The listener must stay where it is until it is removed. */
void session_listen(struct session *session, struct listener *listener);
/* First tells it of the present frame, if that is due. */
void session_unlisten(struct session *session, struct listener *listener);

/* What a parameter that is `auto` stands for. NAN if this throw has no use for it, as for the
 * radius of balls in a bottle of water. */
double auto_value(const struct session *session, struct parameter parameter);

/* scene.kick (N m s) and scene.push (N s), for one body that can move. */
struct key_impulses {
    double twist, push;
};

struct key_impulses key_impulses_on(const struct session *session, int body);

/* record.every. */
int frames_between_rows(const struct record_spec *record);

#endif
