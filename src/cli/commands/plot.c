/* bottleflip plot */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/import_options.h"
#include "cli/plot_sweeps.h"
#include "cli/plot_terminal.h"
#include "cli/shared.h"
#include "figure/gnuplot.h"
#include "study/sweep/tally.h"
#include "text/words.h"

enum {
    SLIDE_POSES = 8,
};

static enum status read_request(const struct arguments *arguments, struct figure_request *request,
                                struct error *error)
{
    *request = (struct figure_request){.x = option_text(arguments, "x"),
                                       .y = option_text(arguments, "y"),
                                       .from = AUTO,
                                       .to = AUTO,
                                       .degrees = option_given(arguments, "degrees")};
    TRY(option_quantity(arguments, "from", "s", -1e12, 1e12, &request->from, error));
    TRY(option_quantity(arguments, "to", "s", -1e12, 1e12, &request->to, error));
    return option_quantity(arguments, "offset", "s", -1e12, 1e12, &request->offset, error);
}

/* A file goes by its name, without its extension, and without its folder if that tells nothing. */
static void name_source(const struct arguments *arguments, int index, struct figure_source *source)
{
    const char *path = arguments->operands[index];
    const char *name = path;
    for (const char *c = path; *c; c++) {
        name = *c == '/' || *c == '\\' ? c + 1 : name;
    }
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

static enum status make_strobe(const struct arguments *arguments,
                               const struct figure_request *request, struct figure *figure,
                               struct error *error)
{
    int poses = option_given(arguments, "output") ? SLIDE_POSES : plot_terminal_poses();
    TRY(option_integer(arguments, "poses", 2, MAX_POSES, &poses, error));
    if (arguments->operand_count > 1) {
        return FAIL(error, STATUS_BAD_INPUT, "--strobe takes one scene or recording");
    }
    struct scenario scenario = {0};
    TRY(cli_open_scene_or_recording(arguments, &scenario, error));
    enum status status = figure_of_strobe(figure, &scenario, poses, request, error);
    scenario_free(&scenario);
    return status;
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

static enum status make_and_show(const struct arguments *arguments, struct figure *figure,
                                 struct figure_source *sources, struct error *error)
{
    const char *path = option_text(arguments, "output");
    struct figure_request request;
    TRY(read_request(arguments, &request, error));
    if (option_given(arguments, "strobe")) {
        TRY(make_strobe(arguments, &request, figure, error));
    } else {
        TRY(read_sources(arguments, sources, error));
        TRY(plot_sweeps_wanted(arguments, sources)
                ? plot_sweeps(arguments, figure, sources, &request, error)
                : figure_of_tables(figure, sources, arguments->operand_count, &request, error));
    }
    finish_figure(arguments, figure);
    return path ? gnuplot_save(figure, path, error)
                : plot_to_terminal(figure, option_given(arguments, "ascii"), error);
}

static enum status run(const struct arguments *arguments, struct error *error)
{
    const char *path = option_text(arguments, "output");
    if (!option_given(arguments, "strobe") &&
        ((option_given(arguments, "set") && !option_given(arguments, "theory")) ||
         option_given(arguments, "poses"))) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--set and --poses go with --strobe, and --set with --theory too");
    }
    TRY(cli_check_output(arguments, path, error));
    if (path) {
        TRY(gnuplot_check_path(path, error));
    }
    struct figure *figure = calloc(1, sizeof *figure);
    struct figure_source *sources = calloc((size_t)arguments->operand_count, sizeof *sources);
    enum status status =
        figure && sources ? make_and_show(arguments, figure, sources, error) : FAIL_MEMORY(error);
    for (int i = 0; sources && i < arguments->operand_count; i++) {
        table_free(&sources[i].table);
    }
    if (figure) {
        figure_free(figure);
    }
    free(sources);
    free(figure);
    return status;
}

static const struct command_option OPTIONS[] = {
    {"x", 'x', "COL", "the column along the bottom; the time, unless told"},
    {"y", 'y', "COL,COL...", "the columns to draw"},
    {"from", 0, "X", "leave out what lies before X"},
    {"to", 0, "X", "leave out what lies after X"},
    {"offset", 0, "S", "take this time_offset off the times of measurements"},
    {"degrees", 0, NULL, "show angles in degrees"},
    {"title", 0, "TEXT", "a title"},
    {"xlabel", 0, "TEXT", "your own words for the x axis"},
    {"ylabel", 0, "TEXT", "your own words for the (first) y axis"},
    {"label", 0, "TEXT", "a file's name in the legend; repeat it for each"},
    {"strobe", 0, NULL, "draw a scene's or a recording's bottle at equal times"},
    {"poses", 0, "N", "how many bottles the strobe shows"},
    {"ascii", 0, NULL, "draw with ASCII alone, in the terminal"},
    OPTIONS_PLOT_SWEEPS,
    OPTION_SET,
    OPTIONS_IMPORT,
    {"output", 'o', "FILE", "save as .svg, .png or .pdf, or as a gnuplot script (.gp)"},
    OPTION_FORCE,
    {0},
};

const struct command PLOT_COMMAND = {
    .name = "plot",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = MAX_CURVES,
    .summary = "draw runs, measurements and sweeps",
    .details = "Draws runs as lines and measurements as points over them. A sweep of one\n"
               "parameter is a curve with its interval, and one of two is a heat map.\n"
               "It draws in the terminal, or with -o through gnuplot.\n",
    .example = "bottleflip plot run.csv measured.csv -y theta --degrees -o angle.png",
    .options = OPTIONS,
    .run = run,
};
