/* The game, played through the session: each throw is an ordinary run with the game's settings. */
#ifndef TUI_GAME_MODE_H
#define TUI_GAME_MODE_H

#include "game/game.h"
#include "tui/playback.h"

struct game_mode {
    struct playback *playback;
    bool on;
    bool awaiting_verdict;
    struct game game;
    struct game_setting before[GAME_SETTINGS]; /* to put back on leaving */
};

/* The scene must throw a bottle at a table. */
bool game_mode_start(struct game_mode *mode, struct playback *playback);
void game_mode_leave(struct game_mode *mode);

void game_mode_adjust(struct game_mode *mode, enum game_control control, int steps);

/* Puts the bottle back in the hand, unless it is still in the air. */
bool game_mode_take_bottle(struct game_mode *mode);
void game_mode_throw(struct game_mode *mode);

/* Scores the throw that has ended. */
void game_mode_judge(struct game_mode *mode);

#endif
