/* Joining the shards of a sweep. */
#include <stdlib.h>

#include "study/sweep/sweep_format.h"

enum {
    MOST_RUNS_LISTED = 12,
};

struct piece {
    const char *path;
    struct table table;
    double id, cells, shards; /* 0 in a file without rows */
};

struct merge {
    const struct piece *model; /* one of the sweep that most files belong to */
    const char **sources;      /* by cell: the file that holds it, or NULL */
    int cells, shards;
    struct buffer faults; /* each starts with "; " */
};

static enum status read_piece(struct piece *piece, const char *path, struct error *error)
{
    piece->path = path;
    TRY(sweep_read(&piece->table, path, error));
    cells_restore_order(&piece->table);
    TRY(format_check_cells(&piece->table, path, error));
    if (piece->table.row_count > 0) {
        piece->id = *cells_column(&piece->table, CELL_SWEEP_ID);
        piece->cells = *cells_column(&piece->table, CELL_TOTAL);
        piece->shards = cells_shard(&piece->table).count;
    }
    return STATUS_OK;
}

static bool are_kin(const struct piece *a, const struct piece *b)
{
    return a->id == b->id && a->cells == b->cells && a->shards == b->shards;
}

static const struct piece *find_model(const struct piece *pieces, int count)
{
    const struct piece *model = NULL;
    for (int i = 0, most_kin = 0; i < count && 2 * most_kin <= count; i++) {
        int kin = 0;
        for (int j = 0; j < count; j++) {
            kin += are_kin(&pieces[i], &pieces[j]);
        }
        if (pieces[i].table.row_count > 0 && kin > most_kin) {
            model = &pieces[i];
            most_kin = kin;
        }
    }
    return model;
}

static enum status add_piece(struct merge *merge, struct piece *piece, struct table *merged,
                             struct error *error)
{
    const struct piece *model = merge->model;
    struct table *table = &piece->table;
    for (int i = 0; i < model->table.column_count; i++) {
        int at = table_find(table, model->table.columns[i].name);
        if (at > i) {
            table_move(table, at, i);
        }
    }
    if (!table_same_columns(table, &model->table) || (piece->cells > 0 && !are_kin(piece, model))) {
        buffer_printf(&merge->faults, "; %s is foreign: from %s than %s", piece->path,
                      piece->id == model->id ? "another number of shards" : "a different sweep",
                      model->path);
        return STATUS_OK;
    }
    const double *numbers = cells_column(table, CELL_NUMBER);
    for (size_t row = 0; row < table->row_count; row++) {
        int cell = (int)numbers[row] - 1;
        if (merge->sources[cell]) {
            buffer_printf(&merge->faults, "; shard %d/%d is repeated, in %s and %s",
                          shard_of_cell(cell, merge->shards), merge->shards, merge->sources[cell],
                          piece->path);
            break;
        }
        merge->sources[cell] = piece->path;
        TRY(table_copy_row(merged, table, row, error));
    }
    return STATUS_OK;
}

/* Names a shard that is unfinished. False if no file holds any of it. */
static bool check_shard(struct merge *merge, int shard)
{
    const char *source = NULL;
    int cells = 0, missing = 0;
    for (int cell = shard - 1; cell < merge->cells; cell += merge->shards, cells++) {
        source = source ? source : merge->sources[cell];
        missing += !merge->sources[cell];
    }
    if (source && missing > 0) {
        buffer_printf(&merge->faults,
                      "; shard %d/%d in %s is missing %d of its %d cells: finish it with --resume",
                      shard, merge->shards, source, missing, cells);
    }
    return source || cells == 0;
}

/* As in "shards 2/16, 5/16 to 9/16 are missing". */
static void check_shards(struct merge *merge)
{
    struct buffer list = {0};
    int missing = 0, runs = 0;
    for (int first = 1, end = 1; first <= merge->shards; first = ++end) {
        while (end <= merge->shards && !check_shard(merge, end)) {
            end++;
        }
        missing += end - first;
        if (end > first && ++runs <= MOST_RUNS_LISTED) {
            buffer_printf(&list, "%s%d/%d", runs > 1 ? ", " : "", first, merge->shards);
            if (end > first + 1) {
                buffer_printf(&list, " to %d/%d", end - 1, merge->shards);
            }
        }
    }
    if (missing > 0) {
        buffer_printf(&merge->faults,
                      missing > 1 ? "; shards %s%s are missing" : "; shard %s%s is missing",
                      buffer_text(&list), runs > MOST_RUNS_LISTED ? " and more" : "");
    }
    buffer_free(&list);
}

static enum status join(struct merge *merge, struct piece *pieces, int count, struct table *merged,
                        struct error *error)
{
    const struct piece *model = merge->model = find_model(pieces, count);
    if (!model) {
        return FAIL(error, STATUS_BAD_INPUT, "no file holds a finished cell");
    }
    merge->cells = (int)model->cells;
    merge->shards = (int)model->shards;
    merge->sources = (const char **)calloc((size_t)merge->cells, sizeof *merge->sources);
    TRY(merge->sources ? table_copy(merged, &model->table, 0, error) : FAIL_MEMORY(error));
    for (int i = 0; i < count; i++) {
        TRY(add_piece(merge, &pieces[i], merged, error));
    }
    check_shards(merge);
    TRY(buffer_status(&merge->faults, error));
    if (merge->faults.length > 0) {
        return FAIL(error, STATUS_BAD_INPUT, "cannot merge:%s", buffer_text(&merge->faults) + 1);
    }
    if (cells_find(merged, CELL_SHARD) >= 0) {
        table_remove(merged, cells_find(merged, CELL_SHARDS));
        table_remove(merged, cells_find(merged, CELL_SHARD));
    }
    return table_restore_axes(merged, error);
}

enum status merge_shards(const char *const *paths, int count, struct table *merged,
                         struct error *error)
{
    struct merge merge = {0};
    struct piece *pieces = calloc((size_t)count, sizeof *pieces);
    enum status status = pieces ? STATUS_OK : FAIL_MEMORY(error);
    for (int i = 0; i < count && status == STATUS_OK; i++) {
        status = read_piece(&pieces[i], paths[i], error);
    }
    status = status == STATUS_OK ? join(&merge, pieces, count, merged, error) : status;
    for (int i = 0; pieces && i < count; i++) {
        table_free(&pieces[i].table);
    }
    free(pieces);
    free((void *)merge.sources);
    buffer_free(&merge.faults);
    return status;
}
