/* Choosing the columns to plot. The list lies over the scene, so the plots stay in sight. */
#include "tui/keys/commands.h"
#include "tui/state.h"

enum {
    LIST_WIDTH = 42
};

static void draw(struct app *app, struct canvas screen)
{
    const struct plots *plots = &app->plots;
    struct menu *menu = &app->menu;
    struct rect area = {0, 0, int_max(LIST_WIDTH, app->view_rect.width), app->view_rect.height};
    struct canvas list = dialog_box(canvas_part(screen, area), LIST_WIDTH, menu->count + 2, "Plot",
                                    "Enter on or off   Esc close");
    int end = menu_place(menu, screen, list);
    for (int i = menu->top; i < end; i++) {
        char name[COLUMN_NAME_SIZE];
        int column = plots->choices.at[i];
        canvas_printf(list, 0, i - menu->top, PLAIN(COLOUR_PLAIN), "[%c] %s",
                      plots_has(plots, column) ? 'x' : ' ',
                      column_name(app_world(app), column, name));
    }
    menu_highlight(menu, list);
}

static bool take_input(struct app *app, struct input input)
{
    if (input.key == ' ' || input.key == 'x') {
        input.key = INPUT_ENTER;
    }
    if (menu_input(&app->menu, input) == MENU_CHOSEN) {
        plots_toggle(&app->plots, app->plots.choices.at[app->menu.cursor]);
    }
    return !dialog_lets_through(input.key, "Vp?");
}

void command_choose_plots(struct app *app, int amount)
{
    static const struct dialog COLUMNS = {take_input, draw, .hides_scene = false};
    (void)amount;
    dialog_toggle(app, &COLUMNS);
    app->menu.count = app->plots.choices.count;
    app->plots.shown = true;
    app->inspecting = false;
}
