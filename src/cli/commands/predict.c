/* bottleflip predict */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/measurement.h"
#include "cli/progress.h"
#include "study/predict/predict.h"
#include "text/buffer.h"
#include "text/number.h"
#include "text/words.h"
#include "video/video.h"

enum {
    USUAL_THROWS = 32,
    MOST_THROWS = 2000,
};

enum {
    ROWS_OUTPUT,
    SCENARIO_OUTPUT,
    FLIGHT_OUTPUT,
    OUTPUT_COUNT
};

static const char *const OUTPUTS[] = {"output", "save", "flight"};
static const char HEADER[] = "throw,release_t_s,release_spin_rad_s,touchdown_angle_rad,"
                             "measured_touchdown_angle_rad,rms_rad,rate,rate_low,rate_high\n";
static const char *const SCATTERED[] = {"throw.spin", "throw.angle", "throw.up", "throw.forward",
                                        "throw.height"};

struct filmed {
    const char *path;
    struct measured_throw throw;
    struct flight_forecast forecast;
    double release[COUNT_OF(SCATTERED)];
};

struct job {
    const struct scenario *scene;
    struct throw_hints hints;
    struct tolerances tolerances;
    struct chance_options chance;
    struct filmed *files;
    int count;
    struct buffer notes, rows;
    struct output outputs[OUTPUT_COUNT];
};

static void note_replaced_settings(const struct arguments *arguments)
{
    const char *setting;
    for (int at = 0; (setting = option_next(arguments, "set", &at));) {
        if (text_starts_with(setting, "throw.")) {
            cli_note("%.*s has no effect, as the throw comes from the track",
                     (int)strcspn(setting, "="), setting);
        }
    }
}

static enum status read_options(const struct arguments *arguments, struct job *job,
                                struct error *error)
{
    TRY(cli_tolerances(arguments, job->scene, &job->tolerances, error));
    job->hints = (struct throw_hints){AUTO, AUTO, .bands_error = job->tolerances.bands};
    job->chance =
        (struct chance_options){USUAL_THROWS, 1, &job->tolerances, .progress = progress_count};
    TRY(option_quantity(arguments, "release", "s", -1e9, 1e9, &job->hints.release, error));
    TRY(option_quantity(arguments, "table", "m", -1e6, 1e6, &job->hints.table, error));
    TRY(option_integer(arguments, "throws", 1, MOST_THROWS, &job->chance.throws, error));
    if (job->count > 1 && !is_auto(job->hints.release)) {
        return FAIL(error, STATUS_BAD_INPUT, "--release is one throw's: give one FILE with it");
    }
    return cli_jobs(arguments, &job->chance.jobs, error);
}

/* --bands also says what a track was made with. */
static enum status read_track(const struct arguments *arguments, const char *path, double *bands,
                              struct track *track, struct error *error)
{
    struct track_options options = {0};
    if (path_is_video(path) || option_given(arguments, "bands")) {
        TRY(cli_track_options(arguments, &options, error));
        memcpy(bands, options.heights, sizeof options.heights);
    }
    return path_is_video(path) ? cli_track(options, path, track, error)
                               : cli_import(arguments, path, true, &track->table, error);
}

/* All but the chance, which is slow: a file that will not do is refused before that. */
static enum status follow_file(struct job *job, const struct table *track, struct filmed *file,
                               struct error *error)
{
    buffer_truncate(&job->notes, 0);
    TRY(measured_throw_read(&file->throw, job->scene, track, job->hints, &job->notes, error));
    cli_note_lines(file->path, buffer_text(&job->notes));
    TRY(predict_flight(job->scene, &file->throw, &file->forecast, error));
    const struct throw_spec *throw = &file->forecast.scenario.world.bottles[0].throw;
    memcpy(file->release,
           (double[]){throw->spin, throw->angle, throw->up, throw->forward, throw->height},
           sizeof file->release);
    return STATUS_OK;
}

static enum status rate_file(struct job *job, int index, struct error *error)
{
    const double poor_rms = 15 * DEGREE;
    const double poor_touchdown = 2 * poor_rms; /* the flights may agree, and end far apart */
    const struct filmed *file = &job->files[index];
    const struct flight_forecast *forecast = &file->forecast;
    struct progress progress = progress_start("throws");
    job->chance.context = &progress;
    struct chance chance;
    enum status status = predict_chance(job->scene, &file->throw, job->chance, &chance, error);
    progress_erase(&progress);
    TRY(status);

    struct tally tally = chance.tally;
    int stable = tally.throws - tally.unstable;
    struct rate rate = rate_of(tally.upright, stable);
    cli_note(
        "%s: predicted touchdown at %.0f deg, measured at %.0f; the flights differ by %.1f deg "
        "rms",
        file->path, forecast->touchdown_angle / DEGREE, file->throw.touchdown_angle / DEGREE,
        forecast->rms / DEGREE);
    cli_note("%s: %d of %d such throws land upright: a chance of %.0f %% (%.0f to %.0f %%)",
             file->path, tally.upright, stable, 100 * rate.value, 100 * rate.low, 100 * rate.high);
    if (chance.weakest) {
        cli_note("%s: the measurement that matters most is %s: its error moves the touchdown by "
                 "%.1f deg rms (see --tolerance)",
                 file->path, chance.weakest, chance.weakest_effect / DEGREE);
    }
    if (!(forecast->rms < poor_rms) ||
        fabs(forecast->touchdown_angle - file->throw.touchdown_angle) > poor_touchdown) {
        cli_note("%s: that flight is a poor match, so do not trust the chance. Check the scene's "
                 "bottle.mass, bottle.centre, outline and water.volume, the places of the bands, "
                 "and that the clip keeps one speed from the start of the swing",
                 file->path);
    }
    const double row[] = {index + 1,
                          file->throw.release,
                          forecast->release_spin,
                          forecast->touchdown_angle,
                          file->throw.touchdown_angle,
                          forecast->rms,
                          rate.value,
                          rate.low,
                          rate.high};
    csv_add_numbers(&job->rows, row, COUNT_OF(row));
    return STATUS_OK;
}

/* Says how the releases differ. Returns the file whose release is nearest to their mean. */
static const struct filmed *report_scatter(const struct job *job)
{
    double means[COUNT_OF(SCATTERED)] = {0}, variances[COUNT_OF(SCATTERED)] = {0};
    struct buffer text = {0};
    for (int key = 0; key < COUNT_OF(SCATTERED); key++) {
        for (int i = 0; i < job->count; i++) {
            means[key] += job->files[i].release[key] / job->count;
        }
        for (int i = 0; i < job->count; i++) {
            variances[key] += square(job->files[i].release[key] - means[key]) / (job->count - 1);
        }
        char digits[NUMBER_SIZE];
        if (variances[key] > 1e-12) {
            buffer_printf(&text, " --scatter %s=%s", SCATTERED[key],
                          number_format_rounded(digits, sqrt(variances[key]), 2));
        }
    }
    cli_note("the thrower's scatter over %d throws, for sweep:%s", job->count,
             text.length > 0 ? buffer_text(&text) : " none, they are all alike");
    buffer_free(&text);

    const struct filmed *typical = job->files;
    double least = INFINITY;
    for (const struct filmed *file = job->files; file < job->files + job->count; file++) {
        double distance = 0;
        for (int key = 0; key < COUNT_OF(SCATTERED); key++) {
            distance += square(file->release[key] - means[key]) / (variances[key] + 1e-12);
        }
        typical = distance < least ? file : typical;
        least = fmin(least, distance);
    }
    return typical;
}

static void save_throw(struct job *job)
{
    const struct filmed *file = job->count > 1 ? report_scatter(job) : job->files;
    struct output *scenario = &job->outputs[SCENARIO_OUTPUT],
                  *flight = &job->outputs[FLIGHT_OUTPUT];
    if (job->count > 1 && (scenario->stream || flight->stream)) {
        cli_note("%s is the most typical throw, and the one that is saved", file->path);
    }
    if (scenario->stream) {
        struct buffer text = {0};
        scenario_write(&file->forecast.scenario, SCENARIO_COMMENTED, &text);
        output_add(scenario, &text);
        buffer_free(&text);
    }
    if (flight->stream) {
        table_write(&file->forecast.angles, flight);
    }
}

static enum status predict_all(const struct arguments *arguments, struct job *job,
                               struct error *error)
{
    TRY(read_options(arguments, job, error));
    TRY(cli_open_outputs(arguments, OUTPUTS, job->outputs, OUTPUT_COUNT, error));
    for (int i = 0; i < job->count; i++) {
        const char *path = job->files[i].path = arguments->operands[i + 1];
        struct track track;
        TRY(read_track(arguments, path, job->hints.bands, &track, error));
        enum status status = follow_file(job, &track.table, &job->files[i], error);
        table_free(&track.table);
        TRY(EXPLAINED(status, error, "%s: ", path));
    }
    buffer_add(&job->rows, HEADER);
    for (int i = 0; i < job->count; i++) {
        TRY(rate_file(job, i, error));
    }
    save_throw(job);
    output_add(&job->outputs[ROWS_OUTPUT], &job->rows);
    return STATUS_OK;
}

static enum status run(const struct arguments *arguments, struct scenario *scene,
                       struct error *error)
{
    TRY(predict_prepare(scene, error));
    note_replaced_settings(arguments);
    struct job job = {.scene = scene, .count = arguments->operand_count - 1};
    job.files = calloc((size_t)job.count, sizeof *job.files);
    if (!job.files) {
        return FAIL_MEMORY(error);
    }
    enum status status = predict_all(arguments, &job, error);
    for (int i = 0; i < job.count; i++) {
        measured_throw_free(&job.files[i].throw);
        forecast_free(&job.files[i].forecast);
    }
    buffer_free(&job.notes);
    buffer_free(&job.rows);
    free(job.files);
    return output_close_all(job.outputs, OUTPUT_COUNT, status, error);
}

static const struct command_option OPTIONS[] = {
    {"save", 0, "FILE", "write the scenario, with the hand's path in it"},
    {"flight", 0, "FILE", "write the predicted and the measured angle through the flight"},
    {"throws", 0, "N", "scattered throws behind each chance; 32 unless given"},
    {"release", 0, "S", "the track's time at the release, instead of finding it"},
    {"table", 0, "Y", "the track's y at the table, instead of finding it"},
    {"jobs", 'j', "N", "throws at once; one for each core unless given"},
    OPTION_TOLERANCE,
    OPTION_SET,
    OPTIONS_BANDS,
    OPTIONS_IMPORT,
    OPTION_OUTPUT,
    OPTION_FORCE,
    {0},
};

const struct command PREDICT_COMMAND = {
    .name = "predict",
    .operands = "SCENE FILE...",
    .summary = "predict a filmed throw's flight and chance of landing",
    .details = "SCENE gives the bottle, its water and the table. Each FILE is a video, or a\n"
               "track of the angle and the base, from the start of the swing to the landing.\n"
               "The model follows the hand until the release, and then flies alone: nothing\n"
               "is fitted. Writes one CSV row for each FILE, and says on stderr what it found.\n",
    .example = "bottleflip predict toss throw.mp4 --bands 4cm,15cm --save throw.ini",
    .options = OPTIONS,
    .run_scene = run,
};
