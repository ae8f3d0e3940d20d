/* bottleflip replay */
#include "cli/commands.h"
#include "cli/commands/play.h"

static enum status replay(const struct arguments *arguments, struct error *error)
{
    struct recording recording;
    TRY(recording_open(&recording, arguments->operands[0], error));
    struct app_options options = {.replay = &recording};
    enum status status = play_on_screen(arguments, &recording.scenario, options, error);
    recording_free(&recording);
    return status;
}

static const struct command_option OPTIONS[] = {OPTIONS_SCREEN, {0}};

const struct command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "watch a recording, with pause, step and seek",
    .details = "FILE is the recording's .csv or its .ini. If this release computes other numbers\n"
               "than were recorded, it says so and shows the recorded ones.\n",
    .example = "bottleflip replay flip.csv",
    .options = OPTIONS,
    .run = replay,
};
