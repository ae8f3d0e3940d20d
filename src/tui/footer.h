/* The lines at the foot of the screen: what is going on, or a question. */
#ifndef TUI_FOOTER_H
#define TUI_FOOTER_H

#include "game/game.h"
#include "tui/dialogs/line_edit.h"
#include "tui/playback.h"

/* The rows to keep free at the foot of a screen. A long message covers more for a while. */
int footer_rows(const struct playback *playback, struct canvas screen);

/* `game` is NULL outside the game. Returns the part of the last row that is left for the keys. */
struct canvas footer_draw(const struct playback *playback, const struct game *game,
                          struct canvas screen, bool panel_hidden);

/* Writes the text so that it ends just above row `below`. */
void footer_draw_text(struct canvas screen, int below, enum colour colour, const char *text);

struct prompt {
    const char *label, *help;
    struct line_edit line;
};

/* Why the last answer was refused takes the place of the help. */
void footer_draw_prompt(const struct prompt *prompt, const struct notice *notice,
                        struct canvas screen);

#endif
