#include "study/sweep/journal.h"

#include <stdlib.h>
#include <string.h>

#include "study/sweep/sweep_format.h"

struct waiting_cell {
    struct waiting_cell *next;
    int cell;
    char rows[];
};

enum status journal_open(struct journal *journal, const char *path, int first_cell, int stride,
                         struct error *error)
{
    *journal = (struct journal){
        .path = path, .in_order = true, .last_cell = -1, .next_cell = first_cell, .stride = stride};
    return row_file_extend(&journal->file, path, error);
}

/* The file passes from one writer to the other, and is whole at every instant. */
static enum status replace_with(struct row_file *file, const struct table *rows,
                                struct error *error)
{
    TRY(row_file_close(file, STATUS_OK, error));
    return table_save(rows, file->path, true, error);
}

enum status journal_begin(struct journal *journal, const struct table *kept, struct error *error)
{
    struct row_file *file = &journal->file;
    if (kept->row_count > 0) {
        journal->last_cell = (int)table_values(kept, "cell")[kept->row_count - 1];
        TRY(replace_with(file, kept, error));
        return row_file_extend(file, journal->path, error);
    }
    TRY(row_file_cut(file, 0, error));
    table_write_header(kept, &file->rows);
    return row_file_send(file, error);
}

static enum status append(struct journal *journal, const char *rows, struct error *error)
{
    buffer_add(&journal->file.rows, rows);
    return row_file_send(&journal->file, error);
}

/* Writes the cells whose turn has come; with `all`, the others too. */
static enum status release(struct journal *journal, bool all, struct error *error)
{
    enum status status = STATUS_OK;
    while (journal->waiting && (all || journal->waiting->cell == journal->next_cell)) {
        struct waiting_cell *first = journal->waiting;
        if (status == STATUS_OK) {
            status = append(journal, first->rows, error);
        }
        journal->next_cell += journal->stride;
        journal->waiting = first->next;
        free(first);
    }
    return status;
}

enum status journal_add(struct journal *journal, int cell, const struct buffer *rows,
                        struct error *error)
{
    TRY(buffer_status(rows, error));
    if (journal->file.is_regular) {
        journal->in_order &= cell > journal->last_cell;
        journal->last_cell = cell;
        return append(journal, buffer_text(rows), error);
    }

    struct waiting_cell *added = malloc(sizeof *added + rows->length + 1);
    if (!added) {
        return FAIL_MEMORY(error);
    }
    struct waiting_cell **link = &journal->waiting;
    while (*link && (*link)->cell < cell) {
        link = &(*link)->next;
    }
    added->next = *link;
    added->cell = cell;
    memcpy(added->rows, buffer_text(rows), rows->length + 1);
    *link = added;
    return release(journal, false, error);
}

enum status journal_close(struct journal *journal, struct error *error)
{
    enum status status = release(journal, true, error);
    if (journal->file.stream && !journal->in_order) {
        struct table rows = {0};
        status = sweep_read(&rows, journal->path, error);
        if (status == STATUS_OK) {
            status = sweep_sort(&rows, error);
        }
        if (status == STATUS_OK) {
            status = replace_with(&journal->file, &rows, error);
        }
        table_free(&rows);
    }
    return row_file_close(&journal->file, status, error);
}
