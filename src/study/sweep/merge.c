/* Joining the shards of a sweep. */
#include <stdlib.h>

#include "study/sweep/sweep_format.h"

enum {
    MOST_RUNS_LISTED = 12,
};

struct piece {
    const char *path;
    struct table table;
    double id; /* these two are 0 in a file without rows */
    struct shard shard;
};

/* What the files hold of one shard. */
struct holding {
    const struct piece *piece; /* NULL if there is none */
    int cells;
};

struct merge {
    struct piece *pieces;
    int piece_count;
    const struct piece *model; /* one of the sweep that most files belong to */
    int cells, shards;
    struct holding *holdings; /* by shard, from 1 */
    bool *seen;               /* by cell */
    struct buffer faults;
};

static enum status read_piece(struct piece *piece, const char *path, struct error *error)
{
    piece->path = path;
    TRY(sweep_read(&piece->table, path, error));
    TRY(format_check_cells(&piece->table, path, error));
    if (piece->table.row_count > 0) {
        piece->id = *cells_column(&piece->table, CELL_SWEEP_ID);
        piece->shard = cells_shard(&piece->table);
    }
    return STATUS_OK;
}

static bool are_kin(const struct piece *a, const struct piece *b)
{
    return a->id == b->id && a->shard.count == b->shard.count;
}

static const struct piece *find_model(const struct merge *merge)
{
    const struct piece *model = NULL;
    int most_kin = 0;
    for (int i = 0; i < merge->piece_count && 2 * most_kin <= merge->piece_count; i++) {
        int kin = 0;
        for (int j = 0; j < merge->piece_count; j++) {
            kin += are_kin(&merge->pieces[i], &merge->pieces[j]);
        }
        if (merge->pieces[i].table.row_count > 0 && kin > most_kin) {
            model = &merge->pieces[i];
            most_kin = kin;
        }
    }
    return model;
}

static struct buffer *next_fault(struct merge *merge)
{
    buffer_add(&merge->faults, merge->faults.length > 0 ? "; " : "");
    return &merge->faults;
}

static bool is_foreign(struct merge *merge, const struct piece *piece)
{
    const struct piece *model = merge->model;
    bool alike = table_same_columns(&piece->table, &model->table);
    if (piece->id == model->id && piece->shard.count != model->shard.count) {
        buffer_printf(next_fault(merge), "%s is foreign: shard %d/%d, but %s is one of %d",
                      piece->path, piece->shard.number, piece->shard.count, model->path,
                      merge->shards);
        return true;
    }
    if (!alike ||
        (piece->table.row_count > 0 &&
         (piece->id != model->id || *cells_column(&piece->table, CELL_TOTAL) != merge->cells))) {
        buffer_printf(next_fault(merge), "%s is foreign: from a different sweep than %s",
                      piece->path, model->path);
        return true;
    }
    return false;
}

static enum status add_piece(struct merge *merge, const struct piece *piece, struct table *merged,
                             struct error *error)
{
    const double *numbers = cells_column(&piece->table, CELL_NUMBER);
    for (size_t row = 0; row < piece->table.row_count; row++) {
        int cell = (int)numbers[row] - 1;
        int shard = shard_of_cell(cell, merge->shards);
        struct holding *holding = &merge->holdings[shard];
        if (merge->seen[cell]) {
            buffer_printf(next_fault(merge), "shard %d/%d is repeated, in %s and %s", shard,
                          merge->shards, holding->piece->path, piece->path);
            break;
        }
        merge->seen[cell] = true;
        holding->piece = piece;
        holding->cells++;
        TRY(table_copy_row(merged, &piece->table, row, error));
    }
    return STATUS_OK;
}

static bool is_missing(const struct merge *merge, int shard)
{
    return shard <= merge->shards && shard <= merge->cells && !merge->holdings[shard].piece;
}

/* As in "shards 2/16, 5/16 to 9/16 are missing". */
static void name_missing(struct merge *merge)
{
    struct buffer list = {0};
    int missing = 0, runs = 0;
    for (int first = 1, last = 1; first <= merge->shards; first = ++last) {
        if (!is_missing(merge, first)) {
            continue;
        }
        while (is_missing(merge, last + 1)) {
            last++;
        }
        missing += last - first + 1;
        if (++runs > MOST_RUNS_LISTED) {
            buffer_add(&list, runs == MOST_RUNS_LISTED + 1 ? " and more" : "");
            continue;
        }
        buffer_printf(&list, "%s%d/%d", runs > 1 ? ", " : "", first, merge->shards);
        if (last > first) {
            buffer_printf(&list, "%s%d/%d", last > first + 1 ? " to " : ", ", last, merge->shards);
        }
    }
    if (missing > 0) {
        buffer_printf(next_fault(merge),
                      missing > 1 ? "shards %s are missing" : "shard %s is missing",
                      buffer_text(&list));
    }
    buffer_free(&list);
}

static void name_unfinished(struct merge *merge)
{
    for (int shard = 1; shard <= merge->shards && shard <= merge->cells; shard++) {
        const struct holding *holding = &merge->holdings[shard];
        int cells = (merge->cells - shard) / merge->shards + 1;
        if (holding->piece && holding->cells < cells) {
            buffer_printf(
                next_fault(merge),
                "shard %d/%d in %s is missing %d of its %d cells: finish it with --resume", shard,
                merge->shards, holding->piece->path, cells - holding->cells, cells);
        }
    }
}

static enum status join(struct merge *merge, struct table *merged, struct error *error)
{
    const struct table *model = &merge->model->table;
    merge->cells = (int)*cells_column(model, CELL_TOTAL);
    merge->shards = merge->model->shard.count;
    merge->holdings = calloc((size_t)merge->shards + 1, sizeof *merge->holdings);
    merge->seen = calloc((size_t)merge->cells, sizeof *merge->seen);
    if (!merge->holdings || !merge->seen) {
        return FAIL_MEMORY(error);
    }
    TRY(table_copy(merged, model, 0, error));
    for (int i = 0; i < merge->piece_count; i++) {
        if (!is_foreign(merge, &merge->pieces[i])) {
            TRY(add_piece(merge, &merge->pieces[i], merged, error));
        }
    }
    name_missing(merge);
    name_unfinished(merge);
    if (merge->faults.length > 0 || merge->faults.failed) {
        return FAIL(error, STATUS_BAD_INPUT, "cannot merge: %s", buffer_text(&merge->faults));
    }
    for (int i = 0; i < 2 && cells_find(model, CELL_SHARD) >= 0; i++) {
        table_remove(merged, cells_find(model, CELL_SHARD)); /* then `shards` stands there */
    }
    return sweep_sort(merged, error);
}

enum status merge_shards(const char *const *paths, int count, struct table *merged,
                         struct error *error)
{
    struct merge merge = {.pieces = calloc((size_t)count, sizeof *merge.pieces)};
    enum status status = merge.pieces ? STATUS_OK : FAIL_MEMORY(error);
    for (; merge.piece_count < count && status == STATUS_OK; merge.piece_count++) {
        status = read_piece(&merge.pieces[merge.piece_count], paths[merge.piece_count], error);
    }
    if (status == STATUS_OK) {
        merge.model = find_model(&merge);
        status = merge.model ? join(&merge, merged, error)
                             : FAIL(error, STATUS_BAD_INPUT, "no file holds a finished cell");
    }
    for (int i = 0; i < merge.piece_count; i++) {
        table_free(&merge.pieces[i].table);
    }
    free(merge.pieces);
    free(merge.holdings);
    free(merge.seen);
    buffer_free(&merge.faults);
    return status;
}
