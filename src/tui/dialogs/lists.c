/* The dialogs that are plain lists: the scenes, and the columns to plot. */
#include "scenario/scenario.h"
#include "tui/dialogs/dialogs.h"

enum {
    PICKER_WIDTH = 80,
    WATCH_ROWS = 3,
};

static struct scene_spec scene_at(int index)
{
    struct scenario scenario;
    struct error error;
    struct scene_spec scene = {0};
    if (scenario_open(&scenario, builtin_name(index), &error) == STATUS_OK) {
        scene = scenario.scene;
        scenario_free(&scenario);
    }
    return scene;
}

void picker_draw(struct menu *menu, struct canvas screen)
{
    struct canvas inside = dialog_box(screen, PICKER_WIDTH, menu->count + WATCH_ROWS + 3, "Scenes",
                                      "j k choose   Enter open   / a file   Esc close");
    int watch_rows = inside.height > 3 * WATCH_ROWS ? WATCH_ROWS + 1 : 0;
    struct canvas list =
        canvas_part(inside, (struct rect){0, 0, inside.width, inside.height - watch_rows});
    int end = menu_place(menu, screen, list);
    for (int i = menu->top; i < end; i++) {
        canvas_text(list, 1, i - menu->top, BOLD(COLOUR_PLAIN), builtin_name(i));
        canvas_text(list, 12, i - menu->top, PLAIN(COLOUR_PLAIN), scene_at(i).title);
    }
    menu_highlight(menu, list);
    canvas_paragraph(inside, list.height + 1, PLAIN(COLOUR_ACCENT), scene_at(menu->cursor).watch);
}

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
