/* Inside a session: its state, and the carrying out of its actions. session.c decides when. */
#ifndef SESSION_TIMELINE_H
#define SESSION_TIMELINE_H

#include "session/history.h"
#include "session/session.h"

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
    struct listener *listeners[MAX_LISTENERS];
};

/* Carries out the timeline's actions up to now, and makes the world if they call for a new one. */
enum status timeline_catch_up(struct session *session, struct error *error);

/* Carries out the scripted actions of the frame that is about to start. */
enum status timeline_script(struct session *session, struct error *error);

/* For a world that is about to become the session's. */
enum status timeline_make_comparisons(const struct session *session, const struct world *world,
                                      struct comparisons **comparisons, struct error *error);

/* Show the comparisons the frame that has just ended, or a kick or a change of parameters. */
void timeline_observe(struct session *session);
void timeline_disturb(struct session *session);

void timeline_save(struct session *session);

/* Goes to a snapshot, or to the very start if it is NULL. */
enum status timeline_restore(struct session *session, const struct snapshot *snapshot,
                             struct error *error);

/* Plays on to a moment, from a snapshot if that is nearer, or if the present state will not do. */
enum status timeline_replay(struct session *session, struct moment moment, bool must_restore,
                            struct error *error);

#endif
