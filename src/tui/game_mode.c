#include "tui/game_mode.h"

#include "scenario/builtin.h"
#include "tui/acts.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

static bool apply(struct app *app, const struct game_setting settings[GAME_SETTINGS])
{
    for (int i = 0; i < GAME_SETTINGS; i++) {
        if (!stage_set_number(app, settings[i].key, settings[i].value)) {
            return false;
        }
    }
    bool in_hand = session_is_fresh(app->session) && !session_has_pending(app->session);
    return in_hand || stage_reset(app);
}

static void judge(struct app *app)
{
    if (app->match.awaiting_verdict) {
        game_judge(&app->match.game, app_world(app));
    }
    app->match.awaiting_verdict = false;
}

static bool is_in_the_air(const struct app *app)
{
    return app->match.awaiting_verdict && app->playback.state != PLAYBACK_ENDED &&
           !app_world(app)->bottles[0].flight.touched;
}

bool match_take_bottle(struct app *app)
{
    if (is_in_the_air(app)) {
        playback_play(app);
        return false;
    }
    if (app_world(app)->bottles[0].flight.touched) {
        judge(app); /* giving up cannot save a streak */
    }
    app->match.awaiting_verdict = false;
    struct game_setting settings[GAME_SETTINGS];
    game_settings(&app->match.game, settings);
    return apply(app, settings);
}

/* A landing that is still being decided is left to finish, however eager the player. */
static bool is_undecided(const struct app *app)
{
    return app->match.awaiting_verdict && app->playback.state != PLAYBACK_ENDED;
}

void match_adjust(struct app *app, enum game_control control, int steps)
{
    for (int step = 0; step != steps; step += steps > 0 ? 1 : -1) {
        game_adjust(&app->match.game, control, steps > 0 ? 1 : -1);
    }
    if (!is_undecided(app)) {
        match_take_bottle(app);
    }
}

void match_throw(struct app *app)
{
    if (is_undecided(app)) {
        playback_play(app);
        say(app, COLOUR_ACCENT, "Wait for it to come to rest, or press Space to give it up");
    } else if (match_take_bottle(app)) {
        app->match.awaiting_verdict = stage_throw(app);
    }
}

void match_report(struct app *app)
{
    const struct world *world = app_world(app);
    if (app->match.on) {
        judge(app);
        status_clear(app);
    } else if (stage_is_a_throw(app) && world->bottles[0].flight.touched) {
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
    struct match *match = &app->match;
    if (!stage_is_a_throw(app) && !stage_load(app, DEFAULT_SCENE)) {
        return;
    }
    if (!stage_reset(app)) {
        return;
    }
    const struct world *world = app_world(app);
    *match = (struct match){.on = true};
    game_start(&match->game, world, world->spec.seed);
    game_settings(&match->game, match->before);
    for (int i = 0; i < GAME_SETTINGS; i++) {
        match->before[i].value = stage_number(app, match->before[i].key);
    }
    app->inspecting = false;
    app->plots.shown = false;
    match_take_bottle(app);
}

void command_game(struct app *app, int amount)
{
    (void)amount;
    struct match *match = &app->match;
    if (!match->on) {
        start(app);
        return;
    }
    match->on = false;
    if (apply(app, match->before)) {
        say(app, COLOUR_GOOD, "Game over: score %d, best streak %d", match->game.score,
            match->game.best_streak);
    }
}
