/* Keeping a sweep's results in its files, and taking them up again.
 *
 * A finished cell goes to the system at once, in one write, so that not even `kill -9` loses it.
 * The files are sorted when they are closed. A pipe cannot be, so there a cell waits for those
 * before it. */
#ifndef STUDY_SWEEP_SWEEP_LOG_H
#define STUDY_SWEEP_SWEEP_LOG_H

#include "study/sweep/sweep_format.h"
#include "table/output.h"

struct sweep_files {
    const char *cells;  /* NULL: stdout */
    const char *throws; /* NULL: not wanted */
    bool resume;        /* otherwise what they hold is replaced */
};

struct sweep_log {
    const struct sweep_plan *plan;
    struct shard shard;
    int id;
    struct table cells; /* every finished one; in order once the log is closed */
    struct tally all;   /* of this run */
    struct row_file cell_file, throw_file;
    bool is_piped;          /* one of them is a stream */
    bool is_sorted;         /* so far */
    int last_cell;          /* that was written */
    unsigned char *stored;  /* for each cell, which of the two files have it */
    struct open_cell *open; /* those that are begun and not written, in order */
};

/* Files of another sweep are refused, and left as they are. Free the log after a failure too. */
enum status sweep_log_open(struct sweep_log *log, const struct sweep_plan *plan, struct shard shard,
                           struct sweep_files files, struct error *error);

/* Whether the cell is this shard's, and a file still lacks it. */
bool sweep_log_wants(const struct sweep_log *log, int cell);

/* Throws may come in any order. A cell is written once it has them all. `best` holds the values
 * that the cell's search chose. */
enum status sweep_log_add(struct sweep_log *log, int cell, const double *best, int attempt,
                          const struct outcome *outcome, struct error *error);

/* Puts the files in order, and closes them. */
enum status sweep_log_close(struct sweep_log *log, struct error *error);
void sweep_log_free(struct sweep_log *log);

#endif
