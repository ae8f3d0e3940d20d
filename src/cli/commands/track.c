/* bottleflip track */
#include "cli/commands.h"
#include "cli/measurement.h"
#include "text/words.h"

enum {
    TRACK_OUTPUT,
    SHEET_OUTPUT,
    OUTPUT_COUNT
};

static const char *const OUTPUTS[OUTPUT_COUNT] = {"output", "sheet"};

static enum status write_outputs(const struct arguments *arguments, struct output *outputs,
                                 struct error *error)
{
    const char *path = arguments->operands[0], *sheet = option_text(arguments, "sheet");
    struct track_options options;
    TRY(cli_track_options(arguments, &options, error));
    if (sheet && !text_ends_with(sheet, ".png")) {
        return FAIL(error, STATUS_BAD_INPUT, "--sheet: the name '%s' must end in .png", sheet);
    }
    TRY(cli_open_outputs(arguments, OUTPUTS, outputs, OUTPUT_COUNT, error));

    struct track track;
    options.sheet = sheet ? &outputs[SHEET_OUTPUT] : NULL;
    TRY(cli_track(options, path, &track, error));
    track_drop_repeats(&track.table);
    table_write(&track.table, &outputs[TRACK_OUTPUT]);
    table_free(&track.table);
    return STATUS_OK;
}

static enum status run(const struct arguments *arguments, struct error *error)
{
    struct output outputs[OUTPUT_COUNT] = {0};
    return output_close_all(outputs, OUTPUT_COUNT, write_outputs(arguments, outputs, error), error);
}

static const struct command_option OPTIONS[] = {
    OPTIONS_TRACK,
    {"sheet", 0, "FILE.png", "draw 24 frames with the marks, to see that they are right"},
    OPTION_OUTPUT,
    OPTION_FORCE,
    {0}};

const struct command TRACK_COMMAND = {
    .name = "track",
    .operands = "VIDEO",
    .summary = "follow two bands of tape through a video",
    .details = "Put two bands of tape round the bottle, and film it from the side with a still\n"
               "camera. The tape is red unless you say otherwise. Writes the angle and the\n"
               "place of the base in each frame, with NaN where a band is hidden. Needs ffmpeg.\n"
               "On the sheet the base is white, the low band yellow and the high band blue.\n",
    .example = "bottleflip track throw.mp4 --bands 4cm,15cm --sheet marks.png -o throw.csv",
    .options = OPTIONS,
    .run = run,
};
