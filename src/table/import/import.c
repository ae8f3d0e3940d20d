/* bytes -> text -> raw -> meanings -> SI. Each stage is a file in import/. */
#include "table/import/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/meaning.h"
#include "text/file.h"
#include "text/words.h"
#include "video/video.h"

static const size_t TABLE_LIMIT = 256 * MEBIBYTE;
static const struct import_options NO_OPTIONS = {0};

static const char TRACKER_ADVICE[] = "this is a project of Tracker's, not a table: open it there, "
                                     "and use File > Export > Data File";

static enum decimal_mark marks_of(const struct import_options *options)
{
    if (!options->decimal) {
        return DECIMAL_EITHER;
    }
    return text_same(options->decimal, "comma") ? DECIMAL_COMMA : DECIMAL_POINT;
}

static bool is_recording(const struct table *table)
{
    return table_find(table, "frame") == 0 &&
           ((table_find(table, "t_s") == 1 &&
             (table_values(table, "energy_j") || table_values(table, "id"))) ||
            table_values(table, "bottle_theta"));
}

/* The output of `track` is ours too, but it is a measurement: options and offsets apply to it. */
static bool is_track(const struct table *table)
{
    bool is = table->column_count == TRACK_COLUMNS;
    for (int i = 0; is && i < TRACK_COLUMNS; i++) {
        is = strcmp(table->columns[i].name, TRACK_COLUMN_NAMES[i]) == 0;
    }
    return is;
}

bool table_is_sweep(const struct table *table)
{
    return table_values(table, "throws") && table_values(table, "upright") &&
           table_values(table, "rate");
}

bool table_is_ours(const struct table *table)
{
    return is_recording(table) || table_values(table, "sweep_id");
}

static bool asks_for_changes(const struct import_options *options)
{
    return options->map_count > 0 || options->track || options->cap || options->base ||
           options->mirror || options->upright != 0 || options->slow > 0 || options->fps > 0;
}

/* Counted throws have no time and no track. A unit from the cells only moves into the heading. */
static enum status name_units(struct raw_table *raw, struct error *error)
{
    for (int i = 0; i < raw->table.column_count; i++) {
        char name[2 * HEADING_SIZE + 4], old[HEADING_SIZE];
        const char *unit = raw->sources[i].unit;
        snprintf(name, sizeof name, "%s (%s)", heading_copy(old, raw->table.columns[i].name), unit);
        TRY(*unit ? table_rename(&raw->table, i, name, error) : STATUS_OK);
    }
    return STATUS_OK;
}

static enum status refuse_repeated_names(const struct table *table, struct error *error)
{
    for (int i = 0; i < table->column_count; i++) {
        if (table_find(table, table->columns[i].name) != i) {
            return FAIL(error, STATUS_BAD_INPUT, "two columns are named '%.60s'; rename one",
                        table->columns[i].name);
        }
    }
    return STATUS_OK;
}

static enum status interpret(struct importer *importer, struct error *error)
{
    const struct table *table = &importer->raw.table;
    if (table_is_counts(table)) {
        TRY(name_units(&importer->raw, error));
        return refuse_repeated_names(table, error);
    }
    if (table_values(table, "sweep_id") && table_find(table, "column_1") == 0) {
        table_remove(&importer->raw.table, 0); /* the numbers of the rows, from pandas or R */
        buffer_add(importer->account, "left out the first column, which has no name\n");
        return STATUS_OK;
    }
    if (table_is_sweep(table) || (table_is_ours(table) && (importer->options->spare_ours ||
                                                           !asks_for_changes(importer->options)))) {
        buffer_add(importer->account, "bottleflip wrote this file, so nothing needs changing\n");
        return STATUS_OK;
    }
    if (is_track(table) && !asks_for_changes(importer->options)) {
        struct unwrapping done = angles_unwrap(table_values(table, "theta_rad"),
                                               table_values(table, "t_s"), table->row_count);
        buffer_printf(importer->account, "bottleflip wrote this file, %s\n",
                      done.jumps > 0 ? "but its angle needed unwrapping"
                                     : "so nothing needs changing");
        return STATUS_OK;
    }
    TRY(meanings_find(importer, error));
    TRY(tracks_resolve(importer, error));
    TRY(units_convert(importer, error));
    return columns_finish(importer, error);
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
    enum status status = raw_table_read(&importer.raw, text, marks_of(importer.options),
                                        importer.notes, importer.account, error);
    if (status == STATUS_OK) {
        status = interpret(&importer, error);
    }
    if (status == STATUS_OK && notes) {
        status = buffer_status(notes, error);
    }
    *table = raw_table_finish(&importer.raw);
    if (status != STATUS_OK) {
        table_free(table);
    }
    free(importer.meanings);
    buffer_free(&unread);
    return status;
}

/* Files that their names give away. A video is often too large to read. */
static enum status refuse_by_name(const char *path, struct error *error)
{
    if (path_is_video(path)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is a video, not a table: 'bottleflip track' makes a table from it", path);
    }
    if (text_ends_with(path, ".ini")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is a scenario, not a table: 'bottleflip run' makes a table from it", path);
    }
    return text_ends_with(path, ".trz")
               ? FAIL(error, STATUS_BAD_INPUT, "%s: %s", path, TRACKER_ADVICE)
               : STATUS_OK;
}

enum status import_file(const char *path, const struct import_options *options, struct table *table,
                        struct buffer *notes, struct error *error)
{
    *table = (struct table){0};
    TRY(refuse_by_name(path, error));
    struct buffer text = {0};
    TRY(file_read_text(path, TABLE_LIMIT, "a table", &text, error));
    enum status status = import_text(text.bytes, options, table, notes, error);
    buffer_free(&text);
    if (status != STATUS_OK) {
        error_prefix(error, "%s: ", path);
    }
    return status;
}
