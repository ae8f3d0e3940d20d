/* What dialogs are made of: a line being typed, a menu, and a box. */
#ifndef TUI_DIALOGS_WIDGETS_H
#define TUI_DIALOGS_WIDGETS_H

#include "draw/canvas.h"
#include "tui/input.h"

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

/* A cursor in a list that may be longer than its window. The caller draws the items. */
struct menu {
    int count, cursor;
    int top;            /* the first item shown */
    struct rect window; /* on the screen, when last drawn */
};

enum menu_event {
    MENU_IGNORED,
    MENU_MOVED,
    MENU_CHOSEN, /* by Enter, or a click on the cursor's item */
};

enum menu_event menu_input(struct menu *menu, struct input input);

/* Scrolls so that the cursor shows in `window`, a part of `screen` with one item a row, and draws
 * a scroll bar in the column after it. Returns the item after the last one that shows. */
int menu_place(struct menu *menu, struct canvas screen, struct canvas window);

/* Marks the cursor's row, once the items are drawn. */
void menu_highlight(const struct menu *menu, struct canvas window);

/* Where a part of the screen lies on it. */
struct rect part_rect(struct canvas screen, struct canvas part);

/* A box in the middle of the screen, no larger than fits, with `keys` in its lower border. Returns
 * the inside, less a margin on either side. */
struct canvas dialog_box(struct canvas screen, int width, int height, const char *title,
                         const char *keys);

#endif
