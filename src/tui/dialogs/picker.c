/* The menu of scenes. */
#include <stdlib.h>
#include <string.h>

#include "scenario/builtin.h"
#include "tui/acts.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

enum {
    PICKER_WIDTH = 76,
    WATCH_ROWS = 3,
};

static enum status read_scenes(struct picker *picker, struct error *error)
{
    struct scene_spec *scenes = calloc((size_t)builtin_count(), sizeof *scenes);
    if (!scenes) {
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < builtin_count(); i++) {
        struct scenario scenario;
        enum status status = scenario_open(&scenario, builtin_name(i), error);
        if (status != STATUS_OK) {
            free(scenes);
            return status;
        }
        scenes[i] = scenario.scene;
        scenario_free(&scenario);
    }
    picker->scenes = scenes;
    return STATUS_OK;
}

static void draw(struct app *app, struct canvas screen)
{
    struct menu *menu = &app->menu;
    struct canvas inside = dialog_box(screen, PICKER_WIDTH, menu->count + WATCH_ROWS + 3, "Scenes",
                                      "j k choose   Enter open   / a file   Esc close");
    int watch_rows = inside.height > 3 * WATCH_ROWS ? WATCH_ROWS + 1 : 0;
    struct canvas list =
        canvas_part(inside, (struct rect){0, 0, inside.width, inside.height - watch_rows});
    int end = menu_place(menu, screen, list);
    for (int i = menu->top; i < end; i++) {
        canvas_text(list, 1, i - menu->top, BOLD(COLOUR_PLAIN), builtin_name(i));
        canvas_text(list, 12, i - menu->top, PLAIN(COLOUR_PLAIN), app->picker.scenes[i].title);
    }
    menu_highlight(menu, list);
    canvas_paragraph(inside, list.height + 1, PLAIN(COLOUR_ACCENT),
                     app->picker.scenes[menu->cursor].watch);
}

static enum status open_file(struct app *app, const char *path, struct error *error)
{
    (void)error; /* it is app->error, which act_open_source fills */
    app->dialog = NULL;
    return act_open_source(app, path) ? STATUS_OK : STATUS_BAD_INPUT;
}

static bool take_input(struct app *app, struct input input)
{
    if (menu_input(&app->menu, input) == MENU_CHOSEN) {
        app->dialog = NULL;
        act_open_source(app, builtin_name(app->menu.cursor));
    } else if (input.key == '/' && files_allowed(app)) {
        prompt_open(app, "Open", "A scenario file, or a scene's name", "", open_file);
    }
    return !dialog_lets_through(input.key, "\to?");
}

void command_scenes(struct app *app, int amount)
{
    static const struct dialog PICKER = {take_input, draw, .hides_scene = true};
    (void)amount;
    if (!app->picker.scenes && !succeeded(app, read_scenes(&app->picker, &app->error))) {
        return;
    }
    dialog_toggle(app, &PICKER);
    app->menu.count = builtin_count();
    for (int i = 0; i < app->menu.count; i++) {
        if (strcmp(builtin_name(i), session_settings(app->session)->name) == 0) {
            app->menu.cursor = i;
        }
    }
}
