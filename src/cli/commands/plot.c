/* bottleflip plot */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/display.h"
#include "cli/measurement.h"
#include "figure/figure.h"
#include "figure/gnuplot.h"
#include "figure/sweeps.h"
#include "physics/bottle/vessel.h"
#include "platform/files.h"
#include "study/sweep/trial.h"
#include "text/words.h"

enum {
    SLIDE_POSES = 10,
};

/* All that making a figure may hold, so that it is freed in one place. */
struct plot_job {
    struct figure figure;
    struct figure_request request;
    struct figure_source sources[MAX_CURVES];
    struct scenario scenario;
    struct buffer notes;
};

/* --from or --to: a number, or the name of a moment. */
static enum status read_end(const struct arguments *arguments, const char *name, double *value,
                            enum throw_moment *moment, struct error *error)
{
    *moment = moment_named(option_text(arguments, name));
    if (*moment == AT_NO_MOMENT) {
        return option_quantity(arguments, name, "s", -1e12, 1e12, value, error);
    }
    return option_given(arguments, "phase")
               ? FAIL(error, STATUS_BAD_INPUT, "with --phase, --%s takes a number", name)
               : STATUS_OK;
}

static enum status read_request(const struct arguments *arguments, struct figure_request *request,
                                struct error *error)
{
    *request = (struct figure_request){.x = option_text(arguments, "x"),
                                       .y = option_text(arguments, "y"),
                                       .from = AUTO,
                                       .to = AUTO,
                                       .degrees = option_given(arguments, "degrees")};
    TRY(read_end(arguments, "from", &request->from, &request->from_moment, error));
    TRY(read_end(arguments, "to", &request->to, &request->to_moment, error));
    return option_quantity(arguments, "offset", "s", -1e12, 1e12, &request->offset, error);
}

/* A file goes by its name, without its extension, and without its folder if that tells nothing. */
static void name_source(const struct arguments *arguments, int index, struct figure_source *source)
{
    const char *path = arguments->operands[index];
    const char *name = path_last_part(path);
    for (int i = 0; i < arguments->operand_count && name != path; i++) {
        if (i != index && text_ends_with(arguments->operands[i], name - 1)) {
            name = path;
        }
    }
    caption_set(source->name, name);
    char *dot = strrchr(source->name, '.');
    if (dot && dot > source->name) {
        *dot = '\0';
    }
}

static enum status read_sources(const struct arguments *arguments, struct figure_source *sources,
                                struct error *error)
{
    for (int i = 0, at = 0; i < arguments->operand_count; i++) {
        const char *label = option_next(arguments, "label", &at);
        name_source(arguments, i, &sources[i]);
        if (label) {
            caption_set(sources[i].name, label);
            sources[i].is_named = true;
        }
        TRY(cli_import(arguments, arguments->operands[i], false, &sources[i].table, error));
    }
    return STATUS_OK;
}

static enum status make_strobe(const struct arguments *arguments, struct plot_job *job,
                               struct error *error)
{
    struct figure_request *request = &job->request;
    int poses = option_given(arguments, "output") ? SLIDE_POSES : plot_terminal_poses();
    TRY(option_integer(arguments, "poses", 2, MAX_POSES, &poses, error));
    TRY(cli_open_scene_or_recording(arguments, arguments->operands[0], &job->scenario, error));
    if (request->from_moment != AT_NO_MOMENT) {
        TRY(moment_time(&job->scenario, request->from_moment, &request->from, error));
    }
    if (request->to_moment != AT_NO_MOMENT) {
        TRY(moment_time(&job->scenario, request->to_moment, &request->to, error));
    }
    return figure_of_strobe(&job->figure, &job->scenario, poses, request, error);
}

static enum status make_energy(const struct arguments *arguments, struct plot_job *job,
                               struct error *error)
{
    const char *source = arguments->operands[0];
    struct figure_source *run = job->sources;
    bool is_table = text_ends_with(source, ".csv") && !option_given(arguments, "set");
    name_source(arguments, 0, run);
    TRY(is_table ? read_sources(arguments, run, error) : STATUS_OK);
    if (!energy_is_in(&run->table)) {
        table_free(&run->table);
        if (is_table) {
            cli_note("%s was not made with --columns all, so it needs a new run of the scenario "
                     "beside it",
                     source);
        }
        TRY(cli_open_scene_or_recording(arguments, source, &job->scenario, error));
        TRY(energy_record(&run->table, &job->scenario, error));
    }
    return figure_of_energy(&job->figure, run, &job->request, !option_given(arguments, "output"),
                            error);
}

static enum status make_phase(const struct arguments *arguments, struct plot_job *job,
                              struct error *error)
{
    const char *scene = option_text(arguments, "scene");
    TRY(read_sources(arguments, job->sources, error));
    TRY(cli_open_scene_or_recording(arguments, scene ? scene : "flip", &job->scenario, error));
    TRY(figure_of_phase(&job->figure, job->sources, &job->scenario, &job->request, &job->notes,
                        error));
    buffer_add(&job->notes,
               scene ? "\n" : ". If you swept another, give it with --scene and --set\n");
    return STATUS_OK;
}

static enum status make_curves(const struct arguments *arguments, struct plot_job *job,
                               struct error *error)
{
    int count = arguments->operand_count;
    TRY(read_sources(arguments, job->sources, error));
    if (!sources_have_sweep(job->sources, count)) {
        TRY(options_refuse(arguments, (const char *[]){"theory", "capacity", NULL},
                           "goes with a sweep's file", error));
        return figure_of_tables(&job->figure, job->sources, count, &job->request, error);
    }
    struct sweep_overlays overlays = {0};
    if (option_quantity(arguments, "capacity", "m^3", 1e-6, 0.1, &overlays.capacity, error) !=
        STATUS_OK) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--capacity %s: give a volume from 1 ml to 100 l, with its unit, as in 500ml",
                    option_text(arguments, "capacity"));
    }
    const char *scene = option_text(arguments, "theory");
    if (scene) {
        TRY(cli_open_scene_or_recording(arguments, scene, &job->scenario, error));
        if (job->scenario.world.bottle_count == 0) {
            return FAIL(error, STATUS_BAD_INPUT, "--theory: '%s' has no bottle", scene);
        }
        const struct bottle_spec *bottle = &job->scenario.world.bottles[0];
        struct vessel vessel;
        TRY(vessel_init(&vessel, &bottle->vessel, error));
        overlays.theory_capacity = vessel.volume;
        overlays.mass_ratio = bottle->water.density * vessel.volume / bottle->mass;
    }
    return figure_of_sweeps(&job->figure, job->sources, count, job->request, overlays, &job->notes,
                            error);
}

static void finish_figure(const struct arguments *arguments, struct figure *figure)
{
    const char *const names[] = {"title", "xlabel", "ylabel"};
    char *const captions[] = {figure->title, figure->x_label,
                              figure->kind == FIGURE_PLOTS ? figure->plots[0].y_label
                                                           : figure->y_label};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (option_given(arguments, names[i])) {
            caption_set(captions[i], option_text(arguments, names[i]));
        }
    }
    struct tiles *tiles = &figure->tiles;
    if (figure->kind == FIGURE_TILES && tiles->is_share) {
        tiles->best = most_forgiving(tiles->values, (int[]){tiles->y.count, tiles->x.count}, 2);
    }
}

static enum status make_and_show(const struct arguments *arguments, struct plot_job *job,
                                 struct error *error)
{
    const char *path = option_text(arguments, "output");
    TRY(read_request(arguments, &job->request, error));
    TRY(option_given(arguments, "strobe")   ? make_strobe(arguments, job, error)
        : option_given(arguments, "energy") ? make_energy(arguments, job, error)
        : option_given(arguments, "bars")
            ? figure_of_bars(&job->figure, arguments->operands[0], error)
        : option_given(arguments, "phase") ? make_phase(arguments, job, error)
                                           : make_curves(arguments, job, error));
    cli_note_lines("", buffer_text(&job->notes));
    finish_figure(arguments, &job->figure);
    return path ? gnuplot_save(&job->figure, path, error)
                : plot_to_terminal(&job->figure, option_given(arguments, "ascii"), error);
}

static enum status check_options(const struct arguments *arguments, struct error *error)
{
    bool strobe = option_given(arguments, "strobe"), phase = option_given(arguments, "phase");
    bool bars = option_given(arguments, "bars");
    int kinds = strobe + phase + bars + option_given(arguments, "energy");
    bool has_columns = option_given(arguments, "x") || option_given(arguments, "y");
    const struct {
        bool is_broken;
        const char *rule;
    } rules[] = {
        {arguments->operand_count > MAX_CURVES, "a figure takes at most 24 files"},
        {kinds > 1, "choose one of --strobe, --energy, --phase and --bars"},
        {bars && !option_given(arguments, "output"), "--bars needs -o, as in -o bars.svg"},
        {strobe && arguments->operand_count > 1, "--strobe takes one scene or recording"},
        {kinds > 0 && arguments->operand_count > 1, "--energy, --phase and --bars take one file"},
        {kinds > 0 && !strobe && has_columns,
         "--energy, --phase and --bars choose their own -x and -y"},
        {kinds == 0 && option_given(arguments, "set") && !option_given(arguments, "theory"),
         "--set and --poses go with --strobe; --set also with --energy, --phase or --theory"},
        {!strobe && option_given(arguments, "poses"), "--poses goes with --strobe"},
        {!phase && option_given(arguments, "scene"), "--scene goes with --phase"},
    };
    for (int i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].is_broken) {
            return FAIL(error, STATUS_BAD_INPUT, "%s", rules[i].rule);
        }
    }
    return STATUS_OK;
}

static enum status run(const struct arguments *arguments, struct error *error)
{
    const char *path = option_text(arguments, "output");
    TRY(check_options(arguments, error));
    TRY(cli_check_output(arguments, path, error));
    TRY(path ? gnuplot_check_path(path, error) : STATUS_OK);
    struct plot_job *job = calloc(1, sizeof *job);
    TRY(job ? STATUS_OK : FAIL_MEMORY(error));
    enum status status = make_and_show(arguments, job, error);
    for (int i = 0; i < arguments->operand_count; i++) {
        table_free(&job->sources[i].table);
    }
    figure_free(&job->figure);
    scenario_free(&job->scenario);
    buffer_free(&job->notes);
    free(job);
    return status;
}

static const struct command_option OPTIONS[] = {
    {"x", 'x', "COL", "the column along the bottom; the time, unless told"},
    {"y", 'y', "COL,COL...", "the columns to draw"},
    {"from", 0, "X", "leave out what lies before X, or `release` or `touchdown`"},
    {"to", 0, "X", "leave out what lies after X, or `release` or `touchdown`"},
    {"offset", 0, "S", "take this time_offset off the times of measurements"},
    {"degrees", 0, NULL, "show angles in degrees"},
    {"title", 0, "TEXT", "a title"},
    {"xlabel", 0, "TEXT", "your own words for the x axis"},
    {"ylabel", 0, "TEXT", "your own words for the (first) y axis"},
    {"label", 0, "TEXT", "a file's name in the legend; repeat it for each"},
    {"strobe", 0, NULL, "draw a scene's or a recording's bottle at equal times"},
    {"poses", 0, "N", "how many bottles the strobe shows"},
    {"energy", 0, NULL, "draw where the energy of a run or a scene went"},
    {"phase", 0, NULL, "draw an --each file's touchdowns, by their verdicts"},
    {"bars", 0, NULL, "draw bars for each row of a file, named by its first column"},
    {"scene", 0, "SCENE", "the scene that --phase draws the theory for; flip, unless told"},
    {"ascii", 0, NULL, "draw with ASCII alone, in the terminal"},
    {"theory", 0, "SCENE", "lay its bottle's uniform-spread theory over a sweep"},
    {"capacity", 0, "VOLUME", "what the bottle of counted real throws holds"},
    OPTION_SET,
    OPTIONS_IMPORT,
    {"output", 'o', "FILE", "save as .svg, .png or .pdf, or as a gnuplot script (.gp)"},
    OPTION_FORCE,
    {0},
};

const struct command PLOT_COMMAND = {
    .name = "plot",
    .operands = "FILE...",
    .summary = "draw runs, measurements and sweeps",
    .details = "Draws runs as lines and measurements as points over them. A sweep of one\n"
               "parameter is a curve with its interval, and one of two is a heat map.\n"
               "It draws in the terminal, or with -o through gnuplot.\n",
    .example = "bottleflip plot run.csv measured.csv -y theta --degrees -o angle.png",
    .options = OPTIONS,
    .run = run,
};
