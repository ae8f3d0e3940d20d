#include "tui/game_mode.h"

#include "scenario/builtin.h"
#include "tui/acts.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

static bool apply(struct app *app, const struct game_setting settings[GAME_SETTINGS])
{
    for (int i = 0; i < GAME_SETTINGS; i++) {
        if (!act_set_number(app, settings[i].key, settings[i].value)) {
            return false;
        }
    }
    bool in_hand = session_is_fresh(app->session) && !session_has_pending(app->session);
    return in_hand || act_reset(app);
}

static void judge(struct app *app)
{
    if (app->game_mode.awaiting_verdict) {
        game_judge(&app->game_mode.game, app_world(app));
    }
    app->game_mode.awaiting_verdict = false;
}

static bool is_in_the_air(const struct app *app)
{
    return app->game_mode.awaiting_verdict && app->playback.state != PLAYBACK_ENDED &&
           !app_world(app)->bottles[0].flight.touched;
}

bool game_mode_take_bottle(struct app *app)
{
    if (is_in_the_air(app)) {
        playback_play(app);
        return false;
    }
    if (app_world(app)->bottles[0].flight.touched) {
        judge(app); /* giving up cannot save a streak */
    }
    app->game_mode.awaiting_verdict = false;
    struct game_setting settings[GAME_SETTINGS];
    game_settings(&app->game_mode.game, settings);
    return apply(app, settings);
}

/* A landing that is still being decided is left to finish, however eager the player. */
static bool is_undecided(const struct app *app)
{
    return app->game_mode.awaiting_verdict && app->playback.state != PLAYBACK_ENDED;
}

void game_mode_adjust(struct app *app, enum game_control control, int steps)
{
    for (int step = 0; step != steps; step += steps > 0 ? 1 : -1) {
        game_adjust(&app->game_mode.game, control, steps > 0 ? 1 : -1);
    }
    if (!is_undecided(app)) {
        game_mode_take_bottle(app);
    }
}

void game_mode_throw(struct app *app)
{
    if (is_undecided(app)) {
        playback_play(app);
        say(app, COLOUR_ACCENT, "Wait for it to come to rest, or press Space to give it up");
    } else if (game_mode_take_bottle(app)) {
        app->game_mode.awaiting_verdict = act_throw(app);
    }
}

void game_mode_report(struct app *app)
{
    const struct world *world = app_world(app);
    if (app->game_mode.on) {
        judge(app);
        footer_clear(app);
    } else if (act_is_a_throw(app) && world->bottles[0].flight.touched) {
        char advice[ADVICE_SIZE];
        bool upright = world->bottles[0].flight.phase == PHASE_UPRIGHT;
        coach_explain(world, &world->bottles[0], advice);
        say(app, upright ? COLOUR_GOOD : COLOUR_WARNING,
            upright ? "Landed: %s. G starts the game" : "%s", advice);
    } else {
        say(app, COLOUR_GOOD, "Done. Enter starts it again, and p twice lets it run on");
    }
}

static void start(struct app *app)
{
    struct game_mode *game_mode = &app->game_mode;
    if (!act_is_a_throw(app) && !act_open_source(app, DEFAULT_SCENE)) {
        return;
    }
    if (!act_reset(app)) {
        return;
    }
    const struct world *world = app_world(app);
    *game_mode = (struct game_mode){.on = true};
    game_start(&game_mode->game, world, world->spec.seed);
    game_settings(&game_mode->game, game_mode->before);
    for (int i = 0; i < GAME_SETTINGS; i++) {
        game_mode->before[i].value = act_number(app, game_mode->before[i].key);
    }
    app->inspecting = false;
    app->plots.shown = false;
    game_mode_take_bottle(app);
}

void command_game(struct app *app, int amount)
{
    (void)amount;
    struct game_mode *game_mode = &app->game_mode;
    if (!game_mode->on) {
        start(app);
        return;
    }
    game_mode->on = false;
    if (apply(app, game_mode->before)) {
        say(app, COLOUR_GOOD, "Game over: score %d, best streak %d", game_mode->game.score,
            game_mode->game.best_streak);
    }
}
