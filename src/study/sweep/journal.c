#include "study/sweep/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files.h"
#include "table/output.h"

struct waiting_cell {
    struct waiting_cell *next;
    int cell;
    char rows[];
};

static enum status cannot_write(const struct journal *journal, struct error *error)
{
    return FAIL(error, STATUS_FAILED, "cannot write %s: %s",
                journal->path ? journal->path : "the output", strerror(errno));
}

static enum status open_and_claim(struct journal *journal, struct error *error)
{
    journal->file = file_open(journal->path, "ab");
    if (!journal->file) {
        return cannot_write(journal, error);
    }
    setvbuf(journal->file, NULL, _IONBF, 0);
    journal->is_stream = !file_is_regular(journal->path);
    if (!journal->is_stream && !file_claim(journal->file)) {
        return FAIL(error, STATUS_FAILED, "another sweep is writing %s", journal->path);
    }
    return STATUS_OK;
}

enum status journal_open(struct journal *journal, const char *path, int first_cell, int stride,
                         struct error *error)
{
    *journal = (struct journal){.in_order = true, .next_cell = first_cell, .stride = stride};
    if (!path || strcmp(path, "-") == 0) {
        journal->file = stdout;
        journal->is_stream = true;
        return STATUS_OK;
    }
    journal->path = path;
    return open_and_claim(journal, error);
}

static enum status append(struct journal *journal, const char *text, struct error *error)
{
    long long size = 0;
    if (!journal->is_stream && fseek(journal->file, 0, SEEK_END) == 0) {
        size = file_position(journal->file);
    }
    if (journal->reader_left || (fputs(text, journal->file) >= 0 && fflush(journal->file) == 0)) {
        return STATUS_OK;
    }
    if (errno == EPIPE) {
        journal->reader_left = true;
        return STATUS_OK;
    }
    enum status status = cannot_write(journal, error);
    if (!journal->is_stream) {
        file_truncate(journal->file, size);
    }
    return status;
}

/* Writes beside the file, then renames, so that there is a whole file at every instant. Closes the
 * journal's own, which Windows would not let us replace. */
static enum status replace_with(struct journal *journal, const struct sheet *sheet,
                                struct error *error)
{
    char *path = file_real_path(journal->path);
    char spare[PATH_SIZE + 16];
    snprintf(spare, sizeof spare, "%s.sorting", path ? path : "");
    FILE *file = NULL;
    enum status status =
        path ? output_open(spare, true, &file, error) : cannot_write(journal, error);
    if (status == STATUS_OK) {
        status = sheet_write(sheet, file, error);
        enum status closing = output_close(file, spare, error);
        status = status == STATUS_OK ? closing : status;
        fclose(journal->file);
        journal->file = NULL;
        if (status == STATUS_OK && !file_replace(spare, path)) {
            status = cannot_write(journal, error);
        }
        if (status != STATUS_OK) {
            file_remove(spare);
        }
    }
    free(path);
    return status;
}

enum status journal_begin(struct journal *journal, const struct sheet *kept, struct error *error)
{
    journal->last_cell = -1;
    if (kept->rows > 0) {
        journal->last_cell = (int)sheet_row(kept, kept->rows - 1)[sheet_find(kept, "cell")];
        enum status status = replace_with(journal, kept, error);
        return status == STATUS_OK ? open_and_claim(journal, error) : status;
    }
    if (!journal->is_stream && !file_truncate(journal->file, 0)) {
        return cannot_write(journal, error);
    }
    struct buffer line = {0};
    buffer_printf(&line, "%s\n", buffer_text(&kept->header));
    enum status status = buffer_status(&line, error);
    if (status == STATUS_OK) {
        status = append(journal, line.bytes, error);
    }
    buffer_free(&line);
    return status;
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
    if (buffer_status(rows, error) != STATUS_OK) {
        return STATUS_FAILED;
    }
    if (!journal->is_stream) {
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

static enum status sort_file(struct journal *journal, struct error *error)
{
    struct sheet sheet = {0};
    enum status status = sheet_read(&sheet, journal->path, error);
    if (status == STATUS_OK) {
        status = sheet_sort(&sheet, error);
    }
    if (status == STATUS_OK) {
        status = replace_with(journal, &sheet, error);
    }
    sheet_free(&sheet);
    return status;
}

enum status journal_close(struct journal *journal, struct error *error)
{
    enum status status = release(journal, true, error);
    if (journal->file && !journal->in_order) {
        status = sort_file(journal, error);
    }
    if (journal->file && journal->path && fclose(journal->file) != 0 && status == STATUS_OK) {
        status = cannot_write(journal, error);
    }
    journal->file = NULL;
    return status;
}
