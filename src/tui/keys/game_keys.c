/* The game, played through the session: each throw is an ordinary run with the game's settings. */
#include "tui/app_state.h"
#include "tui/keys/bindings.h"

static bool apply(struct playback *playback, const struct game_setting settings[GAME_SETTINGS])
{
    for (int i = 0; i < GAME_SETTINGS; i++) {
        if (!act_set_number(playback, settings[i].key, settings[i].value)) {
            return false;
        }
    }
    bool in_hand = session_is_fresh(playback->session) && !session_has_pending(playback->session);
    return in_hand || act_reset(playback);
}

void game_mode_judge(struct app *app)
{
    if (app->awaiting_verdict) {
        game_judge(&app->game, app_world(app));
    }
    app->awaiting_verdict = false;
}

/* A landing that is still being decided is left to finish, however eager the player. */
static bool is_undecided(const struct app *app)
{
    return app->awaiting_verdict && app->playback.state != PLAYBACK_ENDED;
}

bool game_mode_take_bottle(struct app *app)
{
    bool touched = app_world(app)->bottles[0].flight.touched;
    if (is_undecided(app) && !touched) {
        playback_play(&app->playback);
        return false;
    }
    if (touched) {
        game_mode_judge(app); /* giving up cannot save a streak */
    }
    app->awaiting_verdict = false;
    struct game_setting settings[GAME_SETTINGS];
    game_settings(&app->game, settings);
    return apply(&app->playback, settings);
}

void game_mode_adjust(struct app *app, enum game_control control, int steps)
{
    game_adjust(&app->game, control, steps);
    if (!is_undecided(app)) {
        game_mode_take_bottle(app);
    }
}

void game_mode_throw(struct app *app)
{
    if (is_undecided(app)) {
        playback_play(&app->playback);
        say(&app->notice, COLOUR_ACCENT,
            "Wait for it to come to rest, or press Space to give it up");
    } else if (game_mode_take_bottle(app)) {
        app->game.message[0] = '\0'; /* it told of the throw before */
        app->awaiting_verdict = act_throw(&app->playback);
    }
}

void command_game(struct app *app)
{
    if (app->in_game) {
        app->in_game = false;
        if (apply(&app->playback, app->before_game)) {
            say(&app->notice, COLOUR_GOOD, "Game over: score %d, best streak %d", app->game.score,
                app->game.best_streak);
        }
        return;
    }
    bool has_throw =
        act_is_a_throw(&app->playback) ||
        succeeded(&app->notice, app_open_source(app, DEFAULT_SCENE, &app->notice.error));
    if (has_throw && act_reset(&app->playback)) {
        app->in_game = true;
        app->awaiting_verdict = app->inspecting = app->plots.shown = false;
        game_start(&app->game, app_world(app), app_world(app)->spec.seed);
        game_settings(&app->game, app->before_game);
        for (int i = 0; i < GAME_SETTINGS; i++) {
            app->before_game[i].value = act_number(&app->playback, app->before_game[i].key);
        }
        game_mode_take_bottle(app);
    }
}
