/* Moving through a session: in step with the wall clock, or by jumps. The clock decides only how
 * many frames are shown, never what is in them. */
#ifndef TUI_PLAYBACK_H
#define TUI_PLAYBACK_H

#include "session/breakpoint.h"
#include "tui/app.h"

enum playback_state {
    PLAYBACK_READY, /* waiting for Enter */
    PLAYBACK_PLAYING,
    PLAYBACK_PAUSED,
    PLAYBACK_ENDED,   /* by the verdict, the scene's length or an unstable step */
    PLAYBACK_SEEKING, /* computing towards a far frame */
};

struct playback {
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

void playback_open(struct app *app);
void playback_await_start(struct app *app);
void playback_play(struct app *app);
void playback_pause(struct app *app);
void playback_note_act(struct app *app);

void playback_pass_time(struct app *app, double elapsed, double budget);

/* The frame on show. */
long long playback_frame(const struct app *app);

/* Pauses at the start of that frame: at once if it is near or has been computed before. */
void playback_seek(struct app *app, long long frame);

/* One integrator step forward or back. */
void playback_step(struct app *app, bool forward);

enum status playback_add_breakpoint(struct app *app, const char *text, struct error *error);

#endif
