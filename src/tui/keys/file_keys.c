/* The keys that read or write a file. */
#include "platform/files.h"
#include "table/import/import.h"
#include "text/words.h"
#include "tui/app_state.h"
#include "tui/keys/commands.h"

static bool files_allowed(struct app *app)
{
    if (app->no_files) {
        say(&app->notice, COLOUR_WARNING, "Files are turned off");
    }
    return !app->no_files;
}

static enum status open_file(struct app *app, const char *path, struct error *error)
{
    app->dialog = DIALOG_NONE;
    return app_open_source(app, path, error);
}

void command_open(struct app *app)
{
    if (files_allowed(app)) {
        app_ask(app, "Open", "A scenario file, or a scene's name", "", open_file);
    }
}

void command_record(struct app *app, int amount)
{
    (void)amount;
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

void command_save(struct app *app, int amount)
{
    (void)amount;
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

void command_measurement(struct app *app, int amount)
{
    (void)amount;
    if (app->plots.measured.column_count > 0) {
        table_free(&app->plots.measured);
        say(&app->notice, COLOUR_ACCENT, "The measurement is taken off");
    } else if (files_allowed(app)) {
        app_ask(app, "Overlay", "A file from Tracker, phyphox or a spreadsheet, or a recording", "",
                overlay_file);
    }
}
