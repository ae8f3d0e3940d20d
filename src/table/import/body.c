#include "table/import/body.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct body_reader {
    struct raw_table *raw;
    struct body_add_totals *tally;
    struct splitter splitter;
    size_t capacity;     /* rows */
    size_t most_cells;   /* bounds the memory that rows of missing cells can claim */
    size_t heading_line; /* of a row among the numbers that looks like a header, or 0 */
};

struct row {
    size_t line;
    int width; /* up to the last field that is not blank */
    int numbers, texts;
    bool has_gap;
};

static void count_line(struct line_tally *lines, size_t line)
{
    if (lines->count++ == 0) {
        lines->first = line;
    }
}

static enum status make_room(struct body_reader *reader, struct error *error)
{
    struct table *table = &reader->raw->table;
    if (table->row_count < reader->capacity) {
        return STATUS_OK;
    }
    if (table->row_count * (size_t)table->column_count > reader->most_cells) {
        return FAIL(error, STATUS_BAD_INPUT, "the rows are far shorter than the header");
    }
    reader->capacity += reader->capacity / 2 + 4;
    for (int i = 0; i < table->column_count; i++) {
        double *values = realloc(table->columns[i].values, reader->capacity * sizeof *values);
        if (!values) {
            return FAIL_MEMORY(error);
        }
        table->columns[i].values = values;
    }
    return STATUS_OK;
}

static void count_mark(struct body_add_totals *tally, const struct field *field, size_t line)
{
    struct mark_tally *mark = field->mark == '.' ? &tally->points : &tally->commas;
    if (!field->doubtful) {
        mark->certain = true;
    } else if (mark->doubtful_line == 0) {
        mark->doubtful_line = line;
        heading_copy(mark->doubtful_text, field->text);
    }
}

static enum status take_number(struct body_reader *reader, const struct field *field, int column,
                               size_t line, struct error *error)
{
    struct table *table = &reader->raw->table;
    char *unit = reader->raw->sources[column].unit;
    if (*field->unit && !*unit) {
        heading_copy(unit, field->unit);
    } else if (*field->unit && strcmp(unit, field->unit) != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu: '%s' is not in %s, like the rest of its column", line, field->text,
                    unit);
    }
    if (field->mark) {
        count_mark(reader->tally, field, line);
    }
    table->columns[column].values[table->row_count] = field->value;
    reader->tally->columns[column].numbers++;
    return STATUS_OK;
}

static enum status read_row(struct body_reader *reader, struct row *row, struct error *error)
{
    struct table *table = &reader->raw->table;
    struct field field;
    enum status status = STATUS_OK;
    int column = 0;
    for (; status == STATUS_OK && splitter_next_field(&reader->splitter, &field); column++) {
        row->width = field.kind == FIELD_BLANK ? row->width : column + 1;
        row->numbers += field.kind == FIELD_NUMBER;
        row->texts += field.kind == FIELD_TEXT;
        if (column >= table->column_count) {
            continue;
        }
        if (field.kind == FIELD_NUMBER) {
            status = take_number(reader, &field, column, row->line, error);
        } else {
            table->columns[column].values[table->row_count] = NAN;
            row->has_gap |= field.kind != FIELD_TEXT && *table->columns[column].name;
            row->has_gap |= field.kind == FIELD_GAP;
        }
    }
    for (; row->numbers > 0 && column < table->column_count; column++) {
        table->columns[column].values[table->row_count] = NAN;
        row->has_gap |= *table->columns[column].name || reader->tally->columns[column].numbers > 0;
    }
    return status;
}

static void count_texts(struct body_reader *reader, struct splitter row)
{
    size_t line = row.line;
    struct field field;
    for (int i = 0; i < reader->raw->table.column_count && splitter_next_field(&row, &field); i++) {
        struct column_tally *column = &reader->tally->columns[i];
        if (field.kind == FIELD_TEXT && column->texts++ == 0) {
            column->first_text_line = line;
            heading_copy(column->first_text, field.text);
        }
    }
}

static enum status check_row(const struct body_reader *reader, const struct row *row,
                             struct error *error)
{
    int width = reader->raw->table.column_count;
    char separator = reader->splitter.separator[0];
    if (reader->heading_line > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu starts a second table: keep one in each file, or put them side by "
                    "side",
                    reader->heading_line);
    }
    if (row->width > width) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu has %d cells, but the table has %d columns%s", row->line, row->width,
                    width,
                    separator == ',' ? "; if commas mark decimals too, export it again with tabs "
                                       "or semicolons between the cells"
                                     : "");
    }
    if (row->width < width && separator == ' ' && reader->tally->columns[row->width].numbers > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu has only %d of %d cells, and spaces do not show which is missing: "
                    "write NaN in its place",
                    row->line, row->width, width);
    }
    return STATUS_OK;
}

static enum status take_row(struct body_reader *reader, struct error *error)
{
    struct row row = {.line = reader->splitter.line};
    if (splitter_take_comment(&reader->splitter)) {
        count_line(&reader->tally->skipped, row.line);
        return STATUS_OK;
    }
    struct splitter start = reader->splitter;
    enum status status = read_row(reader, &row, error);
    if (status != STATUS_OK || row.width == 0) {
        return status;
    }
    if (row.numbers == 0) {
        count_line(&reader->tally->skipped, row.line);
        if (row.texts > 1 && reader->heading_line == 0) {
            reader->heading_line = row.line;
        }
        return STATUS_OK;
    }
    if (row.texts > 0) {
        count_texts(reader, start);
    }
    if (row.has_gap) {
        count_line(&reader->tally->with_gaps, row.line);
    }
    reader->raw->table.row_count++;
    return check_row(reader, &row, error);
}

enum status body_read(struct raw_table *raw, const struct layout *layout,
                      struct body_add_totals *tally, struct error *error)
{
    tally->columns = calloc((size_t)layout->width, sizeof *tally->columns);
    if (!tally->columns) {
        return FAIL_MEMORY(error);
    }
    struct body_reader reader = {.raw = raw,
                                 .tally = tally,
                                 .splitter = layout->body,
                                 .most_cells = 2 * strlen(layout->body.at) + 1000000};
    enum status status;
    do {
        status = make_room(&reader, error);
        if (status == STATUS_OK) {
            status = take_row(&reader, error);
        }
    } while (status == STATUS_OK && splitter_next_row(&reader.splitter));
    return status;
}
