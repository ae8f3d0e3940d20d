/* The game, played through the session: each throw is an ordinary run with the game's settings. */
#ifndef TUI_GAME_MODE_H
#define TUI_GAME_MODE_H

#include "game/game.h"

struct app;

struct game_mode {
    bool on;
    bool awaiting_verdict;
    struct game game;
    struct game_setting before[GAME_SETTINGS]; /* to put back on leaving */
};

void game_mode_adjust(struct app *app, enum game_control control, int steps);

/* Puts the bottle back in the hand, unless it is still in the air. */
bool game_mode_take_bottle(struct app *app);
void game_mode_throw(struct app *app);

/* When a throw ends, in the game or out of it: scores it, or says how it went. */
void game_mode_report(struct app *app);

#endif
