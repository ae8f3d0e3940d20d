/* bottleflip fit */
#include "study/fit/fit.h"
#include "cli/commands.h"
#include "cli/measurement.h"
#include "cli/progress.h"
#include "text/buffer.h"
#include "text/number.h"

enum model {
    MODEL_SCENE,
    MODEL_RINGDOWN,
};

enum {
    OUTPUT_VALUES,
    OUTPUT_SCENARIO,
    OUTPUT_RESIDUALS,
    OUTPUT_COUNT,
};

static const char *const OUTPUTS[OUTPUT_COUNT] = {"output", "save", "residuals"};

struct job {
    struct scenario scenario; /* all zeros for a ring-down with no scene */
    struct table measured;
    struct buffer keys;
    struct fit_result result;
    struct output outputs[OUTPUT_COUNT];
};

static void show_progress(void *progress, int run, const struct unknown *unknowns,
                          const double *values, int count)
{
    struct buffer line = {0};
    buffer_printf(&line, "run %d:", run);
    for (int i = 0; i < count; i++) {
        char number[NUMBER_SIZE];
        buffer_printf(&line, "  %s %s", unknowns[i].name,
                      number_format_rounded(number, values[i], 4));
    }
    progress_say(progress, "%s", buffer_text(&line));
    buffer_free(&line);
}

static enum status check_usage(const struct arguments *arguments, int model, struct error *error)
{
    static const char *const SCENE_ONLY[] = {"free", "save", "offset", "landing", NULL};
    if (model == MODEL_SCENE &&
        (arguments->operand_count < 2 || !option_given(arguments, "free"))) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "give a scene, a file and the parameters to fit, as in: %s",
                    arguments->command->example);
    }
    return model == MODEL_RINGDOWN
               ? options_refuse(arguments, SCENE_ONLY, "does not go with --model ringdown", error)
               : STATUS_OK;
}

static enum status read_request(const struct arguments *arguments, struct fit_request *request,
                                struct buffer *keys, struct error *error)
{
    const char *more;
    for (int at = 0; (more = option_next(arguments, "free", &at));) {
        buffer_printf(keys, "%s%s", keys->length > 0 ? "," : "", more);
    }
    request->keys = buffer_text(keys);
    request->columns = option_text(arguments, "column");
    request->landing = option_given(arguments, "landing");

    request->from = request->to = request->offset = AUTO;
    TRY(buffer_status(keys, error));
    TRY(option_quantity(arguments, "from", "s", -1e12, 1e12, &request->from, error));
    TRY(option_quantity(arguments, "to", "s", -1e12, 1e12, &request->to, error));
    TRY(option_quantity(arguments, "offset", "s", -1e12, 1e12, &request->offset, error));
    return cli_threads(arguments, &request->threads, error);
}

/* The classic columns count frames, and the scene knows how long a frame is. */
static enum status add_missing_time(struct table *measured, double fps, struct error *error)
{
    if (table_values(measured, "t_s") || !table_is_ours(measured) ||
        !table_values(measured, "frame")) {
        return STATUS_OK;
    }
    double *times = table_add(measured, "t_s");
    if (!times) {
        return FAIL_MEMORY(error);
    }
    const double *frames = table_values(measured, "frame");
    for (size_t row = 0; row < measured->row_count; row++) {
        times[row] = frames[row] / fps;
    }
    return STATUS_OK;
}

/* Enough to end where the error's two digits do. */
static int sure_digits(const struct unknown *unknown)
{
    double more = floor(log10(fabs(unknown->value))) - floor(log10(unknown->error));
    return (int)fmin(fmax(2 + more, 2), 8);
}

static void describe(const struct fit_result *result)
{
    cli_note_lines("", buffer_text(&result->notes));
    for (int i = 0; i < result->count; i++) {
        const struct unknown *unknown = &result->values[i];
        char value[NUMBER_SIZE];
        char error[NUMBER_SIZE];
        char theory[NUMBER_SIZE];
        cli_note("%s = %s +- %s%s%s%s%s", unknown->name,
                 number_format_rounded(value, unknown->value, sure_digits(unknown)),
                 number_format_rounded(error, unknown->error, 2), *unknown->unit ? " " : "",
                 unknown->unit, result->has_theory[i] ? "; theory " : "",
                 result->has_theory[i] ? number_format_rounded(theory, result->theory[i], 6) : "");
    }
}

static void write_results(struct output *outputs, const struct scenario *scenario,
                          const struct fit_result *result)
{
    struct buffer text = {0};
    buffer_add(&text, "parameter,value,error\n");
    for (int i = 0; i < result->count; i++) {
        csv_add_text(&text, result->values[i].name);
        buffer_add_char(&text, ',');
        csv_add_numbers(&text, (double[]){result->values[i].value, result->values[i].error}, 2);
    }
    output_add(&outputs[OUTPUT_VALUES], &text);
    if (outputs[OUTPUT_SCENARIO].stream) {
        buffer_truncate(&text, 0);
        scenario_write(scenario, SCENARIO_COMMENTED, &text);
        output_add(&outputs[OUTPUT_SCENARIO], &text);
    }
    if (outputs[OUTPUT_RESIDUALS].stream) {
        table_write(&result->residuals, &outputs[OUTPUT_RESIDUALS]);
    }
    buffer_free(&text);
}

static enum status fit_and_write(const struct arguments *arguments, struct job *job,
                                 struct error *error)
{
    static const char *const MODELS[] = {"scene", "ringdown", NULL};
    int model = MODEL_SCENE;
    struct progress progress = progress_start("runs");
    struct fit_request request = {
        .measured = &job->measured, .progress = show_progress, .context = &progress};
    TRY(option_choice(arguments, "model", MODELS, &model, error));
    TRY(check_usage(arguments, model, error));
    TRY(cli_open_outputs(arguments, OUTPUTS, job->outputs, OUTPUT_COUNT, error));
    TRY(read_request(arguments, &request, &job->keys, error));
    struct scenario *scenario = arguments->operand_count > 1 ? &job->scenario : NULL;
    TRY(scenario ? cli_open_scenario(arguments, scenario, error) : STATUS_OK);
    TRY(cli_import(arguments, arguments->operands[scenario ? 1 : 0], true, &job->measured, error));
    TRY(scenario ? add_missing_time(&job->measured, scenario->world.fps, error) : STATUS_OK);
    if (model == MODEL_SCENE) {
        cli_warn_of_tiny_step(scenario);
    }
    enum status status = model == MODEL_RINGDOWN
                             ? fit_ringdown(scenario, &request, &job->result, error)
                             : fit_scene(scenario, &request, &job->result, error);
    progress_erase(&progress);
    TRY(status);
    describe(&job->result);
    write_results(job->outputs, scenario, &job->result);
    return STATUS_OK;
}

static enum status run(const struct arguments *arguments, struct error *error)
{
    struct job job = {0};
    enum status status = fit_and_write(arguments, &job, error);
    fit_result_free(&job.result);
    buffer_free(&job.keys);
    table_free(&job.measured);
    scenario_free(&job.scenario);
    return output_close_all(job.outputs, OUTPUT_COUNT, status, error);
}

static const struct command_option OPTIONS[] = {
    {"free", 0, "KEY,KEY...", "the parameters to fit; they start from the scene's values"},
    {"model", 0, "scene|ringdown", "fit the simulation, or a decaying cosine"},
    {"column", 'y', "COL,COL...", "the measured columns to compare"},
    {"from", 0, "S", "use no rows before this time in the file"},
    {"to", 0, "S", "use no rows after this time in the file"},
    {"offset", 0, "S", "the file's time at the scene's start, instead of fitting it"},
    {"landing", 0, NULL, "follow a throw past its first touch"},
    {"save", 0, "FILE", "write the fitted scenario"},
    {"residuals", 0, "FILE", "write measurement, model and their difference"},
    OPTION_SET,
    OPTION_THREADS,
    OPTIONS_IMPORT,
    OPTION_OUTPUT,
    OPTION_FORCE,
    {0},
};

const struct command FIT_COMMAND = {
    .name = "fit",
    .operands = "[SCENE] FILE",
    .summary = "fit parameters to a measurement",
    .details = "Adjusts the free parameters and the time offset until the scene follows the\n"
               "measured angle, spin or position. Writes parameter,value,error as CSV.\n"
               "--model ringdown fits A exp(-gamma t) cos(omega t + phi) to one column; it\n"
               "needs SCENE only to show the theory beside it.\n",
    .example = "bottleflip fit flip tracker.txt --free throw.spin,water.fill --angles deg",
    .options = OPTIONS,
    .run = run,
};
