#include "tui/recording.h"

#include "platform/files.h"
#include "text/words.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

static const double FLUSH_SECONDS = 0.5;

enum status live_recording_start(struct app *app, const char *path, bool force, struct error *error)
{
    char fresh[PATH_SIZE];
    struct recorder_options options = {
        .path = path ? path : recorder_default_path(session_settings(app->session), fresh),
        .force = force,
        .may_branch = true,
    };
    enum status status = recorder_start(app->session, options, &app->recording.recorder, error);
    if (status != STATUS_OK) {
        app->recording.recorder = NULL;
        return status;
    }
    say(app, COLOUR_ACCENT, "Recording to %s. r stops it", options.path);
    live_recording_flush(app);
    return STATUS_OK;
}

void live_recording_stop(struct app *app)
{
    struct live_recording *recording = &app->recording;
    if (!recording->recorder) {
        return;
    }
    char path[PATH_SIZE], scenario_path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", recorder_path(recording->recorder));
    struct error error;
    if (recorder_stop(recording->recorder, &error) != STATUS_OK) {
        recording->failed = true;
        recording->failure = error;
        say(app, COLOUR_BAD, "Recording stopped: %s. What was written is whole", error.message);
    } else if (recorder_scenario_path(path, scenario_path)) {
        say(app, COLOUR_GOOD, "Recorded %s, with its scenario %s", path, scenario_path);
        buffer_printf(&app->summary, "bottleflip: recorded %s, with its scenario %s\n", path,
                      scenario_path);
    }
    recording->recorder = NULL;
}

void live_recording_flush(struct app *app)
{
    struct recorder *recorder = app->recording.recorder;
    struct error told_on_stopping;
    app->recording.unflushed = 0;
    if (recorder && recorder_flush(recorder, &told_on_stopping) != STATUS_OK) {
        live_recording_stop(app);
    }
}

void live_recording_pass_time(struct app *app, double elapsed)
{
    app->recording.unflushed += elapsed;
    if (app->recording.unflushed >= FLUSH_SECONDS) {
        live_recording_flush(app);
    }
}

void command_record(struct app *app, int amount)
{
    (void)amount;
    if (app->recording.recorder) {
        live_recording_stop(app);
    } else if (files_allowed(app)) {
        succeeded(app, live_recording_start(app, NULL, false, &app->error));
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
