/* bottleflip check */
#include "cli/commands.h"
#include "cli/progress.h"
#include "study/convergence.h"
#include "table/output.h"
#include "text/number.h"

enum {
    LABEL_WIDTH = 27,
    CELL_WIDTH = 12,
    USUAL_THROWS = 20,
};

static const char *const HEADINGS[REFINEMENT_COUNT] = {"as given", "half step", "2x cells",
                                                       "other seed"};

static void add_cell(struct buffer *text, const char *value, bool marked)
{
    buffer_printf(text, "%*s%c", CELL_WIDTH, value, marked ? '*' : ' ');
}

static void add_number(struct buffer *text, double value, bool marked)
{
    char digits[NUMBER_SIZE];
    snprintf(digits, sizeof digits, "%.5g", value);
    add_cell(text, isnan(value) ? "-" : digits, marked);
}

static void start_row(struct buffer *text, const char *label)
{
    buffer_printf(text, "\n%-*.*s", LABEL_WIDTH, LABEL_WIDTH, label);
}

/* Unless the run as given has no such number. */
static void write_row(const char *label, const double *values, int count, struct buffer *text)
{
    if (!isnan(values[AS_GIVEN])) {
        start_row(text, label);
        for (int r = 0; r < count; r++) {
            add_number(text, values[r], false);
        }
    }
}

static void write_table(const struct convergence *study, struct buffer *text)
{
    const struct refined_run *runs = study->runs;
    int count = runs[OTHER_SEED].made ? REFINEMENT_COUNT : HALF_STEP + 1;
    double steps[REFINEMENT_COUNT], cells[REFINEMENT_COUNT], drifts[REFINEMENT_COUNT];
    buffer_printf(text, "%*s", LABEL_WIDTH, "");
    for (int r = 0; r < count; r++) {
        add_cell(text, HEADINGS[r], false);
        steps[r] = 1000 * runs[r].step;
        cells[r] = runs[r].cell > 0 ? 1000 * runs[r].cell : NAN;
        drifts[r] = round(1e5 * runs[r].drift) / 1e3;
    }
    write_row("shortest step, ms", steps, count, text);
    if (runs[AS_GIVEN].droplets > 0) {
        start_row(text, "droplets");
        for (int r = 0; r < count; r++) {
            char digits[NUMBER_SIZE];
            add_cell(text, number_format(digits, runs[r].droplets), false);
        }
    }
    write_row("cell size, mm", cells, count, text);
    write_row("angular momentum drift, %", drifts, count, text);
    for (int q = 0; q < runs[AS_GIVEN].quantity_count; q++) {
        start_row(text, runs[AS_GIVEN].quantities[q].label);
        for (int r = 0; r < count; r++) {
            bool known = runs[r].status == STATUS_OK;
            add_number(text, known ? runs[r].quantities[q].value : NAN,
                       known && convergence_moves(study, (enum refinement)r, q));
        }
    }
    if (study->is_throw) {
        start_row(text, "verdict");
        for (int r = 0; r < count; r++) {
            bool known = runs[r].status == STATUS_OK;
            add_cell(text, known ? phase_name(runs[r].phase) : "-",
                     known && runs[r].phase != runs[AS_GIVEN].phase);
        }
    }
    buffer_add(text, "\n\n");
}

static void write_landings(const struct convergence *study, struct buffer *text)
{
    const struct refined_run *runs = study->runs;
    buffer_printf(text, "%*s", LABEL_WIDTH, "");
    for (int r = 0; runs[r].landings.throws > 0; r++) {
        add_cell(text, r == HALF_STEP ? "quarter step" : HEADINGS[r], false);
    }
    char label[LABEL_WIDTH + 1];
    snprintf(label, sizeof label, "upright, of %d", runs[AS_GIVEN].landings.throws);
    start_row(text, label);
    for (int r = 0; runs[r].landings.throws > 0; r++) {
        add_number(text, runs[r].landings.upright,
                   convergence_rate_moves(study, (enum refinement)r));
    }
    buffer_add(text, "\n\n");
}

static void write_advice(const struct convergence *study, struct buffer *text)
{
    bool by_step = convergence_differs(study, HALF_STEP);
    buffer_printf(text, "Not converged: what is marked * moves. Check again with%s",
                  by_step ? " a shorter world.dt" : "");
    if (convergence_differs(study, DOUBLE_DROPLETS)) {
        buffer_printf(text, "%smore water.droplets: %d or more", by_step ? "\nand " : "\n",
                      study->runs[DOUBLE_DROPLETS].droplets);
    }
    buffer_add(text, study->is_throw ? ".\nThe verdict is not sure until then.\n" : ".\n");
    if (convergence_rate_moves(study, HALF_STEP) ||
        convergence_rate_moves(study, DOUBLE_DROPLETS)) {
        buffer_add(text, "A count of few throws also moves by chance: more --throws will tell.\n");
    }
}

/* One conclusion: the worst that applies. */
static void write_conclusion(const struct convergence *study, bool is_scattered,
                             struct buffer *text)
{
    for (int r = HALF_STEP; r < REFINEMENT_COUNT; r++) {
        if (study->runs[r].status != STATUS_OK) {
            buffer_printf(text, "No result for %s: %s\n", HEADINGS[r],
                          study->runs[r].error.message);
        }
    }
    if (convergence_differs(study, HALF_STEP) || convergence_differs(study, DOUBLE_DROPLETS)) {
        write_advice(study, text);
        return;
    }
    if (!is_scattered && !convergence_verdict_holds(study)) {
        buffer_add(text, "The verdict does not hold: this throw is near an edge. Report its rate "
                         "instead,\nfrom `bottleflip sweep` with --throws.\n");
        return;
    }
    buffer_add(text, "Converged: finer numerics move nothing by more than its tolerance.\n");
    if (study->is_throw && !is_scattered) {
        buffer_printf(text, "The verdict holds: %s.\n", phase_name(study->runs[AS_GIVEN].phase));
    }
    if (convergence_differs(study, OTHER_SEED)) {
        buffer_add(text, "The seed alone moves what is marked * under it: average over seeds.\n");
    }
}

static enum status check(const struct arguments *arguments, struct scenario *scenario,
                         struct error *error)
{
    struct sweep_plan plan = {.scenario = scenario, .throws = USUAL_THROWS};
    const char *path = option_text(arguments, "output");
    int jobs;
    const char *scatter;
    for (int at = 0; (scatter = option_next(arguments, "scatter", &at));) {
        TRY(plan_add_scatter(&plan, scatter, error));
    }
    TRY(option_integer(arguments, "throws", 0, MAX_SWEEP_THROWS, &plan.throws, error));
    TRY(cli_jobs(arguments, &jobs, error));
    TRY(cli_check_output(arguments, path, error));
    cli_warn_of_tiny_step(scenario);

    struct progress progress = progress_start("throws");
    progress_say(&progress, "running %s as given, and then with finer numerics", scenario->name);
    struct convergence study;
    enum status status = convergence_study(scenario, &study, error);
    /* With no water and no scatter, every throw is the same. */
    bool counts = study.is_throw && plan.throws > 0 &&
                  (study.runs[AS_GIVEN].droplets > 0 || plan.scatter_count > 0);
    if (status == STATUS_OK && counts) {
        status = convergence_count_landings(&study, &plan, jobs, progress_count, &progress, error);
    }
    progress_erase(&progress);
    TRY(status);

    struct buffer text = {0};
    write_table(&study, &text);
    if (counts) {
        write_landings(&study, &text);
    }
    write_conclusion(&study, plan.scatter_count > 0, &text);
    status = output_write(path, option_given(arguments, "force"), &text, error);
    buffer_free(&text);
    return status;
}

static const struct command_option OPTIONS[] = {
    {"throws", 0, "N", "throws to count in each column; 20 if not given"},
    {"scatter", 0, "KEY=SIGMA", "scatter them as a hand would; may be repeated"},
    {"jobs", 'j', "N", "throws at a time; one for each core if not given"},
    OPTION_SET,
    OPTION_ENCODING,
    OPTION_OUTPUT,
    OPTION_FORCE,
    {0},
};

const struct command CHECK_COMMAND = {
    .name = "check",
    .operands = "SCENE",
    .summary = "tell whether a result is converged",
    .details = "Runs the scene as given, with half the step, with twice the grid's cells and\n"
               "with another seed. For a throw it also counts landings over many seeds, again\n"
               "with finer numerics. Shows what moves, and gives one conclusion.\n"
               "The drift is the grid's error in flight, before it is corrected.\n",
    .example = "bottleflip check flip --set water.droplets=500",
    .options = OPTIONS,
    .run_scene = check,
};
