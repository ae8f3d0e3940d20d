/* Moving through a session: in step with the wall clock, or by jumps. The clock decides only how
 * many frames are shown, never what is in them. */
#ifndef TUI_PLAYBACK_H
#define TUI_PLAYBACK_H

#include "session/breakpoint.h"
#include "session/recording.h"
#include "tui/notice.h"
#include "tui/replay.h"

/* Recording the session on show, while the user acts on it. */
struct live_recording {
    struct notice *notice;
    struct recorder *recorder; /* NULL unless it is recording */
    double unflushed;          /* s */
    struct error failure;      /* of a write; empty if none has failed */
};

/* A NULL path means a fresh name. */
enum status live_recording_start(struct live_recording *recording, struct session *session,
                                 const char *path, bool force, struct error *error);

/* These do nothing unless it is recording. A failed write ends the recording, not the session. */
void live_recording_flush(struct live_recording *recording);
void live_recording_pass_time(struct live_recording *recording, double elapsed);
void live_recording_stop(struct live_recording *recording);

enum {
    MAX_BREAKPOINTS = 8
};

enum playback_state {
    PLAYBACK_READY, /* waiting for Enter */
    PLAYBACK_PLAYING,
    PLAYBACK_PAUSED,
    PLAYBACK_ENDED,   /* by the verdict, the scene's length or an unstable step */
    PLAYBACK_SEEKING, /* computing towards a far frame */
};

struct playback {
    /* Borrowed: the session, and what must keep up with it. */
    struct session *session;
    struct trails *trails;
    struct replay *replay;
    struct live_recording *recording;
    struct notice *notice;

    bool changed;     /* since it was last drawn */
    bool throw_ended; /* during the last playback_pass_time */

    enum playback_state state;
    double speed; /* simulated seconds a second */
    double owed;  /* frames that the wall clock has paid for */

    double achieved;            /* the true speed while the physics cannot keep up; otherwise 0 */
    double lap_wall, lap_world; /* s of each since `achieved` was measured */

    long long reached; /* snapshots cover the frames up to this one */
    long long goal;    /* while seeking */
    enum playback_state after_seeking;

    struct breakpoint breakpoints[MAX_BREAKPOINTS];
    int breakpoint_count;
};

static inline const struct world *playback_world(const struct playback *playback)
{
    return session_world(playback->session);
}

static inline const struct world *playback_shown_world(const struct playback *playback)
{
    return playback->replay->posed ? playback->replay->posed : playback_world(playback);
}

void playback_await_start(struct playback *playback);
void playback_play(struct playback *playback); /* a replay that has ended starts again */
void playback_pause(struct playback *playback);
void playback_note_act(struct playback *playback);

/* The speed of this moment. Until the user chooses another speed, a throw hurries through the
 * wind-up and the settling, and lingers on the blow. */
double playback_pace(const struct playback *playback);

void playback_pass_time(struct playback *playback, double elapsed, double budget);

/* Turns a replay to its recorded rows if the present frame differs from them. */
void playback_check_replay(struct playback *playback);

/* The frame on show. */
long long playback_frame(const struct playback *playback);

/* Pauses at the start of that frame: at once if it is near or has been computed before. */
void playback_seek(struct playback *playback, long long frame);

/* One integrator step forward or back. */
void playback_step(struct playback *playback, bool forward);

enum status playback_add_breakpoint(struct playback *playback, const char *text,
                                    struct error *error);

#endif
