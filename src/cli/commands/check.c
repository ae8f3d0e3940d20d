/* bottleflip check */
#include "cli/commands.h"
#include "platform/terminal.h"
#include "study/convergence.h"
#include "table/output.h"
#include "text/number.h"

enum {
    LABEL_WIDTH = 27,
    CELL_WIDTH = 12,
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

static void write_grid_rows(const struct refined_run *runs, int count, struct buffer *text)
{
    if (runs[AS_GIVEN].cell > 0) {
        start_row(text, "cell size, mm");
        for (int r = 0; r < count; r++) {
            add_number(text, runs[r].cell > 0 ? 1000 * runs[r].cell : NAN, false);
        }
    }
    if (!isnan(runs[AS_GIVEN].drift)) {
        start_row(text, "angular momentum drift, %");
        for (int r = 0; r < count; r++) {
            add_number(text, round(1e5 * runs[r].drift) / 1e3, false);
        }
    }
}

static void write_table(const struct convergence *study, struct buffer *text)
{
    const struct refined_run *runs = study->runs;
    int count = runs[OTHER_SEED].made ? REFINEMENT_COUNT : HALF_STEP + 1;
    buffer_printf(text, "%*s", LABEL_WIDTH, "");
    for (int r = 0; r < count; r++) {
        add_cell(text, HEADINGS[r], false);
    }
    start_row(text, "shortest step, ms");
    for (int r = 0; r < count; r++) {
        add_number(text, 1000 * runs[r].step, false);
    }
    if (runs[AS_GIVEN].droplets > 0) {
        start_row(text, "droplets");
        for (int r = 0; r < count; r++) {
            char digits[NUMBER_SIZE];
            add_cell(text, number_format(digits, runs[r].droplets), false);
        }
    }
    write_grid_rows(runs, count, text);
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
}

/* One conclusion: the worst that applies. */
static void write_conclusion(const struct convergence *study, struct buffer *text)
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
    if (!convergence_verdict_holds(study)) {
        buffer_add(text, "The verdict does not hold: this throw is near an edge. Report its rate "
                         "instead,\nfrom `bottleflip sweep` with --throws.\n");
        return;
    }
    buffer_add(text, "Converged: finer numerics move nothing by more than its tolerance.\n");
    if (study->is_throw) {
        buffer_printf(text, "The verdict holds: %s.\n", phase_name(study->runs[AS_GIVEN].phase));
    }
    if (convergence_differs(study, OTHER_SEED)) {
        buffer_add(text, "The seed alone moves what is marked * under it: average over seeds.\n");
    }
}

static enum status check(const struct arguments *arguments, struct scenario *scenario,
                         struct error *error)
{
    (void)arguments;
    if (terminal_is(stderr)) {
        cli_note("running %s as given, and then with finer numerics", scenario->name);
    }
    cli_warn_of_tiny_step(scenario);
    struct convergence study;
    TRY(convergence_study(scenario, &study, error));
    struct buffer text = {0};
    write_table(&study, &text);
    write_conclusion(&study, &text);
    enum status status = output_write(NULL, false, &text, error);
    buffer_free(&text);
    return status;
}

static const struct command_option OPTIONS[] = {OPTION_SET, OPTION_ENCODING, {0}};

const struct command CHECK_COMMAND = {
    .name = "check",
    .operands = "SCENE",
    .summary = "tell whether a result is converged",
    .details = "Runs the scene as given, with half the step, with twice the grid's cells (or\n"
               "droplets) and with another seed. Shows what moves, and gives one conclusion.\n"
               "The drift is the grid's error in flight, before it is corrected.\n",
    .example = "bottleflip check flip --set water.droplets=500",
    .options = OPTIONS,
    .run_scene = check,
};
