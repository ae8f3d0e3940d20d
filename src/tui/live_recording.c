/* Recording the session on show. */
#include "tui/playback.h"

static const double FLUSH_SECONDS = 0.5;

enum status live_recording_start(struct live_recording *recording, struct session *session,
                                 const char *path, bool force, struct error *error)
{
    char fresh[PATH_SIZE];
    struct recorder_options options = {
        .path = path ? path : recorder_default_path(session_settings(session), fresh),
        .force = force,
        .may_branch = true,
    };
    TRY(recorder_start(session, options, &recording->recorder, error));
    say(recording->notice, COLOUR_ACCENT, "Recording to %s. r stops it", options.path);
    live_recording_flush(recording);
    return STATUS_OK;
}

void live_recording_stop(struct live_recording *recording)
{
    if (!recording->recorder) {
        return;
    }
    char path[PATH_SIZE], scenario_path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", recorder_path(recording->recorder));
    if (recorder_stop(recording->recorder, &recording->failure) != STATUS_OK) {
        insist(recording->notice, COLOUR_BAD, "Recording stopped: %s. What was written is whole",
               recording->failure.message);
    } else if (recorder_scenario_path(path, scenario_path)) {
        say(recording->notice, COLOUR_GOOD, "Recorded %s, with its scenario %s", path,
            scenario_path);
        buffer_printf(&recording->notice->summary,
                      "bottleflip: recorded %s, with its scenario %s\n", path, scenario_path);
    }
    recording->recorder = NULL;
}

void live_recording_flush(struct live_recording *recording)
{
    struct error told_on_stopping;
    char kept[PATH_SIZE];
    recording->unflushed = 0;
    if (recording->recorder && recorder_kept_a_take(recording->recorder, kept)) {
        insist(recording->notice, COLOUR_GOOD, "The earlier take is kept as %s", kept);
        buffer_printf(&recording->notice->summary, "bottleflip: kept an earlier take as %s\n",
                      kept);
    }
    if (recording->recorder &&
        recorder_flush(recording->recorder, &told_on_stopping) != STATUS_OK) {
        live_recording_stop(recording);
    }
}

void live_recording_pass_time(struct live_recording *recording, double elapsed)
{
    recording->unflushed += elapsed;
    if (recording->unflushed >= FLUSH_SECONDS) {
        live_recording_flush(recording);
    }
}
