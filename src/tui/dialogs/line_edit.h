/* One line of text being typed. */
#ifndef TUI_DIALOGS_LINE_EDIT_H
#define TUI_DIALOGS_LINE_EDIT_H

#include "draw/canvas.h"

enum {
    LINE_SIZE = 1024
};

struct line_edit {
    char text[LINE_SIZE]; /* UTF-8 */
    int cursor;           /* bytes before it */
    bool offered;         /* the text is a suggestion, which typing replaces */
};

void line_edit_offer(struct line_edit *line, const char *text);

/* Returns whether the key is one that edits a line. */
bool line_edit_key(struct line_edit *line, int key);

/* In the canvas's first row, after the label, and scrolled to show the cursor. */
void line_edit_draw(const struct line_edit *line, struct canvas canvas, const char *label,
                    struct style style);

#endif
