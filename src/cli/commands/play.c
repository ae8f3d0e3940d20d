/* bottleflip play, and replay: the two commands that open the screen. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/measurement.h"
#include "platform/files.h"
#include "platform/terminal.h"
#include "text/file.h"
#include "tui/app.h"
#include "tui/screen.h"

/* Some terminals set COLORFGBG to their two colours' numbers; 7 and 15 are white. */
static bool environment_says_light(void)
{
    const char *colours = getenv("COLORFGBG");
    const char *background = colours ? strrchr(colours, ';') : NULL;
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
}

static enum status read_looks(const struct arguments *arguments, struct app_options *options,
                              struct error *error)
{
    static const char *const GLYPH_NAMES[] = {"ascii", "fine", NULL};
    static const char *const BACKGROUNDS[] = {"dark", "light", NULL};
    int glyphs = GLYPHS_ASCII, light = environment_says_light();
    TRY(option_choice(arguments, "glyphs", GLYPH_NAMES, &glyphs, error));
    TRY(option_choice(arguments, "background", BACKGROUNDS, &light, error));
    setlocale(LC_CTYPE, ""); /* and no other category, which keeps the decimal point a point */
    options->has_fine_glyphs = terminal_is_utf8();
    options->glyphs = (enum glyphs)glyphs;
    options->light_background = light;
    options->background_chosen = option_given(arguments, "background");
    options->plots = option_text(arguments, "plot");
    return STATUS_OK;
}

static enum status read_playback(const struct arguments *arguments, struct app_options *options,
                                 struct error *error)
{
    enum {
        MOST_MEBIBYTES = 4000
    };
    options->paused = option_given(arguments, "paused");
    const char *condition;
    for (int at = 0, count = 0; (condition = option_next(arguments, "break", &at)); count++) {
        if (count == MAX_BREAKPOINTS) {
            return FAIL(error, STATUS_BAD_INPUT, "--break may be given at most %d times", count);
        }
        options->breaks[count] = condition;
    }
    int mebibytes = (int)(DEFAULT_HISTORY_BYTES / MEBIBYTE);
    TRY(option_integer(arguments, "history", 0, MOST_MEBIBYTES, &mebibytes, error));
    options->session.history_bytes = (size_t)mebibytes * MEBIBYTE;
    return cli_threads(arguments, &options->session.world.threads, error);
}

static enum status read_measurement(const struct arguments *arguments, struct table *table,
                                    struct error *error)
{
    const char *path = option_text(arguments, "measured");
    double offset = 0;
    TRY(option_quantity(arguments, "offset", "s", -1e9, 1e9, &offset, error));
    if (path) {
        TRY(cli_import(arguments, path, false, table, error));
    }
    double *times = table_values(table, "t_s");
    for (size_t row = 0; times && row < table->row_count; row++) {
        times[row] -= offset;
    }
    return STATUS_OK;
}

/* Adds OPTIONS_SCREEN to `options`, and shows the scenario until the user quits. */
static enum status play_on_screen(const struct arguments *arguments,
                                  const struct scenario *scenario, struct app_options options,
                                  struct error *error)
{
    TRY(read_looks(arguments, &options, error));
    TRY(read_playback(arguments, &options, error));
    TRY(screen_check(error));
    struct table measured = {0};
    TRY(read_measurement(arguments, &measured, error));
    options.measured = option_given(arguments, "measured") ? &measured : NULL;
    struct app *app;
    enum status status = app_create(scenario, &options, &app, error);
    if (status == STATUS_OK) {
        status = loop_run(app, error);
        app_destroy(app);
    }
    table_free(&measured);
    return status;
}

static enum status check_options(const struct arguments *arguments,
                                 const struct app_options *options, struct error *error)
{
    const char *measured = option_text(arguments, "measured");
    if (options->game && options->link_name) {
        return FAIL(error, STATUS_BAD_INPUT, "--game is for one player: leave out --link");
    }
    if (!options->record_path) {
        return STATUS_OK;
    }
    if (strcmp(options->record_path, "-") == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--record needs a file; 'bottleflip run' writes to standard output");
    }
    if (measured && file_is_same(measured, options->record_path)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is the measurement, and is never overwritten",
                    measured);
    }
    return cli_check_recording(arguments, options->record_path, error);
}

static enum status play(const struct arguments *arguments, struct scenario *scenario,
                        struct error *error)
{
    struct app_options options = {
        .record_path = option_text(arguments, "record"),
        .force = option_given(arguments, "force"),
        .link_name = option_text(arguments, "link"),
        .game = option_given(arguments, "game"),
    };
    char classic_path[PATH_SIZE];
    if (!options.record_path && option_given(arguments, "columns") &&
        scenario->record.columns == COLUMNS_CLASSIC) {
        options.record_path = recorder_default_path(scenario, classic_path);
    }
    TRY(check_options(arguments, &options, error));
    return play_on_screen(arguments, scenario, options, error);
}

/* clang-format off */
#define OPTIONS_SCREEN \
    {"glyphs", 0, "ascii|fine", "draw in ASCII, or in braille and blocks"}, \
    {"background", 0, "dark|light", "the terminal's background, if it does not say"}, \
    {"paused", 0, NULL, "start paused"}, \
    {"break", 0, "CONDITION", "pause on contact, apex, verdict or 'omega_rad_s<6'"}, \
    {"plot", 0, "COL,...", "start with live plots of these columns"}, \
    {"history", 0, "MB", "memory for stepping back quickly (20)"}, \
    OPTION_THREADS
#define OPTIONS_MEASURED \
    {"measured", 0, "FILE", "lay a measurement over the plots, read with the options below"}, \
    {"offset", 0, "S", "take this time_offset off the measurement's times"}, \
    OPTIONS_IMPORT
/* clang-format on */

static const struct command_option OPTIONS[] = {
    OPTION_SET,
    {"record", 0, "FILE", "record to FILE, with its scenario beside it"},
    {"game", 0, NULL, "start in the game"},
    OPTIONS_SCREEN,
    OPTION_COLUMNS,
    OPTION_EVERY,
    OPTION_FORCE,
    {"link", 0, "NAME", "couple the bottle to another terminal's of the same NAME"},
    OPTIONS_MEASURED,
    {0},
};

const struct command PLAY_COMMAND = {
    .name = "play",
    .operands = "[SCENE]",
    .summary = "experiment in the terminal; the default command",
    .details = "Enter throws, ? lists the keys, and q quits. With --columns classic it records\n"
               "from the start, to water_trajectory.csv unless --record names a file.\n",
    .example = "bottleflip flip --set water.fill=0.5 --break contact",
    .options = OPTIONS,
    .run_scene = play,
};

static enum status replay(const struct arguments *arguments, struct error *error)
{
    struct recording recording;
    TRY(recording_open(&recording, arguments->operands[0], error));
    struct app_options options = {.replay = &recording};
    enum status status = play_on_screen(arguments, &recording.scenario, options, error);
    recording_free(&recording);
    return status;
}

static const struct command_option REPLAY_OPTIONS[] = {OPTIONS_SCREEN, OPTIONS_MEASURED, {0}};

const struct command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "FILE",
    .summary = "watch a recording, with pause, step and seek",
    .details = "FILE is the recording's .csv or its .ini. If this release computes other numbers\n"
               "than were recorded, it says so and shows the recorded ones.\n",
    .example = "bottleflip replay flip.csv",
    .options = REPLAY_OPTIONS,
    .run = replay,
};
