/* Choosing the columns to plot. */
#include "tui/dialogs/dialogs.h"

enum {
    LIST_WIDTH = 42
};

void plot_menu_draw(struct menu *menu, const struct plots *plots, struct canvas screen,
                    struct rect scene)
{
    struct rect area = {0, 0, int_max(LIST_WIDTH, scene.width), scene.height};
    struct canvas list = dialog_box(canvas_part(screen, area), LIST_WIDTH, menu->count + 2, "Plot",
                                    "Enter on or off   Esc close");
    int end = menu_place(menu, screen, list);
    for (int i = menu->top; i < end; i++) {
        char name[COLUMN_NAME_SIZE];
        int column = plots->choices.at[i];
        canvas_printf(list, 0, i - menu->top, PLAIN(COLOUR_PLAIN), "[%c] %s",
                      plots_has(plots, column) ? 'x' : ' ',
                      column_name(session_world(plots->session), column, name));
    }
    menu_highlight(menu, list);
}

void plot_menu_input(struct menu *menu, struct plots *plots, struct input input)
{
    if (input.key == ' ' || input.key == 'x') {
        input.key = INPUT_ENTER;
    }
    if (menu_input(menu, input) == MENU_CHOSEN) {
        plots_toggle(plots, plots->choices.at[menu->cursor]);
    }
}
