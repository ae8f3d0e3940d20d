/* The keys that open a dialog or ask for a file, and those that an open dialog takes. */
#include <string.h>

#include "platform/files.h"
#include "scenario/scenario.h"
#include "table/import/import.h"
#include "text/words.h"
#include "tui/app_state.h"
#include "tui/keys/bindings.h"

static bool files_allowed(struct app *app)
{
    if (app->options.no_files) {
        say(&app->notice, COLOUR_WARNING, "Files are turned off");
    }
    return !app->options.no_files;
}

static enum status open_file(struct app *app, const char *path, struct error *error)
{
    app->dialog = DIALOG_NONE;
    return app_open_source(app, path, error);
}

void command_record(struct app *app)
{
    if (app->recording.recorder) {
        live_recording_stop(&app->recording);
    } else if (files_allowed(app)) {
        succeeded(&app->notice, live_recording_start(&app->recording, app->session, NULL, false,
                                                     &app->notice.error));
    }
}

static enum status save(struct app *app, const char *typed, struct error *error)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", typed, text_ends_with(typed, ".ini") ? "" : ".ini");
    if (file_exists(path)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s exists already: choose another name", path);
    }
    struct buffer text = {0};
    scenario_write(session_settings(app->session), SCENARIO_COMMENTED, &text);
    enum status status = output_write(path, false, &text, error);
    buffer_free(&text);
    if (status == STATUS_OK) {
        say(&app->notice, COLOUR_GOOD, "Saved the parameters as %s", path);
    }
    return status;
}

void command_save(struct app *app)
{
    char path[PATH_SIZE];
    if (files_allowed(app)) {
        app_ask(app, "Save as", "The parameters as they stand, as a scenario file",
                output_fresh_name(path, session_settings(app->session)->name, ".ini"), save);
    }
}

static enum status overlay_file(struct app *app, const char *path, struct error *error)
{
    struct table table = {0};
    TRY(import_file(path, NULL, &table, &app->notice.summary, error));
    enum status status = plots_overlay(&app->plots, &table, error);
    table_free(&table);
    return status;
}

void command_measurement(struct app *app)
{
    if (app->plots.measured.column_count > 0) {
        table_free(&app->plots.measured);
        say(&app->notice, COLOUR_ACCENT, "The measurement is taken off");
    } else if (files_allowed(app)) {
        app_ask(app, "Overlay", "A file from Tracker, phyphox or a spreadsheet, or a recording", "",
                overlay_file);
    }
}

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

void command_scenes(struct app *app)
{
    toggle(app, DIALOG_SCENES, builtin_count());
    for (int i = 0; i < app->menu.count; i++) {
        if (strcmp(builtin_name(i), session_settings(app->session)->name) == 0) {
            app->menu.cursor = i;
        }
    }
}

void command_choose_plots(struct app *app)
{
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
        } else if (input.key == '/' && files_allowed(app)) {
            app_ask(app, "Open", "A scenario file, or a scene's name", "", open_file);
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
