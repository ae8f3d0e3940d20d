#include "tui/app.h"

#include "platform/clock.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "tui/screen.h"

/* Seconds. */
static const double TICK = 1.0 / PICTURES_A_SECOND;
static const double LISTENING_TICK = 0.1;
static const double KEY_TURN = 0.1; /* of serving keys, before the screen gets its turn */
static const double RETRY = 0.01;   /* for a link that has no room */

/* Once a link has choked, pictures are spaced out so that it can drain, then creep closer again. */
static const double CHOKED_GAP = 0.3;
static const double GAP_DECAY = 0.98;

struct loop {
    struct app *app;
    struct canvas canvas;
    double last_tick, next_tick;
    double last_picture, picture_gap;
    bool answered; /* the last key's effect has been shown */
};

static bool same_input(struct input a, struct input b)
{
    return a.key == b.key && a.column == b.column && a.row == b.row && a.pasted == b.pasted;
}

/* Returns whether more may be waiting. */
static bool serve_keys(struct loop *loop)
{
    enum {
        LONGEST_RUN = 1000
    };
    double deadline = clock_seconds() + KEY_TURN;
    struct input held = {0}, input;
    int presses = 0;
    bool more;
    while ((more = screen_read(&input))) {
        if (input.key == INPUT_RECEIPT) {
            continue;
        }
        if (!same_input(input, held) || presses == LONGEST_RUN) {
            app_input(loop->app, held, presses);
            held = input;
            presses = 0;
        }
        presses++;
        loop->answered = false;
        if (clock_seconds() > deadline) {
            break;
        }
    }
    app_input(loop->app, held, presses);
    return more;
}

static double tick_length(const struct loop *loop)
{
    return app_demand(loop->app) == APP_LISTENING ? LISTENING_TICK : TICK;
}

static void tick(struct loop *loop)
{
    double now = clock_seconds();
    if (now < loop->next_tick && app_demand(loop->app) != APP_COMPUTING) {
        return;
    }
    app_pass_time(loop->app, now - loop->last_tick, TICK);
    loop->last_tick = now;
    loop->next_tick = fmax(loop->next_tick + tick_length(loop), now);
}

/* A slow link gets fewer pictures. Returns the seconds until it should be tried again, or INFINITY.
 */
static double show(struct loop *loop)
{
    struct app *app = loop->app;
    if (!app->changed && !app->playback.changed && !app->notice.changed) {
        return INFINITY;
    }
    double now = clock_seconds();
    double gap = loop->answered ? fmax(loop->picture_gap, TICK / 2) : TICK / 2;
    if (now < loop->last_picture + gap) {
        return loop->last_picture + gap - now;
    }
    if (!terminal_can_write()) {
        loop->picture_gap = CHOKED_GAP;
        return RETRY;
    }
    if (!screen_is_ready()) {
        return LISTENING_TICK; /* a receipt wakes us sooner */
    }
    app_draw(app, loop->canvas);
    screen_show(loop->canvas, app->options.light_background);
    loop->last_picture = now;
    loop->picture_gap *= GAP_DECAY;
    loop->answered = true;
    return INFINITY;
}

static double until_next_tick(const struct loop *loop)
{
    switch (app_demand(loop->app)) {
    case APP_IDLE:
        return INFINITY;
    case APP_COMPUTING:
        return 0;
    default:
        return fmax(0, loop->next_tick - clock_seconds());
    }
}

static enum status turn(struct loop *loop, struct error *error)
{
    bool rested = app_demand(loop->app) < APP_PLAYING;
    if (signals_take_suspend()) {
        screen_suspend();
        loop->app->changed = rested = true;
    }
    bool more_keys = serve_keys(loop);
    if (rested) { /* time spent paused, stopped or serving that key is owed to no one */
        loop->last_tick = clock_seconds();
        loop->next_tick = fmin(loop->next_tick, loop->last_tick + tick_length(loop));
    }
    if (loop->app->quit) {
        return STATUS_OK;
    }
    tick(loop);
    TRY(screen_fit(&loop->canvas, &loop->app->changed, error));
    double wait = show(loop);
    wait = more_keys ? 0 : fmin(wait, until_next_tick(loop));
    loop->app->quit = terminal_wait(isinf(wait) ? -1 : wait) == TERMINAL_HUNG_UP;
    return STATUS_OK;
}

enum status loop_run(struct app *app, struct error *error)
{
    struct loop loop = {.app = app, .last_tick = clock_seconds()};
    TRY(screen_open(error));
    enum status status = STATUS_OK;
    while (status == STATUS_OK && !app->quit && !signals_stop_requested()) {
        status = turn(&loop, error);
    }
    live_recording_stop(&app->recording);
    screen_close();
    canvas_free(&loop.canvas);
    fputs(buffer_text(&app->notice.summary), stderr);
    if (status == STATUS_OK && app->recording.failure.message[0]) {
        return FAIL(error, STATUS_FAILED, "a recording stopped early: %s",
                    app->recording.failure.message);
    }
    return status;
}
