/* bytes -> text -> raw -> meanings -> SI. Each stage is a file in this folder. */
#include "table/import/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/meaning.h"
#include "text/file.h"
#include "text/units.h"
#include "text/words.h"
#include "video/video.h"

static const size_t TABLE_LIMIT = 256 * MEBIBYTE;
static const struct import_options NO_OPTIONS = {0};

static const char TRACKER_ADVICE[] = "this is a project of Tracker's, not a table: open it there, "
                                     "and use File > Export > Data File";

/* Our own tables have no units but SI, and counted throws have theirs in the heading. A
 * spreadsheet may have put one in the cells, as in "33%". */
static enum status take_units(struct raw_table *raw, bool is_counts, struct error *error)
{
    struct table *table = &raw->table;
    for (int i = 0; i < table->column_count; i++) {
        char name[2 * HEADING_SIZE + 4], old[HEADING_SIZE];
        const char *symbol = raw->sources[i].unit;
        struct unit unit;
        if (*symbol && is_counts) {
            snprintf(name, sizeof name, "%s (%s)", heading_copy(old, table->columns[i].name),
                     symbol);
            TRY(table_rename(table, i, name, error));
        } else if (*symbol && unit_parse(symbol, &unit)) {
            for (size_t row = 0; row < table->row_count; row++) {
                table->columns[i].values[row] = unit_to_si(&unit, table_at(table, row, i));
            }
        }
    }
    return STATUS_OK;
}

/* A name that comes again gets a number. */
static enum status make_names_unique(struct table *table, struct error *error)
{
    for (int i = 0; i < table->column_count; i++) {
        char name[2 * CSV_FIELD_SIZE];
        for (int number = 2; table_find(table, table->columns[i].name) < i; number++) {
            snprintf(name, sizeof name, "%.400s_%d", table->columns[i].name, number);
            TRY(table_find(table, name) < 0 ? table_rename(table, i, name, error) : STATUS_OK);
        }
    }
    return STATUS_OK;
}

static enum status interpret(struct importer *importer, struct error *error)
{
    struct table *table = &importer->raw.table;
    const struct import_options *asked = importer->options;
    bool changes = asked->map_count > 0 || asked->track || asked->cap || asked->base ||
                   asked->mirror || asked->upright != 0 || asked->slow > 0 || asked->fps > 0;
    table_restore_names(table);
    if (table_is_counts(table)) {
        return take_units(&importer->raw, true, error);
    }
    if (table_is_sweep(table) || table_values(table, "sweep_id") ||
        (table_is_ours(table) && (asked->spare_ours || !changes))) {
        buffer_add(importer->account, "bottleflip wrote this file, so nothing needs changing\n");
        TRY(take_units(&importer->raw, false, error));
        if (table_find(table, "column_1") == 0) {
            table_remove(table, 0); /* the numbers of the rows, from pandas or R */
        }
        return STATUS_OK;
    }
    TRY(meanings_find(importer, error));
    return columns_convert(importer, error);
}

enum status import_text(const char *text, const struct import_options *options, struct table *table,
                        struct buffer *notes, struct error *error)
{
    *table = (struct table){0};
    if (text_starts_with(text_skip_spaces(text), "<?xml")) {
        return FAIL(error, STATUS_BAD_INPUT, "%s",
                    strstr(text, "TrackerPanel") ? TRACKER_ADVICE
                                                 : "this is XML: export the table as CSV or text");
    }
    struct buffer unread = {0};
    struct importer importer = {.options = options ? options : &NO_OPTIONS,
                                .notes = notes ? notes : &unread};
    importer.account = importer.options->brief ? &unread : importer.notes;
    enum decimal_mark marks =
        importer.options->decimal ? importer.options->decimal : DECIMAL_EITHER;
    enum status status =
        raw_table_read(&importer.raw, text, marks, importer.notes, importer.account, error);
    status = status == STATUS_OK ? interpret(&importer, error) : status;
    if (status == STATUS_OK && !table_is_ours(&importer.raw.table)) {
        status = make_names_unique(&importer.raw.table, error);
    }
    status = status == STATUS_OK ? buffer_status(importer.notes, error) : status;
    *table = importer.raw.table;
    free(importer.raw.sources);
    if (status != STATUS_OK) {
        table_free(table);
    }
    free(importer.meanings);
    buffer_free(&unread);
    return status;
}

enum status import_file(const char *path, const struct import_options *options, struct table *table,
                        struct buffer *notes, struct error *error)
{
    *table = (struct table){0};
    if (path_is_video(path) || text_ends_with(path, ".ini")) { /* a video is too large to read */
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is a %s, not a table: 'bottleflip %s' makes a table from it", path,
                    path_is_video(path) ? "video" : "scenario",
                    path_is_video(path) ? "track" : "run");
    }
    if (text_ends_with(path, ".trz")) {
        return FAIL(error, STATUS_BAD_INPUT, "%s: %s", path, TRACKER_ADVICE);
    }
    struct buffer text = {0};
    TRY(file_read_text(path, TABLE_LIMIT, "a table", &text, error));
    enum status status = import_text(text.bytes, options, table, notes, error);
    buffer_free(&text);
    return EXPLAINED(status, error, "%s: ", path);
}
