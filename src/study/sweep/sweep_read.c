/* Reading a sweep's file. Unlike a measurement it must be whole, so nothing here is guessed. */
#include <string.h>

#include "study/sweep/sweep_format.h"
#include "table/splitter.h"
#include "text/decode.h"
#include "text/file.h"
#include "text/words.h"

enum {
    MAX_WIDTH = 64,
};

struct sweep_line {
    struct csv_field fields[MAX_WIDTH];
    int width; /* up to the last field that is not blank */
};

static void split(struct splitter *splitter, struct sweep_line *line)
{
    line->width = 0;
    for (int i = 0; i < MAX_WIDTH && splitter_next_field(splitter, &line->fields[i]); i++) {
        struct csv_field *field = &line->fields[i];
        field->text = text_trim(text_unquote(text_trim(field->store))); /* curly quotes too */
        line->width = *field->text ? i + 1 : line->width;
    }
}

static enum status read_names(struct table *table, const struct sweep_line *line,
                              struct error *error)
{
    for (int i = 0; i < line->width; i++) {
        if (!table_add(table, line->fields[i].text)) {
            return FAIL_MEMORY(error);
        }
        /* Our own names are in lower case. A parameter's has a dot, and may hold a user's name. */
        if (!strchr(line->fields[i].text, '.')) {
            text_lower(table->columns[i].name);
        }
    }
    return STATUS_OK;
}

static enum status read_row(struct table *table, const struct sweep_line *line, struct error *error)
{
    if (line->width != table->column_count) {
        return FAIL(error, STATUS_BAD_INPUT, "%d values under %d names", line->width,
                    table->column_count);
    }
    double row[MAX_WIDTH];
    for (int i = 0; i < line->width; i++) {
        if (!number_parse(line->fields[i].text, &row[i])) {
            return FAIL(error, STATUS_BAD_INPUT, "'%.40s' in the column '%s' is not a number",
                        line->fields[i].text, table->columns[i].name);
        }
    }
    return table_add_row(table, row, error);
}

/* A last row without its line end is torn if it lacks a field, or may lack part of its last one.
 * That one is `clean`, or else the same in every row. */
static bool is_torn(const struct table *table, const struct sweep_line *line)
{
    double last = 0, upright = 0;
    if (line->width != table->column_count) {
        return line->width < table->column_count;
    }
    if (!number_parse(line->fields[line->width - 1].text, &last)) {
        return true;
    }
    if (cells_find(table, CELL_CLEAN) != line->width - 1) {
        return table->row_count > 0 && last != table_at(table, 0, line->width - 1);
    }
    int at = cells_find(table, CELL_UPRIGHT); /* another digit would have to stay within this */
    return at >= 0 && number_parse(line->fields[at].text, &upright) && last > 0 &&
           10 * last <= upright;
}

/* After a power cut a file may end in zeros, where its last rows never reached the disk. */
static size_t length_before_zeros(const struct buffer *bytes)
{
    const char *text = buffer_text(bytes);
    size_t length = bytes->length;
    while (length > 0 && text[length - 1] == '\0') {
        length--;
    }
    if (length == bytes->length || length > strlen(text)) {
        return bytes->length; /* UTF-16 has zeros throughout */
    }
    const char *line_end = strrchr(text, '\n');
    return line_end ? (size_t)(line_end + 1 - text) : 0;
}

static enum status read_text(const char *path, struct buffer *text, struct error *error)
{
    struct buffer bytes = {0};
    TRY(file_read(path, 2047 * MEBIBYTE, "a sweep", &bytes, error));
    buffer_truncate(&bytes, length_before_zeros(&bytes));
    enum status status = decode_text(buffer_text(&bytes), bytes.length, text, NULL, error);
    buffer_free(&bytes);
    if (status != STATUS_OK) {
        error_prefix(error, "%s: ", path);
    }
    return status;
}

enum status sweep_read(struct table *table, const char *path, struct error *error)
{
    struct buffer text = {0};
    enum status status = read_text(path, &text, error);
    const char *first_separator = strpbrk(buffer_text(&text), ",;\t");
    const char separator[2] = {*(first_separator ? first_separator : ",")};
    struct splitter splitter = {buffer_text(&text), separator, .marks = DECIMAL_EITHER};
    while (status == STATUS_OK && splitter_next_row(&splitter)) {
        struct sweep_line line;
        split(&splitter, &line);
        if (line.width == 0 || *line.fields[0].text == '#' ||
            text_starts_with(line.fields[0].text, "sep=")) {
            continue;
        }
        if (table->column_count == 0) {
            status = read_names(table, &line, error);
            if (status == STATUS_OK && !cells_column(table, CELL_SWEEP_ID)) {
                status = FAIL(error, STATUS_BAD_INPUT,
                              "%s is not a sweep: line %zu names no column sweep_id", path,
                              splitter.line);
            }
        } else if (*splitter.at != '\0' || !is_torn(table, &line)) {
            status = read_row(table, &line, error);
            if (status != STATUS_OK) {
                error_prefix(error, "%s:%zu: ", path, splitter.line);
            }
        }
    }
    buffer_free(&text);
    return status;
}
