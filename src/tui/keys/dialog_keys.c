/* The keys that open a dialog, and those that an open dialog takes. */
#include <string.h>

#include "scenario/builtin.h"
#include "tui/app_state.h"
#include "tui/keys/commands.h"

static void toggle(struct app *app, enum dialog dialog, int items)
{
    app->dialog = app->dialog == dialog ? DIALOG_NONE : dialog;
    app->menu = (struct menu){.count = items};
}

void command_dialog(struct app *app, int dialog)
{
    if (dialog != DIALOG_MAP || map_open(&app->map, &app->playback)) {
        toggle(app, (enum dialog)dialog, 0);
        app->editor.mode = EDITOR_BROWSING;
    }
}

void command_scenes(struct app *app, int amount)
{
    (void)amount;
    if (!app->scenes &&
        !succeeded(&app->notice, picker_read_scenes(&app->scenes, &app->notice.error))) {
        return;
    }
    toggle(app, DIALOG_SCENES, builtin_count());
    for (int i = 0; i < app->menu.count; i++) {
        if (strcmp(builtin_name(i), session_settings(app->session)->name) == 0) {
            app->menu.cursor = i;
        }
    }
}

void command_choose_plots(struct app *app, int amount)
{
    (void)amount;
    toggle(app, DIALOG_PLOTS, app->plots.choices.count);
    app->plots.shown = true;
    app->inspecting = false;
}

/* Whether the key is Esc, q or one of `others`: those that a dialog lets through. */
static bool passes(int key, const char *others)
{
    return key == INPUT_ESCAPE || key == 'q' || (key < INPUT_BACKSPACE && strchr(others, key));
}

bool command_in_dialog(struct app *app, struct input input)
{
    switch (app->dialog) {
    case DIALOG_HELP: /* a key closes it, and then does its usual work */
        if (app->menu.count > 1 && menu_input(&app->menu, input) == MENU_MOVED) {
            return true;
        }
        if (!passes(input.key, "?")) {
            app->dialog = DIALOG_NONE;
        }
        return input.key >= INPUT_CLICK;
    case DIALOG_SCENES:
        if (menu_input(&app->menu, input) == MENU_CHOSEN) {
            app->dialog = DIALOG_NONE;
            succeeded(&app->notice,
                      app_open_source(app, builtin_name(app->menu.cursor), &app->notice.error));
        } else if (input.key == '/') {
            command_open(app);
        }
        return !passes(input.key, "\to?");
    case DIALOG_PLOTS:
        plot_menu_input(&app->menu, &app->plots, input);
        return !passes(input.key, "Vp?");
    case DIALOG_EDITOR:
        return editor_input(&app->editor, input);
    case DIALOG_MAP:
        if (map_input(&app->map, input)) {
            app->dialog = DIALOG_NONE;
            map_watch(&app->map, &app->playback);
        }
        return !passes(input.key, "MgL?");
    default:
        return false;
    }
}
