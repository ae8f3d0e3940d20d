#include "study/sweep/sweep_log.h"

#include <stdlib.h>
#include <string.h>

enum {
    IN_CELL_FILE = 1,
    IN_THROW_FILE = 2,
};

struct open_cell {
    struct open_cell *next;
    int cell, finished;
    double best[MAX_AXES];
    struct outcome outcomes[]; /* one for each throw */
};

/* What tells the sweep in an earlier file from this one; NULL if nothing does. */
static const char *difference(const struct sweep_log *log, const struct table *earlier,
                              const struct table *wanted)
{
    const double *format = cells_column(earlier, CELL_FORMAT);
    if (format && earlier->row_count > 0 && *format < SWEEP_FORMAT) {
        return "other physics, and one map must not mix two";
    }
    if (!cells_column(earlier, CELL_SHARD) != !cells_column(wanted, CELL_SHARD)) {
        return "another --shard";
    }
    if (!table_same_columns(earlier, wanted)) {
        return "other parameters in --vary, --best or --scatter";
    }
    bool has_cells = wanted == &log->cells;
    const double *ids = cells_column(earlier, CELL_SWEEP_ID);
    for (size_t row = 0; row < earlier->row_count; row++) {
        if (has_cells && cells_column(earlier, CELL_THROWS)[row] != log->plan->throws) {
            return "another --throws";
        }
        if (has_cells && cells_column(earlier, CELL_TOTAL)[row] != plan_cells(log->plan)) {
            return "another COUNT or list in --vary";
        }
        if (ids[row] != log->id) {
            return "another scenario, --set, range, --scatter, --tries or version of bottleflip";
        }
    }
    if (has_cells && earlier->row_count > 0 && cells_shard(earlier).count != log->shard.count) {
        return "another --shard";
    }
    return NULL;
}

/* Copies each cell that has all its rows, once. */
static enum status adopt(struct sweep_log *log, struct table *earlier, struct table *kept,
                         struct error *error)
{
    const char *other = difference(log, earlier, kept);
    if (other) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the sweep has changed: it was begun with %s; to start afresh, give --force "
                    "instead of --resume",
                    other);
    }
    TRY(sweep_sort(earlier, error));
    bool has_cells = kept == &log->cells;
    size_t rows_each = has_cells ? 1 : (size_t)log->plan->throws;
    const double *numbers = cells_column(earlier, CELL_NUMBER);
    for (size_t start = 0, end = 0; start < earlier->row_count; start = end) {
        double number = numbers[start];
        while (end < earlier->row_count && numbers[end] == number) {
            end++;
        }
        if (number < 1 || number > plan_cells(log->plan) ||
            shard_of_cell((int)number - 1, log->shard.count) != log->shard.number) {
            return FAIL(error, STATUS_BAD_INPUT, "it was begun with another --shard");
        }
        if (end - start == rows_each) {
            log->stored[(int)number - 1] |= has_cells ? IN_CELL_FILE : IN_THROW_FILE;
            for (size_t row = start; row < end; row++) {
                TRY(table_copy_row(kept, earlier, row, error));
            }
        }
    }
    return STATUS_OK;
}

/* `kept` has its header, and gains the rows of the file that need not be made again. */
static enum status take_up(struct sweep_log *log, const char *path, struct table *kept,
                           struct error *error)
{
    if (path_is_stream(path) || !file_is_regular(path)) {
        return STATUS_OK;
    }
    struct table earlier = {0};
    enum status status = sweep_read(&earlier, path, error);
    if (status == STATUS_OK && earlier.column_count > 0 && kept == &log->cells) {
        status = format_check_cells(&earlier, path, error);
    }
    if (status == STATUS_OK && earlier.column_count > 0) {
        status = adopt(log, &earlier, kept, error);
        status = EXPLAINED(status, error, "cannot resume %s: ", path);
    }
    table_free(&earlier);
    return status;
}

/* The file passes from one writer to the other, and is whole at every instant. */
static enum status replace_with(struct row_file *file, const struct table *rows,
                                struct error *error)
{
    TRY(row_file_close(file, STATUS_OK, error));
    return table_save(rows, file->path, true, error);
}

/* Replaces what the file holds by this header and these rows. */
static enum status begin(struct row_file *file, const char *path, const struct table *kept,
                         struct error *error)
{
    if (kept->row_count > 0) {
        TRY(replace_with(file, kept, error));
        return row_file_extend(file, path, error);
    }
    TRY(row_file_cut(file, 0, error));
    table_write_header(kept, &file->rows);
    return row_file_send(file, error);
}

/* Both files are opened and read before either is changed. */
static enum status open_files(struct sweep_log *log, struct sweep_files files, struct table *throws,
                              struct error *error)
{
    TRY(row_file_extend(&log->cell_file, files.cells, error));
    if (files.throws && files.cells &&
        (file_is_same(files.cells, files.throws) || strcmp(files.cells, files.throws) == 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "-o and --each both name %s", files.cells);
    }
    TRY(files.throws ? row_file_extend(&log->throw_file, files.throws, error) : STATUS_OK);
    if (files.resume) {
        TRY(take_up(log, files.cells, &log->cells, error));
        TRY(take_up(log, files.throws, throws, error));
    }
    log->is_piped = !log->cell_file.is_regular || (files.throws && !log->throw_file.is_regular);
    log->is_sorted = log->cells.row_count + throws->row_count == 0;
    TRY(begin(&log->cell_file, files.cells, &log->cells, error));
    return files.throws ? begin(&log->throw_file, files.throws, throws, error) : STATUS_OK;
}

static enum status name_columns(struct table *table, struct sweep_row row, struct error *error)
{
    for (int i = 0; i < row.count; i++) {
        TRY(table_add(table, row.names[i]) ? STATUS_OK : FAIL_MEMORY(error));
    }
    return STATUS_OK;
}

enum status sweep_log_open(struct sweep_log *log, const struct sweep_plan *plan, struct shard shard,
                           struct sweep_files files, struct error *error)
{
    *log = (struct sweep_log){.plan = plan, .shard = shard, .last_cell = -1};
    log->stored = calloc((size_t)plan_cells(plan), 1);
    if (!log->stored) {
        return FAIL_MEMORY(error);
    }
    TRY(plan_id(plan, &log->id, error));
    struct throw_settings settings;
    struct sweep_plan first = plan_of_cell(plan, 0, NULL);
    TRY(plan_throw(&first, 0, 0, NULL, &settings, error));
    TRY(name_columns(&log->cells,
                     format_cell(plan, 0, shard, 0, settings.values, &(struct tally){0}), error));
    struct table throws = {0};
    enum status status =
        name_columns(&throws, format_throw(&settings, 0, 0, 0, &(struct outcome){0}), error);
    status = status == STATUS_OK ? open_files(log, files, &throws, error) : status;
    table_free(&throws);
    return status;
}

bool sweep_log_wants(const struct sweep_log *log, int cell)
{
    int everywhere = IN_CELL_FILE | (log->throw_file.stream ? IN_THROW_FILE : 0);
    return shard_of_cell(cell, log->shard.count) == log->shard.number &&
           log->stored[cell] != everywhere;
}

static enum status write_throws(struct sweep_log *log, const struct open_cell *open,
                                struct error *error)
{
    struct sweep_plan thrown = plan_of_cell(log->plan, open->cell, open->best);
    for (int attempt = 0; attempt < log->plan->throws; attempt++) {
        struct throw_settings settings;
        TRY(plan_throw(&thrown, 0, attempt, NULL, &settings, error));
        struct sweep_row row =
            format_throw(&settings, log->id, open->cell, attempt, &open->outcomes[attempt]);
        csv_add_numbers(&log->throw_file.rows, row.values, row.count);
    }
    return row_file_send(&log->throw_file, error);
}

static enum status write_cell(struct sweep_log *log, const struct open_cell *open,
                              struct error *error)
{
    log->is_sorted &= open->cell > log->last_cell;
    log->last_cell = open->cell;
    if (log->throw_file.stream && !(log->stored[open->cell] & IN_THROW_FILE)) {
        TRY(write_throws(log, open, error));
    }
    if (log->stored[open->cell] & IN_CELL_FILE) {
        return STATUS_OK;
    }
    struct tally tally = {0};
    for (int attempt = 0; attempt < log->plan->throws; attempt++) {
        tally_add(&tally, &open->outcomes[attempt]);
        tally_add(&log->all, &open->outcomes[attempt]);
    }
    struct sweep_row row =
        format_cell(log->plan, log->id, log->shard, open->cell, open->best, &tally);
    csv_add_numbers(&log->cell_file.rows, row.values, row.count);
    TRY(row_file_send(&log->cell_file, error));
    return table_add_row(&log->cells, row.values, error);
}

static bool is_next(const struct sweep_log *log, int cell)
{
    int next = log->last_cell + 1;
    while (!sweep_log_wants(log, next)) {
        next++;
    }
    return next == cell;
}

static enum status write_finished(struct sweep_log *log, bool in_turn, struct error *error)
{
    for (struct open_cell **link = &log->open, *open; (open = *link);) {
        if (open->finished == log->plan->throws && (!in_turn || is_next(log, open->cell))) {
            enum status status = write_cell(log, open, error);
            *link = open->next;
            free(open);
            TRY(status);
        } else if (in_turn) {
            break;
        } else {
            link = &open->next;
        }
    }
    return STATUS_OK;
}

enum status sweep_log_add(struct sweep_log *log, int cell, const double *best, int attempt,
                          const struct outcome *outcome, struct error *error)
{
    struct open_cell **link = &log->open;
    while (*link && (*link)->cell < cell) {
        link = &(*link)->next;
    }
    if (!*link || (*link)->cell != cell) {
        struct open_cell *added =
            malloc(sizeof *added + (size_t)log->plan->throws * sizeof *outcome);
        if (!added) {
            return FAIL_MEMORY(error);
        }
        *added = (struct open_cell){.next = *link, .cell = cell};
        memcpy(added->best, best, (size_t)log->plan->searched_count * sizeof *best);
        *link = added;
    }
    (*link)->outcomes[attempt] = *outcome;
    (*link)->finished++;
    return write_finished(log, log->is_piped, error);
}

static enum status close_sorted(struct row_file *file, bool is_sorted, struct error *error)
{
    enum status status = STATUS_OK;
    if (file->is_regular && !is_sorted) {
        struct table rows = {0};
        status = sweep_read(&rows, file->path, error);
        status = status == STATUS_OK ? sweep_sort(&rows, error) : status;
        status = status == STATUS_OK ? replace_with(file, &rows, error) : status;
        table_free(&rows);
    }
    return row_file_close(file, status, error);
}

enum status sweep_log_close(struct sweep_log *log, struct error *error)
{
    TRY(write_finished(log, false, error));
    TRY(close_sorted(&log->cell_file, log->is_sorted, error));
    TRY(close_sorted(&log->throw_file, log->is_sorted, error));
    return sweep_sort(&log->cells, error);
}

void sweep_log_free(struct sweep_log *log)
{
    struct error ignored;
    row_file_close(&log->cell_file, STATUS_OK, &ignored);
    row_file_close(&log->throw_file, STATUS_OK, &ignored);
    table_free(&log->cells);
    free(log->stored);
    for (struct open_cell *next; log->open; log->open = next) {
        next = log->open->next;
        free(log->open);
    }
}
