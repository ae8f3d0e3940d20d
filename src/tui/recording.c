#include "tui/recording.h"

#include "platform/files.h"
#include "text/words.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

static const double FLUSH_SECONDS = 0.5;

enum status taping_start(struct app *app, const char *path, bool force, struct error *error)
{
    char fresh[PATH_SIZE];
    struct recorder_options options = {
        .path = path ? path : recorder_default_path(session_settings(app->session), fresh),
        .force = force,
        .may_branch = true,
    };
    enum status status = recorder_start(app->session, options, &app->taping.recorder, error);
    if (status != STATUS_OK) {
        app->taping.recorder = NULL;
        return status;
    }
    say(app, COLOUR_ACCENT, "Recording to %s. r stops it", options.path);
    taping_flush(app);
    return STATUS_OK;
}

void taping_stop(struct app *app)
{
    struct taping *taping = &app->taping;
    if (!taping->recorder) {
        return;
    }
    char path[PATH_SIZE], scenario_path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", recorder_path(taping->recorder));
    struct error error;
    if (recorder_stop(taping->recorder, &error) != STATUS_OK) {
        taping->failed = true;
        taping->failure = error;
        say(app, COLOUR_BAD, "Recording stopped: %s. What was written is whole", error.message);
    } else if (recorder_scenario_path(path, scenario_path)) {
        say(app, COLOUR_GOOD, "Recorded %s, with its scenario %s", path, scenario_path);
        buffer_printf(&app->summary, "bottleflip: recorded %s, with its scenario %s\n", path,
                      scenario_path);
    }
    taping->recorder = NULL;
}

void taping_flush(struct app *app)
{
    struct recorder *recorder = app->taping.recorder;
    struct error told_on_stopping;
    app->taping.unflushed = 0;
    if (recorder && recorder_flush(recorder, &told_on_stopping) != STATUS_OK) {
        taping_stop(app);
    }
}

void taping_pass_time(struct app *app, double elapsed)
{
    app->taping.unflushed += elapsed;
    if (app->taping.unflushed >= FLUSH_SECONDS) {
        taping_flush(app);
    }
}

void command_record(struct app *app, int amount)
{
    (void)amount;
    if (app->taping.recorder) {
        taping_stop(app);
    } else if (files_allowed(app)) {
        succeeded(app, taping_start(app, NULL, false, &app->error));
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
        say(app, COLOUR_GOOD, "Saved the parameters as %s", path);
    }
    return status;
}

void command_save(struct app *app, int amount)
{
    (void)amount;
    char path[PATH_SIZE];
    if (files_allowed(app)) {
        prompt_open(app, "Save as", "The parameters as they stand, as a scenario file",
                    output_fresh_name(path, session_settings(app->session)->name, ".ini"), save);
    }
}
