/* bottleflip study */
#include "cli/study/study.h"

#include <errno.h>
#include <string.h>

#include "base/maths.h"
#include "cli/commands.h"
#include "cli/measurement.h"
#include "platform/files.h"
#include "text/file.h"
#include "text/words.h"

static const struct effort FULL = {.fills = "0.05,0.1,0.15,0.2,0.25,0.3,0.4,0.55,0.75",
                                   .droplets = "200,500,1000,2000",
                                   .tries = 120,
                                   .throws = 100,
                                   .final_tries = 400,
                                   .final_throws = 240,
                                   .trust_throws = 50,
                                   .heights = 3,
                                   .searches_all = true,
                                   .movie = "--width 800"};
static const struct effort QUICK = {.fills = "0.15,0.25,0.4,0.7",
                                    .droplets = "200,500",
                                    .tries = 20,
                                    .throws = 16,
                                    .final_tries = 28,
                                    .final_throws = 24,
                                    .trust_throws = 4,
                                    .heights = 2,
                                    .movie = "--width 400 --from release"};

/* A practised hand. 8 degrees are 7 ms of a usual spin. */
static const char *const USUAL_SCATTER[] = {"throw.angle=8deg", "throw.spin=5%", "throw.up=0.1",
                                            "throw.forward=0.1", "throw.height=0.02"};

/* The study keeps the bottle, its liquid and the table, and chooses the rest. */
static enum status prepare_scene(struct study *study, struct error *error)
{
    static const char *const SETTINGS[] = {
        "water.model=fluid", "water.fill=0.33", "throw.mode=swing", "throw.angle=115deg",
        "scene.length=auto", "record.first=0",  "record.last=auto"};
    struct scenario *scene = study->scene;
    if (!scenario_is_throw(scene) || scene->world.bottle_count > 1 || scene->world.gravity <= 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a study needs one bottle to throw at a table, as in toss; '%s' is not that",
                    scene->name);
    }
    action_list_free(&scene->timeline);
    action_list_free(&scene->script);
    scene->world.bottles[0].throw.path.count = 0;
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        TRY(scenario_assign(scene, SETTINGS[i], error));
    }
    struct vessel vessel;
    TRY(vessel_init(&vessel, &scene->world.bottles[0].vessel, error));
    study->capacity = vessel.volume;
    study->height = vessel.height;
    study->speed = sqrt(scene->world.gravity * vessel.height);
    struct throw_spec *throw = &scene->world.bottles[0].throw;
    throw->height = round_to_digits(2 * vessel.height, 2); /* a usual swing clears the table */
    throw->spin = round_to_digits(3 * study->speed / vessel.height, 3);
    throw->up = round_to_digits(study->speed / 2, 2);
    throw->forward = round_to_digits(study->speed / 4, 2);
    struct tolerances tolerances; /* a mistake in them is found before the long work */
    return cli_tolerances(study->arguments, scene, &tolerances, error);
}

static enum status read_hand(struct study *study, struct error *error)
{
    struct sweep_plan *hand = &study->hand;
    *hand = (struct sweep_plan){.scenario = study->scene, .throws = 1};
    const char *text = NULL;
    for (int at = 0; (text = option_next(study->arguments, "scatter", &at));) {
        TRY(plan_add_scatter(hand, text, error));
    }
    for (int i = 0; i < COUNT_OF(USUAL_SCATTER); i++) {
        bool is_given = false;
        for (int s = 0; s < hand->scatter_count; s++) {
            is_given |= text_starts_with(USUAL_SCATTER[i], hand->scatters[s].name);
        }
        TRY(is_given ? STATUS_OK : plan_add_scatter(hand, USUAL_SCATTER[i], error));
    }
    return STATUS_OK;
}

static enum status read_counts(struct study *study, const char *path, struct error *error)
{
    struct table *counts = &study->counts;
    TRY(cli_import(study->arguments, path, false, counts, error));
    enum status status = table_is_counts(counts) ? counts_to_sweep(counts, error) : STATUS_OK;
    TRY(EXPLAINED(status, error, "%s: ", path));
    bool is_volume = table_find(counts, "water.volume") == 0;
    if (counts->row_count == 0 || table_find(counts, "upright") != 2 ||
        (!is_volume && table_find(counts, "water.fill") != 0)) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "%s: --counts needs the columns 'fill' or 'volume (ml)', 'throws' and 'upright'", path);
    }
    for (size_t row = 0; is_volume && row < counts->row_count; row++) {
        double *value = &counts->columns[0].values[row];
        if (*value > study->capacity) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: %g ml is more than this bottle's %.0f ml",
                        path, 1e6 * *value, 1e6 * study->capacity);
        }
        *value = round_to_digits(*value / study->capacity, 4);
    }
    while (counts->column_count > 3) {
        table_remove(counts, 3);
    }
    return table_rename(counts, 0, "fill", error);
}

/* Writes bottle.ini, which also marks the folder as this study's. */
static enum status claim_folder(struct study *study, const struct buffer *bottle,
                                struct error *error)
{
    char path[PATH_SIZE];
    const char *inputs[] = {study->arguments->operands[0], option_text(study->arguments, "counts")};
    for (int i = 0; i < COUNT_OF(inputs) && inputs[i]; i++) {
        if (file_is_same(inputs[i], study_path(study, path_last_part(inputs[i]), path))) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s holds the input %s; give the study a folder of its own", study->folder,
                        inputs[i]);
        }
    }
    if (!file_is_directory(study->folder) && !file_make_directory(study->folder)) {
        return output_failure(study->folder, errno == EEXIST ? ENOTDIR : errno, error);
    }
    if (!file_exists(study_path(study, "bottle.ini", path)) ||
        option_given(study->arguments, "force")) {
        return study_write(study, "bottle.ini", bottle, error);
    }
    if (!option_given(study->arguments, "resume")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s holds a study: --resume goes on with it, and --force starts afresh",
                    study->folder);
    }
    struct buffer earlier = {0};
    enum status status = file_read(path, 16 * MEBIBYTE, "a scenario", &earlier, error);
    if (status == STATUS_OK && strcmp(buffer_text(&earlier), buffer_text(bottle)) != 0) {
        status = FAIL(error, STATUS_BAD_INPUT,
                      "cannot resume %s: it was begun with another scene or --set; to start "
                      "afresh, give --force instead of --resume",
                      study->folder);
    }
    buffer_free(&earlier);
    return status;
}

/* `text` is for each file in turn. */
static enum status make_study(struct study *study, struct buffer *text, struct error *error)
{
    const struct arguments *arguments = study->arguments;
    const char *counts = option_text(arguments, "counts");
    char path[PATH_SIZE];
    if (path_is_stdout(study->folder) || strlen(study->folder) > PATH_SIZE / 2) {
        return FAIL(error, STATUS_BAD_INPUT, "name a folder for the study: -o report");
    }
    if (option_given(arguments, "resume")) {
        TRY(options_refuse(arguments, (const char *[]){"force", NULL},
                           "starts afresh, and --resume goes on: choose one", error));
    }
    TRY(cli_jobs(arguments, &study->jobs, error));
    TRY(prepare_scene(study, error));
    TRY(read_hand(study, error));
    TRY(counts ? read_counts(study, counts, error) : STATUS_OK);
    TRY(decode_set_encoding(NULL, error)); /* all that is read from here on, we wrote */
    scenario_write(study->scene, SCENARIO_COMMENTED, text);
    TRY(buffer_status(text, error));
    TRY(claim_folder(study, text, error));
    study_path(study, "counts.csv", path);
    TRY(counts ? table_save(&study->counts, path, study->may_replace, error) : STATUS_OK);

    page_say(study, "name", "%s", study->scene->name);
    page_say(study, "title", "%s", study->scene->scene.title);
    page_say(study, "size", "%.0f ml, %.1f cm high", 1e6 * study->capacity, 100 * study->height);
    page_say(study, "version", BOTTLEFLIP_VERSION);
    if (study->effort == &QUICK) {
        page_say(study, "quick",
                 "This is a first look, from few throws. For a report, leave out --quick.\n");
    }
    TRY(study_answer(study, error));
    TRY(study_write(study, "summary.csv", &study->summary, error));
    buffer_truncate(text, 0);
    page_write(study, text);
    TRY(study_write(study, "index.html", text, error));

    static const char *const FINDINGS[] = {"throw",   "fill",  "why",  "table",
                                           "measure", "trust", "quick"};
    for (int i = 0; i < COUNT_OF(FINDINGS); i++) {
        fputs(buffer_text(page_slot(study, FINDINGS[i])), stdout);
    }
    TRY(output_flush_stdout(error));
    cli_note_lines("a figure is missing", buffer_text(&study->missing));
    cli_note("the report is %s", study_path(study, "index.html", path));
    return STATUS_OK;
}

static enum status run(const struct arguments *arguments, struct scenario *scene,
                       struct error *error)
{
    struct study study = {arguments, option_text(arguments, "output"),
                          option_given(arguments, "quick") ? &QUICK : &FULL, .scene = scene};
    study.may_replace = option_given(arguments, "force") || option_given(arguments, "resume");
    struct buffer text = {0};
    enum status status = make_study(&study, &text, error);
    for (int i = 0; i < MAX_SLOTS; i++) {
        buffer_free(&study.slots[i].text);
    }
    table_free(&study.counts);
    table_free(&study.cells);
    table_free(&study.fills);
    buffer_free(&study.summary);
    buffer_free(&study.missing);
    buffer_free(&study.line);
    buffer_free(&text);
    return status;
}

static const struct command_option OPTIONS[] = {
    {"quick", 0, NULL, "a first look, with a tenth of the work"},
    {"scatter", 0, "KEY=SIGMA", "how much your hand errs, as for sweep; may be repeated"},
    OPTION_TOLERANCE,
    {"counts", 0, "FILE", "your own throws: the columns fill, throws and upright"},
    {"jobs", 'j', "N", "throws at a time (one for each core)"},
    {"resume", 0, NULL, "go on with a study that was stopped, or add --counts to one"},
    OPTION_SET,
    OPTION_ENCODING,
    {"output", 'o', "DIR", "the folder for index.html, best.ini, the figures and their data"},
    OPTION_FORCE,
    {0},
};

const struct command STUDY_COMMAND = {
    .name = "study",
    .operands = "SCENE",
    .summary = "find how to flip a bottle, and write a report",
    .details = "SCENE gives the bottle, its liquid and the table. The study finds the fill and\n"
               "the swing that land most often, and why. It compares surfaces and heights, and\n"
               "says what to measure better. It takes a few minutes, and writes one web page.\n",
    .example = "bottleflip study toss --set bottle.preset=330ml -o report",
    .options = OPTIONS,
    .run_scene = run,
};
