/* A file that takes cells as they finish, and ends up holding them in order.
 *
 * Each cell goes to the system at once, in one write, so that not even `kill -9` loses it. The file
 * is sorted when it is closed. A pipe cannot be, so there a cell waits for those before it. */
#ifndef STUDY_SWEEP_JOURNAL_H
#define STUDY_SWEEP_JOURNAL_H

#include "table/row_file.h"
#include "table/table.h"

/* All zeros is safe to close. */
struct journal {
    const char *path; /* NULL: stdout */
    struct row_file file;
    bool in_order;
    int last_cell;
    int next_cell, stride;        /* of a pipe */
    struct waiting_cell *waiting; /* in order */
};

/* Opens the file, or makes it, and claims it against other writers. Changes nothing in it yet. The
 * cells will be `first_cell` and every `stride`th after it. */
enum status journal_open(struct journal *journal, const char *path, int first_cell, int stride,
                         struct error *error);

/* Replaces what the file holds by this header and these sorted rows. */
enum status journal_begin(struct journal *journal, const struct table *kept, struct error *error);

/* `rows` are whole lines. After a failure the file still ends with a whole cell. */
enum status journal_add(struct journal *journal, int cell, const struct buffer *rows,
                        struct error *error);

enum status journal_close(struct journal *journal, struct error *error);

#endif
