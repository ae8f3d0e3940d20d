/* A cursor in a list that may be longer than its window. The caller draws the items. */
#ifndef TUI_DIALOGS_MENU_H
#define TUI_DIALOGS_MENU_H

#include "draw/canvas.h"
#include "tui/input.h"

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
