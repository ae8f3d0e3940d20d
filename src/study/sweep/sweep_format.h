/* The columns of a sweep's two files. Each row names its sweep and its cell, so that a file needs
 * no companion to be resumed or merged. Users keep these files: columns may be added, never
 * changed. */
#ifndef STUDY_SWEEP_SWEEP_FORMAT_H
#define STUDY_SWEEP_SWEEP_FORMAT_H

#include "study/sweep/trial.h"
#include "table/table.h"

enum {
    SWEEP_FORMAT = 3,
};

/* One row a cell: the varied parameters, then these. */
enum cell_column {
    CELL_THROWS,
    CELL_UPRIGHT,
    CELL_UNSTABLE,
    CELL_RATE,
    CELL_RATE_LOW,
    CELL_RATE_HIGH,
    CELL_TOUCHDOWN_ANGLE,
    CELL_SPIN_RATIO,
    CELL_NUMBER, /* from 1 */
    CELL_TOTAL,
    CELL_SWEEP_ID,
    CELL_FORMAT,
    CELL_SHARD, /* only a shard has these two */
    CELL_SHARDS,
    CELL_BEST, /* one for each --best, and named for its parameter */
    CELL_CLEAN,
    CELL_COLUMNS,
};

struct sweep_row {
    const char *names[MAX_SETTINGS + CELL_COLUMNS];
    double values[MAX_SETTINGS + CELL_COLUMNS];
    int count;
};

/* Shard `number` of `count` has cell `number` and every `count`th after it. So each gets its share
 * of the slow cells. */
struct shard {
    int number, count;
};

/* `cell` counts from 0 here, and in all the code; files and messages count from 1. */
static inline int shard_of_cell(int cell, int shards)
{
    return cell % shards + 1;
}

/* `best` holds the values that the search chose. */
struct sweep_row format_cell(const struct sweep_plan *plan, int id, struct shard shard, int cell,
                             const double *best, const struct tally *tally);
struct sweep_row format_throw(const struct throw_settings *settings, int id, int cell, int attempt,
                              const struct outcome *outcome);

/* Reads either file into an empty table, also from a copy that an editor or a spreadsheet has
 * saved. A torn last row is left out, and an empty file has no columns. Free the table after a
 * failure too. */
enum status sweep_read(struct table *table, const char *path, struct error *error);

/* By the column `cell`. */
enum status sweep_sort(struct table *table, struct error *error);

/* Refuses a table whose columns are not a sweep's, or whose rows are of a later format, make no
 * sense, or belong to several sweeps. */
enum status format_check_cells(const struct table *cells, const char *path, struct error *error);

/* Undoes a move of its columns, but not among the varied parameters. */
void cells_restore_order(struct table *cells);

int cells_axis_count(const struct table *cells);

/* Its index (the first, for CELL_BEST) or its values; -1 or NULL if the table lacks it. */
int cells_find(const struct table *cells, enum cell_column column);
const double *cells_column(const struct table *cells, enum cell_column column);

/* That of the first row. */
struct shard cells_shard(const struct table *cells);

/* In merge.c. Fills the empty table `merged` with what the sweep would have written without
 * --shard. The files may come in any order. The message names every shard that is missing,
 * unfinished, repeated or foreign. Free the table after a failure too. */
enum status merge_shards(const char *const *paths, int count, struct table *merged,
                         struct error *error);

#endif
