#include "tui/playback.h"

#include "platform/clock.h"
#include "tui/acts.h"
#include "tui/state.h"

/* Wall-clock seconds. After a stall, playback catches up by no more than LONGEST_DEBT. */
static const double LONGEST_DEBT = 0.25;
static const double LAP = 0.5;
static const double SEEK_AT_ONCE = 0.25; /* a longer jump shows its progress, and can be stopped */
static const double FRAME_GRACE = 0.05;  /* past the budget, to reach the end of a frame */

static const double KEEPING_UP = 0.9; /* share of the speed asked for */

void playback_open(struct app *app)
{
    app->playback = (struct playback){.speed = session_settings(app->session)->scene.speed};
    playback_await_start(app);
}

static void enter(struct app *app, enum playback_state state)
{
    struct playback *playback = &app->playback;
    if (playback->state != state) {
        playback->owed = playback->achieved = playback->lap_wall = playback->lap_world = 0;
    }
    playback->state = state;
    app->changed = true;
    if (state != PLAYBACK_PLAYING) {
        live_recording_flush(app);
    }
}

void playback_await_start(struct app *app)
{
    if (session_settings(app->session)->scene.wait) {
        enter(app, PLAYBACK_READY);
    } else if (app->playback.state != PLAYBACK_PAUSED) {
        enter(app, PLAYBACK_PLAYING);
    }
}

void playback_play(struct app *app)
{
    enter(app, PLAYBACK_PLAYING);
}

void playback_pause(struct app *app)
{
    enter(app, PLAYBACK_PAUSED);
}

void playback_note_act(struct app *app)
{
    app->playback.reached = session_now(app->session).frame;
    view_branch(app->view, app_world(app));
}

long long playback_frame(const struct app *app)
{
    return app->replay.replay_pose ? app->replay.frame : session_now(app->session).frame;
}

/* Only a scene that waits for Enter has an end. */
static bool throw_is_over(const struct app *app)
{
    const struct world *world = app_world(app);
    bool judged =
        session_awaits_verdict(app->session) && phase_is_verdict(world->bottles[0].flight.phase);
    return session_settings(app->session)->scene.wait &&
           (judged || (double)world->clock.frame >= session_throw_frames(app->session));
}

static void arrive(struct app *app, bool was_over)
{
    struct moment now = session_now(app->session);
    if (now.frame > app->playback.reached) {
        app->playback.reached = now.frame;
    }
    if (now.step == 0) {
        if (app_world(app)->clock.frame == 0) {
            view_reset(app->view); /* the timeline held a reset */
        }
        view_observe(app->view, app_world(app));
        replay_check(app);
    }
    if (app->playback.state == PLAYBACK_PLAYING && !app->options.replay && !was_over &&
        throw_is_over(app) && now.frame >= session_last_frame(app->session)) {
        enter(app, PLAYBACK_ENDED);
        game_mode_report(app);
    }
}

/* Steps to the end of the frame, or until something stops it. Returns whether it got there. */
static bool advance(struct app *app, double deadline)
{
    struct playback *playback = &app->playback;
    app->changed = true;
    if (app->replay.replay_pose) {
        replay_show(app, app->replay.frame + 1);
        return true;
    }
    bool was_over = throw_is_over(app);
    int watched = playback->state == PLAYBACK_PLAYING ? playback->breakpoint_count : 0;
    int hit = -1;
    do {
        playback->lap_world += app_world(app)->clock.dt;
        enum status status =
            session_step_until(app->session, playback->breakpoints, watched, &hit, &app->error);
        if (status != STATUS_OK) {
            if (!replay_fall_back(app, &app->error)) {
                enter(app, PLAYBACK_ENDED);
                succeeded(app, status);
            }
            return false;
        }
    } while (session_now(app->session).step != 0 && hit < 0 &&
             (clock_seconds() < deadline + FRAME_GRACE || throw_is_over(app) != was_over));

    arrive(app, was_over);
    if (hit >= 0 && playback->state == PLAYBACK_PLAYING) {
        playback_pause(app);
        say(app, COLOUR_WARNING, "Paused on %s, at frame %lld. p goes on",
            playback->breakpoints[hit].text, playback_frame(app));
    }
    return session_now(app->session).step == 0;
}

static void measure_speed(struct playback *playback, double elapsed, bool behind)
{
    playback->lap_wall += elapsed;
    if (playback->lap_wall >= LAP) {
        double speed = playback->lap_world / playback->lap_wall;
        playback->achieved = behind && speed < KEEPING_UP * playback->speed ? speed : 0;
        playback->lap_wall = playback->lap_world = 0;
    }
}

static void play(struct app *app, double elapsed, double deadline)
{
    struct playback *playback = &app->playback;
    double rate = playback->speed * app_world(app)->spec.fps;
    playback->owed = fmin(playback->owed + rate * elapsed, fmax(1, rate * LONGEST_DEBT));
    while (playback->state == PLAYBACK_PLAYING && playback->owed >= 1) {
        if (app->options.replay && playback_frame(app) >= replay_last_frame(app)) {
            enter(app, PLAYBACK_ENDED);
            say(app, COLOUR_GOOD, "End of the recording. Enter plays it again");
        } else if (advance(app, deadline)) {
            playback->owed--;
        }
        if (clock_seconds() >= deadline) {
            break;
        }
    }
    measure_speed(playback, elapsed, playback->owed >= 1);
}

/* With no time limit it does a slice at a time, so that a far goal cannot hang the caller. */
static void seek_on(struct app *app, double deadline)
{
    enum {
        SLICE = 2000
    };
    struct playback *playback = &app->playback;
    for (int frames = 0; playback->state == PLAYBACK_SEEKING; frames++) {
        if (app->replay.replay_pose) {
            replay_show(app, playback->goal);
        }
        if (playback_frame(app) >= playback->goal) {
            enter(app, playback->after_seeking);
        } else if (frames == SLICE || (frames > 0 && clock_seconds() >= deadline)) {
            break;
        } else {
            advance(app, deadline);
        }
    }
}

void playback_pass_time(struct app *app, double elapsed, double budget)
{
    double deadline = clock_seconds() + budget;
    if (app->playback.state == PLAYBACK_PLAYING) {
        play(app, elapsed, deadline);
    } else {
        seek_on(app, deadline);
    }
}

static void go_to(struct app *app, struct moment moment)
{
    long long throw_start = session_throw_start(app->session);
    succeeded(app, session_seek(app->session, moment, &app->error));
    if (session_throw_start(app->session) != throw_start) {
        view_reset(app->view);
    }
}

void playback_seek(struct app *app, long long frame)
{
    struct playback *playback = &app->playback;
    playback->goal = replay_clamp(app, frame < 0 ? 0 : frame);
    playback->after_seeking = PLAYBACK_PAUSED;
    if (!app->replay.replay_pose) {
        long long known = playback->goal < playback->reached ? playback->goal : playback->reached;
        if (known != playback_frame(app) || playback->goal == known) {
            go_to(app, (struct moment){known, 0});
        }
    }
    enter(app, PLAYBACK_SEEKING);
    seek_on(app, clock_seconds() + SEEK_AT_ONCE);
}

void playback_step(struct app *app, bool forward)
{
    struct moment now = session_now(app->session);
    long long frame = forward || now.step == 0 ? now.frame + (forward ? 1 : -1) : now.frame;
    playback_pause(app);
    if (app->replay.replay_pose) {
        playback_seek(app, app->replay.frame + (forward ? 1 : -1));
    } else if (replay_clamp(app, frame) != frame) {
        return;
    } else if (!forward) {
        succeeded(app, session_step_back(app->session, &app->error));
    } else if (succeeded(app, session_step(app->session, &app->error))) {
        arrive(app, true);
    }
}

enum status playback_add_breakpoint(struct app *app, const char *text, struct error *error)
{
    struct playback *playback = &app->playback;
    if (playback->breakpoint_count == MAX_BREAKPOINTS) {
        return FAIL(error, STATUS_BAD_INPUT, "at most %d conditions can be watched",
                    MAX_BREAKPOINTS);
    }
    struct breakpoint *breakpoint = &playback->breakpoints[playback->breakpoint_count];
    enum status status = breakpoint_parse(app->session, text, breakpoint, error);
    playback->breakpoint_count += status == STATUS_OK;
    return status;
}
