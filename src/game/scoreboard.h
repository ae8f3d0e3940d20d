/* The game's side panel: score, streak, level, and a gauge with its keys for each part of the aim.
 */
#ifndef GAME_SCOREBOARD_H
#define GAME_SCOREBOARD_H

#include "draw/canvas.h"
#include "game/game.h"

/* It takes the place, and the size, of panel_draw's panel. The message is left to the caller. */
void scoreboard_draw(struct canvas canvas, const struct game *game, const struct world *world);

#endif
