#include "tui/game_mode.h"

#include "tui/acts.h"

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

void game_mode_judge(struct game_mode *mode)
{
    if (mode->awaiting_verdict) {
        game_judge(&mode->game, playback_world(mode->playback));
    }
    mode->awaiting_verdict = false;
}

/* A landing that is still being decided is left to finish, however eager the player. */
static bool is_undecided(const struct game_mode *mode)
{
    return mode->awaiting_verdict && mode->playback->state != PLAYBACK_ENDED;
}

bool game_mode_take_bottle(struct game_mode *mode)
{
    bool touched = playback_world(mode->playback)->bottles[0].flight.touched;
    if (is_undecided(mode) && !touched) {
        playback_play(mode->playback);
        return false;
    }
    if (touched) {
        game_mode_judge(mode); /* giving up cannot save a streak */
    }
    mode->awaiting_verdict = false;
    struct game_setting settings[GAME_SETTINGS];
    game_settings(&mode->game, settings);
    return apply(mode->playback, settings);
}

void game_mode_adjust(struct game_mode *mode, enum game_control control, int steps)
{
    game_adjust(&mode->game, control, steps);
    if (!is_undecided(mode)) {
        game_mode_take_bottle(mode);
    }
}

void game_mode_throw(struct game_mode *mode)
{
    if (is_undecided(mode)) {
        playback_play(mode->playback);
        say(mode->playback->notice, COLOUR_ACCENT,
            "Wait for it to come to rest, or press Space to give it up");
    } else if (game_mode_take_bottle(mode)) {
        mode->game.message[0] = '\0'; /* it told of the throw before */
        mode->awaiting_verdict = act_throw(mode->playback);
    }
}

bool game_mode_start(struct game_mode *mode, struct playback *playback)
{
    if (!act_reset(playback)) {
        return false;
    }
    const struct world *world = playback_world(playback);
    *mode = (struct game_mode){.playback = playback, .on = true};
    game_start(&mode->game, world, world->spec.seed);
    game_settings(&mode->game, mode->before);
    for (int i = 0; i < GAME_SETTINGS; i++) {
        mode->before[i].value = act_number(playback, mode->before[i].key);
    }
    game_mode_take_bottle(mode);
    return true;
}

void game_mode_leave(struct game_mode *mode)
{
    mode->on = false;
    if (apply(mode->playback, mode->before)) {
        say(mode->playback->notice, COLOUR_GOOD, "Game over: score %d, best streak %d",
            mode->game.score, mode->game.best_streak);
    }
}
