/* bottleflip movie */
#include "figure/movie/movie.h"
#include "cli/commands.h"
#include "cli/run_report.h"
#include "cli/shared.h"
#include "figure/gnuplot.h"
#include "figure/movie/encoder.h"
#include "text/words.h"

static const double JERKY_RATE = 12; /* frames a second */

static void say_played(void *progress, const struct session *session)
{
    run_progress_update(progress, session);
}

static void say_drawn(void *context, int done, int total)
{
    struct run_progress *progress = context;
    progress_count(&progress->line, done, total, "frames");
}

static enum status refuse(const struct arguments *arguments, const char *const *options,
                          const char *reason, struct error *error)
{
    for (; *options; options++) {
        if (option_given(arguments, *options)) {
            return FAIL(error, STATUS_BAD_INPUT, "--%s %s", *options, reason);
        }
    }
    return STATUS_OK;
}

static enum status check_options(const struct arguments *arguments, struct error *error)
{
    const char *path = option_text(arguments, "output");
    bool is_still = option_given(arguments, "at");
    if (!path) {
        return FAIL(error, STATUS_BAD_INPUT, "name the file to make: -o flip.gif, or -o flip.mp4");
    }
    if (is_still ? gnuplot_check_path(path, error) != STATUS_OK : !path_is_movie(path)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s: a movie's name ends in .gif or .mp4; a still needs --at S, and its name "
                    "ends in .png, .svg or .pdf",
                    path);
    }
    if (!option_given(arguments, "plot")) {
        TRY(refuse(arguments, (const char *[]){"degrees", NULL}, "goes with --plot", error));
    }
    return is_still ? refuse(arguments, (const char *[]){"speed", "width", NULL},
                             "is for a movie, and --at makes a still", error)
                    : STATUS_OK;
}

static enum status read_request(const struct arguments *arguments, struct movie_request *request,
                                struct error *error)
{
    static const char *const TINTS[] = {[TINT_DEPTH] = "depth", [TINT_SPEED] = "speed", NULL};
    int tint = TINT_DEPTH;
    TRY(option_choice(arguments, "water", TINTS, &tint, error));
    *request = (struct movie_request){
        .from = AUTO,
        .to = AUTO,
        .at = AUTO,
        .speed = AUTO,
        .width = path_is_gif(option_text(arguments, "output")) ? 960 : 1280,
        .tint = (enum water_tint)tint,
        .title = option_text(arguments, "title"),
        .plots = option_text(arguments, "plot"),
        .degrees = option_given(arguments, "degrees"),
        .played = say_played,
        .drawn = say_drawn,
    };
    TRY(option_quantity(arguments, "from", "s", 0, 1e10, &request->from, error));
    TRY(option_quantity(arguments, "to", "s", 0, 1e10, &request->to, error));
    TRY(option_quantity(arguments, "at", "s", 0, 1e10, &request->at, error));
    TRY(option_quantity(arguments, "speed", "", 1e-4, 1e8, &request->speed, error));
    return option_integer(arguments, "width", 160, 3840, &request->width, error);
}

static enum status make(const struct scenario *scenario, struct movie_request request,
                        struct output *output, struct error *error)
{
    struct run_progress progress = {.line = progress_start()};
    struct storyboard board = {0};
    request.context = &progress;
    announce_settling(&scenario->world);
    enum status status = storyboard_make(&board, scenario, &request, error);
    progress_erase(&progress.line);
    bool is_still = !is_auto(request.at);
    if (status == STATUS_OK && !is_still && board.rate < JERKY_RATE) {
        cli_note("at this speed the movie has only %.2g frames a second; for more, raise "
                 "world.fps, which also changes the steps a little",
                 board.rate);
    }
    if (status == STATUS_OK) {
        progress.line = progress_start();
        status = (is_still ? movie_write_still : movie_write)(&board, output, error);
        progress_erase(&progress.line);
    }
    storyboard_free(&board);
    return status;
}

static enum status run(const struct arguments *arguments, struct error *error)
{
    struct movie_request request;
    struct scenario scenario = {0};
    struct output output;
    TRY(check_options(arguments, error));
    TRY(read_request(arguments, &request, error));
    TRY(cli_open_scenario(arguments, &scenario, error));
    enum status status = cli_open_output(arguments, "output", &output, error);
    if (status == STATUS_OK) {
        status = make(&scenario, request, &output, error);
    }
    scenario_free(&scenario);
    return output_close(&output, status, error);
}

static const struct command_option OPTIONS[] = {
    OPTION_SET,
    OPTION_ENCODING,
    {"at", 0, "S", "make one still, of this moment"},
    {"from", 0, "S", "start at this time"},
    {"to", 0, "S", "end at this time, whatever the verdict"},
    {"speed", 0, "X", "1 is real time; scene.speed unless told"},
    {"water", 0, "HOW", "colour the water by its depth or by its speed"},
    {"plot", 0, "COL,COL...", "plot up to three columns beside the picture"},
    {"degrees", 0, NULL, "plot angles in degrees"},
    {"title", 0, "TEXT", "a title"},
    {"width", 0, "PIXELS", "of a movie; 960 for a GIF and 1280 for an MP4 unless told"},
    {"output", 'o', "FILE", "save as .gif or .mp4; with --at, as .png, .svg or .pdf"},
    OPTION_FORCE,
    {0},
};

const struct command MOVIE_COMMAND = {
    .name = "movie",
    .operands = "SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make a slow-motion movie, or one still, for a slide",
    .details = "SCENE may also be a recording. The camera follows the bottle, with a clock and\n"
               "a scale. gnuplot draws the frames, and ffmpeg encodes them.\n",
    .example = "bottleflip movie flip --plot omega -o flip.gif",
    .options = OPTIONS,
    .run = run,
};
