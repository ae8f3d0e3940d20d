
#include <stdarg.h>

#include "cli/commands.h"
#include "cli/progress.h"
#include "platform/files.h"
#include "scenario/scenario.h"
#include "scenario/warnings.h"
#include "study/parallel.h"
#include "text/words.h"
#include "video/video.h"

enum {
    MOST_THREADS = 256,
    MOST_JOBS = 1024,
};

static enum status set_from_option(const struct arguments *arguments, const char *option,
                                   const char *name, struct scenario *scenario, struct error *error)
{
    const char *text = option_text(arguments, option);
    enum status status = text ? scenario_set(scenario, name, text, error) : STATUS_OK;
    if (status == STATUS_BAD_INPUT) {
        struct error cause = *error;
        error_set(error, "--%s%s", option, cause.message + strlen(name));
    }
    return status;
}

static enum status apply_and_check(const struct arguments *arguments, struct scenario *scenario,
                                   struct error *error)
{
    const char *text = NULL;
    for (int at = 0; (text = option_next(arguments, "set", &at));) {
        TRY(given_assign(scenario, text, error));
    }
    for (int at = 0; (text = option_next(arguments, "vary", &at));) {
        TRY(given_vary(scenario, text, error));
    }
    TRY(set_from_option(arguments, "columns", "record.columns", scenario, error));
    TRY(set_from_option(arguments, "every", "record.every", scenario, error));
    const struct world_spec *world = &scenario->world;
    bool has_chain = world->bottle_count > 0 && world->bottles[0].water.model == CONTENTS_CHAIN;
    if (option_given(arguments, "columns") && scenario->record.columns == COLUMNS_CLASSIC &&
        !has_chain) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--columns classic needs a chain: use the scene 'pendulum', or --set "
                    "water.model=chain");
    }
    TRY(scenario_check(scenario, error));
    struct buffer lines = {0};
    scenario_warnings(scenario, &lines);
    cli_note_lines("", buffer_text(&lines));
    buffer_free(&lines);
    return STATUS_OK;
}

static enum status open_scenario(const struct arguments *arguments, const char *source,
                                 struct scenario *scenario, struct error *error)
{
    if (path_is_video(source)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is a video, not a scene. To make a scene of it: bottleflip predict toss "
                    "VIDEO --bands 4cm,15cm --save throw.ini",
                    source);
    }
    TRY(scenario_open(scenario, source, error));
    enum status status = apply_and_check(arguments, scenario, error);
    if (status != STATUS_OK) {
        scenario_free(scenario);
    }
    return status;
}

enum status cli_open_scenario(const struct arguments *arguments, struct scenario *scenario,
                              struct error *error)
{
    const char *unnamed = option_given(arguments, "game") ? DEFAULT_SCENE : OPENING_SCENE;
    const char *source = arguments->operand_count > 0 ? arguments->operands[0] : unnamed;
    return open_scenario(arguments, source, scenario, error);
}

/* A recording's water is not in its CSV, but the scenario beside it gives that back. */
enum status cli_open_scene_or_recording(const struct arguments *arguments, const char *source,
                                        struct scenario *scenario, struct error *error)
{
    char path[PATH_SIZE];
    bool is_recording = text_ends_with(source, ".csv") && path_with_extension(path, source, ".ini");
    return open_scenario(arguments, is_recording ? path : source, scenario, error);
}

void cli_warn_of_tiny_step(const struct scenario *scenario)
{
    char warning[160];
    if (world_starts_slowly(&scenario->world, warning, sizeof warning)) {
        cli_note("%s", warning);
    }
}

static bool is_input(const struct arguments *arguments, const char *path)
{
    for (int i = 0; i < arguments->operand_count; i++) {
        if (file_is_regular(path) && file_is_same(arguments->operands[i], path)) {
            return true;
        }
    }
    return false;
}

enum status cli_check_output(const struct arguments *arguments, const char *path,
                             struct error *error)
{
    if (!path_is_stdout(path) && is_input(arguments, path)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is an input, and is never overwritten; choose another name", path);
    }
    return output_check(path, option_given(arguments, "force"), error);
}

enum status cli_open_outputs(const struct arguments *arguments, const char *const *options,
                             struct output *outputs, int count, struct error *error)
{
    for (int i = 0; i < count; i++) {
        const char *path = option_text(arguments, options[i]);
        for (int j = 0; j < i && path; j++) {
            const char *other = option_text(arguments, options[j]);
            if (other && strcmp(path, other) == 0) {
                return FAIL(error, STATUS_BAD_INPUT, "--%s and --%s name the same file", options[j],
                            options[i]);
            }
        }
        if (path || strcmp(options[i], "output") == 0) {
            TRY(cli_check_output(arguments, path, error));
            TRY(output_open(&outputs[i], path, option_given(arguments, "force"), error));
        }
    }
    return STATUS_OK;
}

enum status cli_check_recording(const struct arguments *arguments, const char *path,
                                struct error *error)
{
    char beside[PATH_SIZE];
    enum status status = cli_check_output(arguments, path, error);
    if (status != STATUS_OK || path_is_stream(path) || !recorder_scenario_path(path, beside)) {
        return status;
    }
    if (is_input(arguments, beside)) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "recording to %s would save its scenario over the input %s; choose another name", path,
            beside);
    }
    return cli_check_output(arguments, beside, error);
}

static enum status read_cores(const struct arguments *arguments, const char *option, int most,
                              int *count, struct error *error)
{
    TRY(option_integer(arguments, option, 1, most, count, error));
    if (*count > 1 && !parallel_is_built_in()) {
        cli_note("--%s has no effect: this copy was built without OpenMP, and uses one core",
                 option);
    }
    return STATUS_OK;
}

enum status cli_threads(const struct arguments *arguments, int *threads, struct error *error)
{
    *threads = 1;
    return read_cores(arguments, "threads", MOST_THREADS, threads, error);
}

enum status cli_jobs(const struct arguments *arguments, int *jobs, struct error *error)
{
    *jobs = parallel_capacity();
    return read_cores(arguments, "jobs", MOST_JOBS, jobs, error);
}

void cli_note(const char *format, ...)
{
    if (progress_is_step()) {
        return;
    }
    va_list values;
    va_start(values, format);
    fputs("bottleflip: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
}

void cli_note_lines(const char *path, const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        cli_note("%s%s%.*s", path, *path ? ": " : "", (int)(end - lines), lines);
    }
}

enum status command_run(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    if (command->run) {
        return command->run(arguments, error);
    }
    struct scenario scenario;
    TRY(cli_open_scenario(arguments, &scenario, error));
    enum status status = command->run_scene(arguments, &scenario, error);
    scenario_free(&scenario);
    return status;
}
