/* bottleflip movie */
#include "figure/movie/movie.h"

#include "cli/commands.h"
#include "cli/measurement.h"
#include "cli/progress.h"
#include "figure/figure.h"
#include "figure/gnuplot.h"
#include "platform/files.h"
#include "text/words.h"
#include "video/video.h"

static const double JERKY_RATE = 12;   /* frames a second */
static const double LEAST_LEAD = 0.02; /* s by which a video starts before its scene, to be said */

static void say_played(void *progress, const struct session *session)
{
    run_progress_update(progress, session);
}

static enum status check_footage_options(const struct arguments *arguments, struct error *error)
{
    const char *path = option_text(arguments, "output"), *video = option_text(arguments, "over");
    if (!video && option_given(arguments, "bands")) {
        TRY(options_refuse(arguments, (const char *[]){"plot", "water", NULL},
                           "does not go with a practice film, which --bands asks for", error));
        if (!option_given(arguments, "at") && !text_ends_with(path, ".mp4")) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: a practice film is an .mp4", path);
        }
    }
    if (!video) {
        return options_refuse(
            arguments, (const char *[]){"colour", "swap", "slow", "fps", NULL},
            "goes with --over; for the movie itself there are --speed and --water", error);
    }
    if (file_is_regular(path) && file_is_same(path, video)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is an input, and is never overwritten; choose another name", path);
    }
    if (!path_is_movie(path) && !text_ends_with(path, ".png")) {
        return FAIL(error, STATUS_BAD_INPUT, "%s: a still of a video is a .png", path);
    }
    return options_refuse(arguments, (const char *[]){"water", NULL},
                          "has no effect with --over, where the water is clear", error);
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
    TRY(check_footage_options(arguments, error));
    if (!option_given(arguments, "plot")) {
        TRY(options_refuse(arguments, (const char *[]){"degrees", NULL}, "goes with --plot",
                           error));
        TRY(options_refuse(arguments, (const char *[]){is_still ? "to" : NULL, NULL},
                           "has no effect on a still, unless it has a --plot", error));
    }
    return is_still ? options_refuse(arguments, (const char *[]){"speed", "width", NULL},
                                     "is for a movie, and --at makes a still", error)
                    : STATUS_OK;
}

/* Seconds, or the name of a moment. */
static enum status read_time(const struct arguments *arguments, const char *option,
                             const struct scenario *scenario, double *time, struct error *error)
{
    enum throw_moment moment = moment_named(option_text(arguments, option));
    return moment == AT_NO_MOMENT ? option_quantity(arguments, option, "s", 0, 1e10, time, error)
                                  : moment_time(scenario, moment, time, error);
}

static enum status read_request(const struct arguments *arguments, const struct scenario *scenario,
                                struct movie_request *request, struct error *error)
{
    static const char *const TINTS[] = {[TINT_DEPTH] = "depth", [TINT_SPEED] = "speed", NULL};
    const char *path = option_text(arguments, "output");
    int tint = TINT_DEPTH;
    TRY(option_choice(arguments, "water", TINTS, &tint, error));
    *request = (struct movie_request){
        .from = AUTO,
        .to = AUTO,
        .at = AUTO,
        .speed = AUTO,
        .width = path_is_movie(path) ? 960 : 1920,
        .tint = (enum tint_kind)tint,
        .title = option_text(arguments, "title"),
        .plots = option_text(arguments, "plot"),
        .degrees = option_given(arguments, "degrees"),
        .played = say_played,
        .drawn = progress_count,
    };
    TRY(read_time(arguments, "from", scenario, &request->from, error));
    TRY(read_time(arguments, "to", scenario, &request->to, error));
    TRY(read_time(arguments, "at", scenario, &request->at, error));
    TRY(option_quantity(arguments, "speed", "", 1e-4, 1e8, &request->speed, error));
    return option_integer(arguments, "width", 160, 3840, &request->width, error);
}

static enum status place_on_footage(const struct arguments *arguments,
                                    const struct scenario *scenario, struct footage *footage,
                                    struct error *error)
{
    if (scenario->world.bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "--over needs a scene with a bottle");
    }
    struct track track;
    struct track_options options;
    TRY(cli_track_options(arguments, &options, error));
    TRY(cli_track(options, footage->path, &track, error));
    *footage = (struct footage){footage->path, track.transfer, track.aspect, .track = track.table};
    double *x = track.table.columns[TRACK_BASE_X].values;
    double *y = track.table.columns[TRACK_BASE_Y].values;
    for (size_t row = 0; row < track.table.row_count; row++) {
        vec2 base = track_to_pixels(&track.view, (vec2){x[row], y[row]}, 1);
        x[row] = base.x;
        y[row] = 1 - base.y;
    }
    TRY(footage_match(footage, scenario, error));
    cli_note("%s: placed the scene by its %s, which agrees within %.1f deg and %.1f mm rms%s",
             footage->path, footage->by_swing ? "swing" : "flight", footage->angle_rms / DEGREE,
             1000 * footage->base_rms,
             footage->by_swing ? ""
                               : "; it has no swing, so this shows a fit and not a prediction");
    double lead = -table_at(&footage->track, 0, TRACK_TIME);
    if (lead > LEAST_LEAD) {
        cli_note("%s: the scene starts %.3f s into it, and the clock, --at, --from and --to count "
                 "from there",
                 footage->path, lead);
    }
    return STATUS_OK;
}

static enum status read_bands(const struct arguments *arguments, const struct scenario *scenario,
                              struct track_options *tape, struct error *error)
{
    struct vessel vessel = {0};
    TRY(cli_track_options(arguments, tape, error));
    TRY(scenario->world.bottle_count > 0
            ? vessel_init(&vessel, &scenario->world.bottles[0].vessel, error)
            : STATUS_OK);
    return tape->heights[1] < vessel.height
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "--bands: %s has no bottle as high as %g cm",
                      scenario->name, 100 * tape->heights[1]);
}

struct job {
    struct scenario scenario;
    struct footage footage;
    struct storyboard board;
    struct output output;
};

static enum status make(const struct arguments *arguments, struct job *job, struct error *error)
{
    struct movie_request request;
    struct track_options tape;
    TRY(check_options(arguments, error));
    TRY(cli_open_scene_or_recording(arguments, arguments->operands[0], &job->scenario, error));
    TRY(cli_open_outputs(arguments, (const char *[]){"output"}, &job->output, 1, error));
    TRY(read_request(arguments, &job->scenario, &request, error));
    if (job->footage.path) {
        request.footage = &job->footage;
        TRY(place_on_footage(arguments, &job->scenario, &job->footage, error));
    } else if (option_given(arguments, "bands")) {
        request.bands = tape.heights;
        TRY(read_bands(arguments, &job->scenario, &tape, error));
    }
    struct run_progress playing = {.line = progress_start("frames")};
    request.context = &playing;
    enum status status = storyboard_make(&job->board, &job->scenario, &request, error);
    progress_erase(&playing.line);
    TRY(status);
    if (is_auto(request.at) && !request.footage && job->board.rate < JERKY_RATE) {
        cli_note("at this speed the movie has only %.2g frames a second; for more, raise "
                 "world.fps, which also changes the steps a little",
                 job->board.rate);
    }
    struct progress drawing = progress_start("frames");
    request.context = &drawing;
    status = movie_write(&job->board, &job->output, error);
    progress_erase(&drawing);
    return status;
}

static enum status run(const struct arguments *arguments, struct error *error)
{
    struct job job = {.footage = {.path = option_text(arguments, "over")}};
    enum status status = make(arguments, &job, error);
    storyboard_free(&job.board);
    table_free(&job.footage.track);
    scenario_free(&job.scenario);
    return output_close(&job.output, status, error);
}

static const struct command_option OPTIONS[] = {
    OPTION_SET,
    OPTION_ENCODING,
    {"at", 0, "S", "make one still, at this time, or `release` or `touchdown`"},
    {"from", 0, "S", "start at this time, or `release` or `touchdown`"},
    {"to", 0, "S", "end at this time or moment, whatever the verdict"},
    {"speed", 0, "X", "1 is real time; scene.speed unless told"},
    {"water", 0, "HOW", "colour the water by its depth or by its speed"},
    {"plot", 0, "COL,COL...", "plot up to three columns beside the picture"},
    {"degrees", 0, NULL, "plot angles in degrees"},
    {"title", 0, "TEXT", "a title"},
    {"width", 0, "PIXELS", "of a movie; 960 unless told"},
    {"over", 0, "VIDEO", "draw the bottle on a video of this throw; needs --bands"},
    OPTIONS_BANDS,
    {"slow", 0, "FACTOR", "that video plays this many times slower than life"},
    {"fps", 0, "RATE", "take its times from frame numbers, filmed at this rate"},
    {"output", 'o', "FILE", "save as .gif or .mp4; with --at, as .png, .svg or .pdf"},
    OPTION_FORCE,
    {0},
};

const struct command MOVIE_COMMAND = {
    .name = "movie",
    .operands = "SCENE",
    .summary = "make a slow-motion movie, or one still, for a slide",
    .details = "SCENE may also be a recording. The camera follows the bottle, with a clock and\n"
               "a scale. gnuplot draws the frames, and ffmpeg encodes them. For --over, SCENE is\n"
               "what 'predict --save' made from that video. --bands alone makes a practice film,\n"
               "with red tape and a fixed camera, which 'track' and 'predict' read.\n",
    .example = "bottleflip movie flip --plot omega -o flip.gif",
    .options = OPTIONS,
    .run = run,
};
