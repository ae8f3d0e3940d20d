/* bottleflip sweep */
#include <stdatomic.h>

#include "cli/commands.h"
#include "cli/display.h"
#include "cli/progress.h"
#include "platform/files.h"
#include "platform/process.h"
#include "study/sweep/runner.h"
#include "study/sweep/search.h"
#include "study/sweep/sweep_log.h"
#include "text/file.h"
#include "text/number.h"

enum {
    USUAL_RATING_THROWS = 100,
};

struct sweep_job {
    struct sweep_plan plan;
    struct table reused;
    struct shard shard;
    struct sweep_files files;
    int jobs;
    struct sweep_log log;
    int cell;              /* with --best: the one that is being rated, */
    double best[MAX_AXES]; /* and the values that its search chose */
    int done, total;       /* of the shard's throws */
    struct progress progress;
    atomic_bool reader_left;
};

static enum status read_plan(const struct arguments *arguments, struct sweep_plan *plan,
                             struct error *error)
{
    double throws = 0;
    const char *text = option_text(arguments, "throws");
    if (text && number_parse(text, &throws) && throws > MAX_SWEEP_THROWS) {
        return FAIL(error, STATUS_BAD_INPUT, "--throws %s: the limit is 10 million throws a sweep",
                    text);
    }
    plan->throws = option_given(arguments, "best") ? USUAL_RATING_THROWS : 1;
    TRY(option_integer(arguments, "throws", 1, MAX_SWEEP_THROWS, &plan->throws, error));
    TRY(option_integer(arguments, "tries", 4, MAX_TRIES, &plan->tries, error));
    if (!option_given(arguments, "best")) {
        TRY(options_refuse(arguments, (const char *[]){"tries", "reuse", NULL}, "goes with --best",
                           error));
    }
    for (int at = 0; (text = option_next(arguments, "vary", &at));) {
        TRY(plan_add_axis(plan, text, error));
    }
    for (int at = 0; (text = option_next(arguments, "best", &at));) {
        TRY(plan_add_search(plan, text, error));
    }
    for (int at = 0; (text = option_next(arguments, "scatter", &at));) {
        TRY(plan_add_scatter(plan, text, error));
    }
    if (plan->axis_count + plan->searched_count == 0 && !option_given(arguments, "throws")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "nothing to sweep: give --vary KEY=FROM:TO:COUNT, or --throws N");
    }
    return STATUS_OK;
}

static enum status check_plan(const struct sweep_plan *plan, struct error *error)
{
    struct buffer notes = {0};
    enum status status = plan_check(plan, &notes, error);
    cli_note_lines("", buffer_text(&notes));
    if (status == STATUS_OK && plan->searched_count > 0 && plan->scatter_count == 0) {
        cli_note("--best without --scatter rates a hand that never errs; try --scatter %s=3%%",
                 plan->axes[plan->axis_count].name);
    }
    buffer_free(&notes);
    return status;
}

static enum status read_reused(const char *path, struct sweep_job *job, struct error *error)
{
    struct sweep_plan *plan = &job->plan;
    const struct table *cells = &job->reused;
    TRY(sweep_read(&job->reused, path, error));
    TRY(format_check_cells(cells, path, error));
    TRY(sweep_sort(&job->reused, error));
    bool fits =
        cells->row_count == (size_t)plan_cells(plan) && cells_axis_count(cells) == plan->axis_count;
    for (int cell = 0; fits && cell < plan_cells(plan); cell++) {
        double values[MAX_AXES];
        plan_cell_values(plan, cell, values);
        for (int a = 0; fits && a < plan->axis_count + plan->searched_count; a++) {
            const double *column = table_values(cells, plan->axes[a].name);
            fits = column && (a >= plan->axis_count || column[cell] == values[a]);
        }
    }
    if (!fits) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--reuse: %s is not a whole sweep with this --vary and --best", path);
    }
    plan->reused_id = (int)*cells_column(cells, CELL_SWEEP_ID);
    return STATUS_OK;
}

static enum status read_shard(const char *text, struct shard *shard, struct error *error)
{
    double number = 1, count = 1;
    if (text) {
        const char *slash = number_scan(text, DECIMAL_POINT, &number);
        if (!slash || *slash != '/' || !number_parse(slash + 1, &count) || number < 1 ||
            number > count || count > MAX_SWEEP_THROWS || number != floor(number) ||
            count != floor(count)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "--shard %s: write I/N, with I from 1 to N, as in 3/8", text);
        }
    }
    *shard = (struct shard){(int)number, (int)count};
    return STATUS_OK;
}

static enum status check_file(const struct arguments *arguments, const char *path,
                              struct error *error)
{
    if (path_is_stdout(path)) {
        return STATUS_OK;
    }
    const char *reused = option_text(arguments, "reuse");
    if (reused && file_is_same(path, reused)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is an input, and is never overwritten", path);
    }
    bool is_input = file_is_same(path, arguments->operands[0]);
    if (option_given(arguments, "resume") && !is_input) {
        return STATUS_OK;
    }
    enum status status = cli_check_output(arguments, path, error);
    if (status == STATUS_BAD_INPUT && !is_input) {
        error_set(error, "%s exists: --resume goes on with it, and --force starts afresh", path);
    }
    return status;
}

static enum status read_files(const struct arguments *arguments, struct sweep_files *files,
                              struct error *error)
{
    *files = (struct sweep_files){option_text(arguments, "output"), option_text(arguments, "each"),
                                  option_given(arguments, "resume")};
    if (files->resume &&
        (path_is_stdout(files->cells) || (files->throws && path_is_stdout(files->throws)))) {
        return FAIL(error, STATUS_BAD_INPUT, "--resume needs files to go on with: give -o FILE");
    }
    if (files->throws && path_is_stdout(files->cells) &&
        (path_is_stdout(files->throws) || file_stream_is_same(stdout, files->throws))) {
        return FAIL(error, STATUS_BAD_INPUT, "the cells and --each cannot both go to stdout");
    }
    TRY(check_file(arguments, files->cells, error));
    return check_file(arguments, files->throws, error);
}

static bool should_stop(void *job)
{
    return signals_stop_requested() || ((struct sweep_job *)job)->reader_left;
}

static bool choose(void *job, struct planned_throw *throw)
{
    return !should_stop(job) && sweep_log_wants(&((struct sweep_job *)job)->log, throw->cell);
}

static void count_throw(void *context)
{
    struct sweep_job *job = context;
    progress_count(&job->progress, ++job->done, job->total);
}

static enum status take(void *context, struct planned_throw throw, const struct outcome *outcome,
                        struct error *error)
{
    struct sweep_job *job = context;
    struct sweep_log *log = &job->log;
    if (log->is_piped) {
        progress_erase(&job->progress); /* the rows may be going to the same screen */
    }
    int cell = job->plan.searched_count > 0 ? job->cell : throw.cell;
    enum status status = sweep_log_add(log, cell, job->best, throw.attempt, outcome, error);
    job->reader_left = log->cell_file.reader_left;
    count_throw(job);
    return status;
}

/* One cell after another, each on every core. */
static enum status search_and_rate(struct sweep_job *job, struct error *error)
{
    for (job->cell = 0; job->cell < plan_cells(&job->plan) && !should_stop(job); job->cell++) {
        if (!sweep_log_wants(&job->log, job->cell)) {
            continue;
        }
        struct search_client searcher = {job, count_throw, should_stop};
        const struct sweep_axis *ranges = job->plan.axes + job->plan.axis_count;
        for (int k = 0; job->plan.reused_id && k < job->plan.searched_count; k++) {
            job->best[k] = table_values(&job->reused, ranges[k].name)[job->cell];
        }
        if (!job->plan.reused_id) {
            TRY(search_best(&job->plan, job->cell, searcher, job->jobs, job->best, error));
        }
        struct sweep_plan best = plan_of_cell(&job->plan, job->cell, job->best);
        struct runner_client rater = {&best, job, .take = take, .should_pause = should_stop};
        TRY(should_stop(job) ? STATUS_OK : runner_run(rater, job->jobs, error));
    }
    return STATUS_OK;
}

static enum status report(const struct sweep_job *job, int cells, struct error *error)
{
    const struct sweep_log *log = &job->log;
    if (job->reader_left) {
        return STATUS_OK;
    }
    if (job->done < job->total) {
        if (!log->cell_file.is_regular) {
            return FAIL(error, STATUS_FAILED, "stopped after %zu of %d cells", log->cells.row_count,
                        cells);
        }
        return FAIL(error, STATUS_FAILED,
                    "stopped with %zu of %d cells in %s; the same command with --resume goes on",
                    log->cells.row_count, cells, job->files.cells);
    }
    enum status status = STATUS_OK;
    if (job->shard.count == 1) {
        status = progress_is_step() ? STATUS_OK : report_map(&log->cells, error);
    } else {
        cli_note("shard %d/%d is done: %d of the sweep's %d cells", job->shard.number,
                 job->shard.count, cells, plan_cells(&job->plan));
    }
    for (int k = 0; k < job->plan.searched_count; k++) {
        report_range_ends(&log->cells, &job->plan.axes[job->plan.axis_count + k]);
    }
    report_unstable(&log->cells);
    if (log->all.refused > 0) {
        cli_note(
            "the hand cannot make %d of these throws, so they count as misses; 'bottleflip run' "
            "says why, and throw.height=auto clears the table",
            log->all.refused);
    }
    if (log->all.undecided > 0) {
        cli_note("%d throws had no verdict when the scene ended, and count as not upright",
                 log->all.undecided);
    }
    return status;
}

static enum status make_throws(struct sweep_job *job, struct error *error)
{
    int cells = 0, wanted = 0;
    for (int cell = job->shard.number - 1; cell < plan_cells(&job->plan);
         cell += job->shard.count) {
        cells++;
        wanted += sweep_log_wants(&job->log, cell);
    }
    if (wanted < cells) {
        cli_note("resuming: %d of %d cells are done", cells - wanted, cells);
    }
    int each = job->plan.throws + plan_tries(&job->plan);
    job->total = cells * each;
    job->done = (cells - wanted) * each;
    job->progress = progress_start("throws");
    job->progress.done_before = job->done;
    progress_count(&job->progress, job->done, job->total);
    struct runner_client client = {&job->plan, job, choose, take, should_stop};
    enum status status = job->plan.searched_count > 0 ? search_and_rate(job, error)
                                                      : runner_run(client, job->jobs, error);
    progress_erase(&job->progress);
    TRY(status);
    TRY(sweep_log_close(&job->log, error));
    return report(job, cells, error);
}

static enum status sweep(const struct arguments *arguments, struct scenario *scenario,
                         struct error *error)
{
    struct sweep_job job = {.plan = {.scenario = scenario}};
    TRY(decode_set_encoding(NULL, error)); /* what --resume reads, we wrote */
    TRY(read_plan(arguments, &job.plan, error));
    TRY(check_plan(&job.plan, error));
    TRY(cli_jobs(arguments, &job.jobs, error));
    TRY(read_shard(option_text(arguments, "shard"), &job.shard, error));
    TRY(read_files(arguments, &job.files, error));
    const char *reused = option_text(arguments, "reuse");
    enum status status = reused ? read_reused(reused, &job, error) : STATUS_OK;
    signals_catch_stop();
    if (status == STATUS_OK) {
        status = sweep_log_open(&job.log, &job.plan, job.shard, job.files, error);
    }
    if (status == STATUS_OK) {
        status = make_throws(&job, error);
    }
    sweep_log_free(&job.log);
    table_free(&job.reused);
    return status;
}

static const struct command_option OPTIONS[] = {
    {"vary", 0, "KEY=VALUES", "FROM:TO:COUNT, FROM:TO:COUNT:log or A,B,C; may be repeated"},
    {"best", 0, "KEY=FROM:TO",
     "find each cell's best value of KEY, and rate that; may be repeated"},
    {"tries", 0, "N", "throws of each cell's search (40, and 48 for each --best)"},
    {"reuse", 0, "FILE", "search nothing, but rate the best values of that sweep again"},
    {"scatter", 0, "KEY=SIGMA", "a standard deviation, or a percentage; may be repeated"},
    {"throws", 0, "N", "throws in each cell (1; with --best, 100 after the search)"},
    {"jobs", 'j', "N", "throws at a time (one for each core)"},
    {"shard", 0, "I/N", "make only the Ith of N parts, for merge to join"},
    {"resume", 0, NULL, "go on with the cells that the output file lacks"},
    {"each", 0, "FILE", "also list each throw's settings, seed and verdict"},
    OPTION_SET,
    OPTION_ENCODING,
    OPTION_OUTPUT,
    OPTION_FORCE,
    {0},
};

const struct command SWEEP_COMMAND = {
    .name = "sweep",
    .operands = "SCENE",
    .summary = "find which throws land, over a grid of parameters",
    .details = "Writes one CSV row for each cell of the grid, with the share of its throws that\n"
               "landed upright and a 95 % interval. The map is drawn on stderr.\n"
               "To compare fills, each at its own best spin: --vary water.fill=0.1:0.9:9\n"
               "--best throw.spin=9:25 --scatter throw.spin=3%.\n",
    .example = "bottleflip sweep flip --set water.droplets=200 --vary throw.spin=10:24:21 "
               "--vary water.fill=0.1:0.9:9 -o map.csv",
    .options = OPTIONS,
    .run_scene = sweep,
};
