/* Reading a recording back. */
#include "session/recording.h"

#include <stdlib.h>
#include <string.h>

#include "table/import/raw_table.h"
#include "text/file.h"
#include "text/number.h"

#define SIZE_LIMIT (256 * MEBIBYTE)

/* Undoes a spreadsheet's "Omega Rad S", and moves the frames to the front. */
static enum status check_rows(struct table *table, struct error *error)
{
    for (int i = 0; i < table->column_count; i++) {
        for (char *c = text_lower(table->columns[i].name); (c = strpbrk(c, " -"));) {
            *c = '_';
        }
    }
    int frame;
    if (table_choose(table, "frame", &frame, error) != STATUS_OK) {
        return FAIL(error, STATUS_BAD_INPUT, "this is not a recording: no column is named 'frame'");
    }
    table_move(table, frame, 0);
    for (int i = 0; i < table->column_count; i++) {
        for (size_t row = 0; row < table->row_count; row++) {
            double value = table_at(table, row, i);
            if (isnan(value)) {
                return FAIL(error, STATUS_BAD_INPUT, "row %zu has no number for %s", row + 1,
                            table->columns[i].name);
            }
            if (i == 0 &&
                !(value >= (row > 0 ? table_at(table, row - 1, 0) + 1 : 0) && value < 1e15)) {
                return FAIL(error, STATUS_BAD_INPUT, "the frames do not count up at row %zu",
                            row + 1);
            }
        }
    }
    return STATUS_OK;
}

static enum status read_rows(struct table *table, const char *text, struct error *error)
{
    table_free(table);
    const char *end = strchr(text, '\n');
    if (text_starts_with(text, "frame,") && (!end || *text_skip_spaces(end) == '\0')) {
        return STATUS_OK; /* it was stopped before its first row */
    }
    struct raw_table raw;
    struct buffer notes = {0};
    enum status status = raw_table_read(&raw, text, DECIMAL_EITHER, &notes, &notes, error);
    *table = raw.table;
    free(raw.sources);
    buffer_free(&notes);
    if (status == STATUS_OK && raw.lost.message[0]) {
        return FAIL(error, STATUS_BAD_INPUT, "%s; write numbers plainly, as in -0.08",
                    raw.lost.message);
    }
    return status == STATUS_OK ? check_rows(table, error) : status;
}

static enum status read_table(struct recording *recording, struct error *error)
{
    struct buffer text = {0};
    TRY(file_read_text(recording->csv_path, SIZE_LIMIT, "a table", &text, error));
    enum status status = read_rows(&recording->table, text.bytes, error);
    char *last_end = strrchr(text.bytes, '\n');
    if (status == STATUS_BAD_INPUT && last_end && last_end[1] != '\0') {
        *last_end = '\0'; /* a power cut may have torn the last line */
        status = read_rows(&recording->table, text.bytes, error);
    }
    buffer_free(&text);
    return EXPLAINED(status, error, "%s: ", recording->csv_path);
}

enum status recording_open(struct recording *recording, const char *path, struct error *error)
{
    *recording = (struct recording){0};
    char beside[PATH_SIZE];
    bool is_scenario = text_ends_with(path, ".ini");
    bool fits = is_scenario ? path_with_extension(recording->csv_path, path, ".csv")
                            : recorder_scenario_path(path, beside);
    if (!fits) {
        return FAIL(error, STATUS_BAD_INPUT, "the name '%.60s...' is too long", path);
    }
    if (!is_scenario) {
        snprintf(recording->csv_path, sizeof recording->csv_path, "%s", path);
    }
    bool has_table = !is_scenario || file_exists(recording->csv_path);
    enum status status = has_table ? read_table(recording, error) : STATUS_OK;
    if (status == STATUS_OK && !is_scenario && !file_exists(beside)) {
        status =
            FAIL(error, STATUS_BAD_INPUT,
                 "%s cannot be replayed without its scenario, %s; 'bottleflip plot' can draw it",
                 path, beside);
    }
    if (status == STATUS_OK) {
        status = scenario_open(&recording->scenario, is_scenario ? path : beside, error);
    }
    if (status != STATUS_OK) {
        recording_free(recording);
    }
    return status;
}

void recording_free(struct recording *recording)
{
    scenario_free(&recording->scenario);
    table_free(&recording->table);
    *recording = (struct recording){0};
}

size_t recording_row(const struct recording *recording, long long frame)
{
    size_t low = 0;
    size_t high = recording->table.row_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (table_at(&recording->table, middle, 0) <= (double)frame) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

bool recording_differs(const struct recording *recording, const struct session *session,
                       struct error *difference)
{
    const struct table *table = &recording->table;
    struct reading reading = session_reading(session);
    size_t row = recording_row(recording, reading.frame);
    if (table->row_count == 0 || table_at(table, row, 0) != (double)reading.frame ||
        session_now(session).step > 0) {
        return false;
    }
    for (int i = 0; i < table->column_count; i++) {
        int column = 0;
        struct error ignored;
        if (column_find(reading.world, table->columns[i].name, &column, &ignored) != STATUS_OK) {
            continue;
        }
        double value = column_read(&reading, column);
        if (value != table_at(table, row, i)) {
            char recorded[NUMBER_SIZE];
            char computed[NUMBER_SIZE];
            error_set(difference, "at frame %lld, %s was recorded as %s and is now %s",
                      reading.frame, table->columns[i].name,
                      number_format(recorded, table_at(table, row, i)),
                      number_format(computed, value));
            return true;
        }
    }
    return false;
}
