#include "study/sweep/sweep_log.h"

#include <stdlib.h>
#include <string.h>

#include "platform/files.h"
#include "text/csv.h"
#include "text/words.h"

enum {
    IN_CELL_FILE = 1,
    IN_THROW_FILE = 2,
};

static enum status settings_of(const struct sweep_plan *plan, int cell, int attempt,
                               struct throw_settings *settings, struct error *error)
{
    struct scenario scenario;
    enum status status = plan_throw(plan, cell, attempt, &scenario, settings, error);
    if (status == STATUS_OK) {
        scenario_free(&scenario);
    }
    return status;
}

/* What tells the sweep in an earlier file from this one; NULL if nothing does. */
static const char *difference(const struct sweep_log *log, const struct sheet *earlier,
                              const struct sheet *wanted)
{
    if ((sheet_find(earlier, "shard") < 0) != (sheet_find(wanted, "shard") < 0)) {
        return "another --shard";
    }
    if (!text_same(buffer_text(&earlier->header), buffer_text(&wanted->header))) {
        return "other parameters in --vary or --scatter";
    }
    bool has_cells = wanted == &log->cells;
    int id = sheet_find(earlier, "sweep_id");
    for (int row = 0; row < earlier->rows; row++) {
        const double *values = sheet_row(earlier, row);
        const double *results = values + log->plan->axis_count;
        if (has_cells && results[CELL_THROWS] != log->plan->throws) {
            return "another --throws";
        }
        if (has_cells && results[CELL_TOTAL] != plan_cells(log->plan)) {
            return "another COUNT in --vary";
        }
        if (values[id] != log->id) {
            return "another scenario, --set, range, --scatter or version of bottleflip";
        }
    }
    return NULL;
}

/* Copies each cell that has all its rows, once. */
static enum status keep_whole_cells(struct sweep_log *log, const struct sheet *earlier,
                                    struct sheet *kept, struct error *error)
{
    bool has_cells = kept == &log->cells;
    int rows_each = has_cells ? 1 : log->plan->throws;
    int column = sheet_find(earlier, "cell");
    enum status status = STATUS_OK;
    for (int start = 0, end = 0; start < earlier->rows && status == STATUS_OK; start = end) {
        double number = sheet_row(earlier, start)[column];
        while (end < earlier->rows && sheet_row(earlier, end)[column] == number) {
            end++;
        }
        if (number < 1 || number > plan_cells(log->plan) ||
            shard_of_cell((int)number - 1, log->shard.count) != log->shard.number) {
            return FAIL(error, STATUS_BAD_INPUT, "it was begun with another --shard");
        }
        if (end - start == rows_each) {
            log->stored[(int)number - 1] |= has_cells ? IN_CELL_FILE : IN_THROW_FILE;
            for (int row = start; row < end && status == STATUS_OK; row++) {
                status = sheet_add_row(kept, sheet_row(earlier, row), error);
            }
        }
    }
    return status;
}

static enum status adopt(struct sweep_log *log, struct sheet *earlier, struct sheet *kept,
                         struct error *error)
{
    const char *other = difference(log, earlier, kept);
    if (!other && kept == &log->cells && earlier->rows > 0 &&
        cells_shard(earlier, 0).count != log->shard.count) {
        other = "another --shard";
    }
    if (other) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the sweep has changed: it was begun with %s; to start afresh, give --force "
                    "instead of --resume",
                    other);
    }
    enum status status = sheet_sort(earlier, error);
    return status == STATUS_OK ? keep_whole_cells(log, earlier, kept, error) : status;
}

/* `kept` has its header, and gains the rows of the file that need not be made again. */
static enum status take_up(struct sweep_log *log, const char *path, struct sheet *kept,
                           struct error *error)
{
    if (!path || !file_is_regular(path)) {
        return STATUS_OK;
    }
    struct sheet earlier = {0};
    enum status status = sheet_read(&earlier, path, error);
    if (status == STATUS_OK && earlier.width > 0 && kept == &log->cells) {
        status = format_check_cells(&earlier, path, error);
    }
    if (status == STATUS_OK && earlier.width > 0) {
        status = adopt(log, &earlier, kept, error);
        if (status != STATUS_OK) {
            error_prefix(error, "cannot resume %s: ", path);
        }
    }
    sheet_free(&earlier);
    return status;
}

/* Both files are opened and read before either is changed. */
static enum status open_files(struct sweep_log *log, struct sweep_files files, struct sheet *throws,
                              struct error *error)
{
    int first = log->shard.number - 1, stride = log->shard.count;
    enum status status = journal_open(&log->cell_journal, files.cells, first, stride, error);
    if (status == STATUS_OK && files.throws && files.cells &&
        (file_is_same(files.cells, files.throws) || strcmp(files.cells, files.throws) == 0)) {
        status = FAIL(error, STATUS_BAD_INPUT, "-o and --each both name %s", files.cells);
    }
    if (status == STATUS_OK && files.resume) {
        status = take_up(log, files.cells, &log->cells, error);
    }
    if (status == STATUS_OK && files.throws) {
        status = journal_open(&log->throw_journal, files.throws, first, stride, error);
    }
    if (status == STATUS_OK && files.resume) {
        status = take_up(log, files.throws, throws, error);
    }
    if (status == STATUS_OK) {
        status = journal_begin(&log->cell_journal, &log->cells, error);
    }
    if (status == STATUS_OK && files.throws) {
        status = journal_begin(&log->throw_journal, throws, error);
    }
    return status;
}

enum status sweep_log_open(struct sweep_log *log, const struct sweep_plan *plan, struct shard shard,
                           struct sweep_files files, struct error *error)
{
    *log = (struct sweep_log){.plan = plan, .shard = shard, .lists_throws = files.throws != NULL};
    log->stored = calloc((size_t)plan_cells(plan), 1);
    enum status status = log->stored ? plan_id(plan, &log->id, error) : FAIL_MEMORY(error);
    struct throw_settings settings;
    if (status == STATUS_OK) {
        status = settings_of(plan, 0, 0, &settings, error);
    }
    if (status != STATUS_OK) {
        return status;
    }
    struct sheet throws = {0};
    format_cell_header(&log->cells, plan, shard);
    format_throw_header(&throws, &settings);
    bool named = !log->cells.header.failed && !throws.header.failed;
    status = named ? open_files(log, files, &throws, error) : FAIL_MEMORY(error);
    sheet_free(&throws);
    return status;
}

bool sweep_log_wants(const struct sweep_log *log, int cell)
{
    int everywhere = IN_CELL_FILE | (log->lists_throws ? IN_THROW_FILE : 0);
    return shard_of_cell(cell, log->shard.count) == log->shard.number &&
           log->stored[cell] != everywhere;
}

static enum status add_throws(struct sweep_log *log, int cell, const struct outcome *outcomes,
                              struct error *error)
{
    struct buffer lines = {0};
    enum status status = STATUS_OK;
    for (int attempt = 0; attempt < log->plan->throws && status == STATUS_OK; attempt++) {
        struct throw_settings settings;
        double row[MAX_ROW];
        status = settings_of(log->plan, cell, attempt, &settings, error);
        format_throw_row(row, &settings, log->id, cell, attempt, &outcomes[attempt]);
        csv_add_numbers(&lines, row, settings.count + THROW_COLUMNS);
    }
    if (status == STATUS_OK) {
        status = journal_add(&log->throw_journal, cell, &lines, error);
    }
    buffer_free(&lines);
    return status;
}

static enum status add_cell(struct sweep_log *log, int cell, const struct outcome *outcomes,
                            struct error *error)
{
    struct tally tally = {0};
    for (int attempt = 0; attempt < log->plan->throws; attempt++) {
        tally_add(&tally, &outcomes[attempt]);
    }
    log->undecided += tally.undecided;

    double row[MAX_ROW];
    struct buffer line = {0};
    format_cell_row(row, log->plan, log->id, log->shard, cell, &tally);
    csv_add_numbers(&line, row, log->cells.width);
    enum status status = journal_add(&log->cell_journal, cell, &line, error);
    buffer_free(&line);
    return status == STATUS_OK ? sheet_add_row(&log->cells, row, error) : status;
}

enum status sweep_log_add(struct sweep_log *log, int cell, const struct outcome *outcomes,
                          struct error *error)
{
    enum status status = STATUS_OK;
    if (log->lists_throws && !(log->stored[cell] & IN_THROW_FILE)) {
        status = add_throws(log, cell, outcomes, error);
    }
    if (status == STATUS_OK && !(log->stored[cell] & IN_CELL_FILE)) {
        status = add_cell(log, cell, outcomes, error);
    }
    return status;
}

enum status sweep_log_close(struct sweep_log *log, struct error *error)
{
    enum status status = journal_close(&log->cell_journal, error);
    if (status == STATUS_OK) {
        status = journal_close(&log->throw_journal, error);
    }
    return status == STATUS_OK ? sheet_sort(&log->cells, error) : status;
}

void sweep_log_free(struct sweep_log *log)
{
    struct error ignored;
    journal_close(&log->cell_journal, &ignored);
    journal_close(&log->throw_journal, &ignored);
    sheet_free(&log->cells);
    free(log->stored);
}
