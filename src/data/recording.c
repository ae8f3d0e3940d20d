#include "data/recording.h"

#include <stdlib.h>

#include "data/recorder.h"
#include "platform/files.h"
#include "text/decode.h"
#include "text/file.h"
#include "text/number.h"
#include "text/words.h"

#define SIZE_LIMIT (256 * MEBIBYTE)

static size_t count_of(const char *text, size_t length, char wanted)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += text[i] == wanted;
    }
    return count;
}

static enum status read_header(struct recording *recording, const char **text, struct error *error)
{
    size_t length = strcspn(*text, "\n");
    size_t columns = count_of(*text, length, ',') + 1;
    if (!text_starts_with(*text, "frame,") || columns > (size_t)MAX_BODIES * 64) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is not a recording as bottleflip wrote it: it does not start with 'frame,'",
                    recording->csv_path);
    }
    recording->names = calloc(columns, sizeof *recording->names);
    if (!recording->names) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < columns; i++) {
        size_t width = strcspn(*text, ",\n");
        snprintf(recording->names[i], COLUMN_NAME_SIZE, "%.*s", (int)width, *text);
        *text += width + ((*text)[width] != '\0');
    }
    recording->column_count = (int)columns;
    return STATUS_OK;
}

/* Returns what follows the row, or NULL if it is not a whole row of numbers. */
static const char *read_row(const char *text, double *row, int columns)
{
    for (int i = 0; i < columns; i++) {
        text = number_scan(text, DECIMAL_POINT, &row[i]);
        if (!text || *text++ != (i + 1 < columns ? ',' : '\n')) {
            return NULL;
        }
    }
    return text;
}

static enum status read_rows(struct recording *recording, const char *text, struct error *error)
{
    size_t length = strlen(text);
    size_t columns = (size_t)recording->column_count;
    size_t cells = count_of(text, length, ',') + count_of(text, length, '\n');
    recording->values = malloc((cells + columns) * sizeof *recording->values);
    if (!recording->values) {
        return FAIL_MEMORY(error);
    }
    /* A last line with no end is one that a power cut has torn. */
    for (double *row = recording->values; strchr(text, '\n') && *text_skip_spaces(text);
         row += columns) {
        text = read_row(text, row, recording->column_count);
        if (!text || (recording->row_count > 0 && row[0] <= *(row - columns))) {
            return FAIL(error, STATUS_BAD_INPUT, "%s:%lld: %s", recording->csv_path,
                        recording->row_count + 2,
                        text ? "the frames do not count up"
                             : "the row does not have a number for each column");
        }
        recording->row_count++;
    }
    return STATUS_OK;
}

static enum status read_table(struct recording *recording, struct error *error)
{
    struct buffer bytes = {0};
    struct buffer text = {0};
    enum status status = file_read(recording->csv_path, SIZE_LIMIT, "a table", &bytes, error);
    if (status != STATUS_OK) {
        return status;
    }
    status = decode_text(buffer_text(&bytes), bytes.length, &text, NULL, error);
    buffer_free(&bytes);
    if (status != STATUS_OK) {
        error_prefix(error, "%s: ", recording->csv_path);
        return status;
    }
    const char *rest = text.bytes;
    status = read_header(recording, &rest, error);
    if (status == STATUS_OK) {
        status = read_rows(recording, rest, error);
    }
    buffer_free(&text);
    return status;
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
        status = scenario_load(&recording->scenario, is_scenario ? path : beside, error);
    }
    if (status != STATUS_OK) {
        recording_free(recording);
    }
    return status;
}

void recording_free(struct recording *recording)
{
    scenario_free(&recording->scenario);
    free(recording->names);
    free(recording->values);
    *recording = (struct recording){0};
}

const double *recording_row(const struct recording *recording, long long frame)
{
    long long low = 0;
    long long high = recording->row_count;
    while (low < high) {
        long long middle = low + (high - low) / 2;
        if (recording->values[middle * recording->column_count] <= (double)frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &recording->values[(low - 1) * recording->column_count] : NULL;
}

int recording_column(const struct recording *recording, const char *name)
{
    for (int i = 0; i < recording->column_count; i++) {
        if (text_same(recording->names[i], name)) {
            return i;
        }
    }
    return -1;
}

bool recording_differs(const struct recording *recording, const struct session *session,
                       struct error *difference)
{
    struct reading reading = session_reading(session);
    const double *row = recording_row(recording, reading.frame);
    if (!row || row[0] != (double)reading.frame || session_now(session).step > 0) {
        return false;
    }
    for (int i = 0; i < recording->column_count; i++) {
        int column = 0;
        struct error ignored;
        if (column_find(reading.world, recording->names[i], &column, &ignored) != STATUS_OK) {
            continue;
        }
        double value = column_read(&reading, column);
        if (value != row[i]) {
            char recorded[NUMBER_SIZE];
            char computed[NUMBER_SIZE];
            error_set(difference, "at frame %lld, %s was recorded as %s and is now %s",
                      reading.frame, recording->names[i], number_format(recorded, row[i]),
                      number_format(computed, value));
            return true;
        }
    }
    return false;
}
