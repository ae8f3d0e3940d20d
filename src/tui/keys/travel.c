/* The keys that move through time. */
#include "text/number.h"
#include "text/units.h"
#include "text/words.h"
#include "tui/app_state.h"
#include "tui/keys/bindings.h"

static const double SLOWEST = 1.0 / 64, FASTEST = 4;
static const double FARTHEST_FRAME = 1e9;

void command_pause(struct app *app)
{
    if (app->playback.state != PLAYBACK_PAUSED) {
        playback_pause(&app->playback);
    } else {
        playback_play(&app->playback);
    }
}

/* A scene on another scale of time, such as an orbit, has the same range about its own speed. */
void command_speed(struct app *app, int amount)
{
    double own = session_settings(app->session)->scene.speed;
    double unit = own >= SLOWEST && own <= FASTEST ? 1 : own;
    double speed = clamp(ldexp(app->playback.speed, amount), SLOWEST * unit, FASTEST * unit);
    app->playback.speed = speed;
    app->playback.achieved = 0;
    say(&app->notice, COLOUR_ACCENT, "Speed %s%.4g", speed < 1 ? "1/" : "x",
        speed < 1 ? 1 / speed : speed);
}

void command_frames(struct app *app, int amount)
{
    bool within_frame = !app->replay.posed && session_now(app->session).step > 0;
    playback_seek(&app->playback,
                  playback_frame(&app->playback) + amount + (amount < 0 && within_frame));
}

void command_step(struct app *app, int amount)
{
    playback_step(&app->playback, amount > 0);
    struct moment now = session_now(app->session);
    if (!app->notice.message[0] && !app->replay.posed) {
        say(&app->notice, COLOUR_ACCENT, "Frame %lld, step %d of %d", now.frame, now.step,
            app_world(app)->clock.steps);
    }
}

void command_go_to_end(struct app *app, int amount)
{
    if (app->replay.recording) {
        playback_seek(&app->playback, amount < 0 ? 0 : replay_last_frame(&app->replay));
    } else {
        playback_seek(&app->playback, amount < 0 ? session_throw_start(app->session)
                                                 : session_last_frame(app->session));
    }
}

/* "120" is a frame, "+10" and "-10" count from here, and "0.5 s" is a time within this throw. */
static enum status jump(struct app *app, const char *text, struct error *error)
{
    double frame, seconds;
    if (number_parse(text, &frame)) {
        if (frame != floor(frame)) {
            return FAIL(error, STATUS_BAD_INPUT, "frames are whole; for a time, type '%s s'", text);
        }
        frame += *text == '+' || *text == '-' ? (double)playback_frame(&app->playback) : 0;
    } else if (quantity_parse(text, "s", &seconds, error) == STATUS_OK) {
        const struct world *world = playback_shown_world(&app->playback);
        frame = (double)(playback_frame(&app->playback) - world->clock.frame) +
                round(seconds * world->spec.fps);
    } else {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' is neither a frame nor a time", text);
    }
    playback_seek(&app->playback, (long long)clamp(frame, 0, FARTHEST_FRAME));
    return STATUS_OK;
}

void command_jump(struct app *app)
{
    playback_pause(&app->playback);
    app_ask(app, "Jump to", "A frame (120), frames from here (+10, -10) or a time (0.5 s)", "",
            jump);
}

static enum status set_break(struct app *app, const char *text, struct error *error)
{
    if (text_same(text, "none")) {
        app->playback.breakpoint_count = 0;
        say(&app->notice, COLOUR_ACCENT, "No condition will pause it");
        return STATUS_OK;
    }
    TRY(playback_add_breakpoint(&app->playback, text, error));
    say(&app->notice, COLOUR_ACCENT, "It will pause on %s", text);
    return STATUS_OK;
}

void command_break(struct app *app)
{
    app_ask(app, "Pause on", "contact, apex, verdict, or as in omega_rad_s<6; none clears them all",
            app->playback.breakpoint_count > 0 ? "none" : "", set_break);
}
