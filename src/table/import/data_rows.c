#include "table/import/data_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

struct row_reader {
    struct raw_table *raw;
    struct findings *findings;
    struct splitter splitter;
    size_t most_cells;   /* bounds the memory that rows of missing cells can claim */
    size_t heading_line; /* of a row among the numbers that looks like a header, or 0 */
    bool starts_with_time;
    bool after_break;         /* a line with no numbers has come since the last row */
    char label[HEADING_SIZE]; /* what that line said */
};

struct data_row {
    size_t line;
    int width; /* up to the last field that is not blank */
    int numbers, texts;
    bool has_gap;
};

static void count_line(struct line_count *lines, size_t line)
{
    if (lines->count++ == 0) {
        lines->first = line;
    }
}

static enum status make_room(struct row_reader *reader, struct error *error)
{
    struct table *table = &reader->raw->table;
    if (table->row_count == table->capacity &&
        table->row_count * (size_t)table->column_count > reader->most_cells) {
        return FAIL(error, STATUS_BAD_INPUT, "the rows are far shorter than the header");
    }
    return table_reserve_row(table, error);
}

static void count_mark(struct findings *findings, const struct csv_field *field, size_t line)
{
    struct mark_evidence *mark = field->mark == '.' ? &findings->points : &findings->commas;
    if (!field->doubtful) {
        mark->certain = true;
    } else if (mark->doubtful_line == 0) {
        mark->doubtful_line = line;
        heading_copy(mark->doubtful_text, field->text);
    }
}

static enum status take_number(struct row_reader *reader, const struct csv_field *field, int column,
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
        count_mark(reader->findings, field, line);
    }
    table->columns[column].values[table->row_count] = field->value;
    reader->findings->columns[column].numbers++;
    return STATUS_OK;
}

static enum status read_row(struct row_reader *reader, struct data_row *row, struct error *error)
{
    struct table *table = &reader->raw->table;
    struct csv_field field;
    int column = 0;
    for (; splitter_next_field(&reader->splitter, &field); column++) {
        row->width = field.kind == CSV_BLANK ? row->width : column + 1;
        row->numbers += field.kind == CSV_NUMBER;
        row->texts += field.kind == CSV_TEXT;
        if (column >= table->column_count) {
            continue;
        }
        if (field.kind == CSV_NUMBER) {
            TRY(take_number(reader, &field, column, row->line, error));
        } else {
            table->columns[column].values[table->row_count] = NAN;
            row->has_gap |= field.kind != CSV_TEXT && *table->columns[column].name;
            row->has_gap |= field.kind == CSV_GAP;
        }
    }
    for (; row->numbers > 0 && column < table->column_count; column++) {
        table->columns[column].values[table->row_count] = NAN;
        row->has_gap |=
            *table->columns[column].name || reader->findings->columns[column].numbers > 0;
    }
    return STATUS_OK;
}

static void take_texts(struct row_reader *reader, struct splitter row)
{
    size_t line = row.line;
    struct csv_field field;
    for (int i = 0; i < reader->raw->table.column_count && splitter_next_field(&row, &field); i++) {
        struct column_findings *column = &reader->findings->columns[i];
        if (field.kind != CSV_TEXT) {
            continue;
        }
        double seconds = clock_read(&column->clock, field.text);
        reader->raw->table.columns[i].values[reader->raw->table.row_count] = seconds;
        /* Among clock times, the text to show is the first that is not one. */
        if (column->texts++ == 0 || (isnan(seconds) && column->texts == column->clock.count + 1)) {
            column->first_text_line = line;
            heading_copy(column->first_text, field.text);
        }
        column->other_texts += !text_starts_with(field.text, column->first_text);
    }
}

static enum status check_row(const struct row_reader *reader, const struct data_row *row,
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
    if (row->width < width && separator == ' ' &&
        reader->findings->columns[row->width].numbers > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu has only %d of %d cells, and spaces do not show which is missing: "
                    "write NaN in its place",
                    row->line, row->width, width);
    }
    return STATUS_OK;
}

/* A line with no numbers may part two tracks, and name the second. */
static void take_break(struct row_reader *reader, const char *line)
{
    char text[HEADING_SIZE];
    size_t length = strcspn(line, "\n");
    length = length < HEADING_SIZE ? length : 0; /* too long for a name */
    memcpy(text, line, length);
    text[length] = '\0';
    const char *label = phrase_tidy(text);
    if (*label) {
        heading_copy(reader->label, label);
    }
    reader->after_break = true;
}

static enum status find_track_start(struct row_reader *reader, struct error *error)
{
    const struct table *table = &reader->raw->table;
    size_t row = table->row_count;
    bool starts = row == 0 || (reader->after_break && reader->starts_with_time &&
                               table_at(table, row, 0) < table_at(table, row - 1, 0));
    TRY(starts ? stack_add(&reader->findings->stack, row, reader->label, error) : STATUS_OK);
    if (starts && row > 0 && *reader->label) {
        reader->findings->skipped.count--; /* that line was of use after all */
    }
    reader->after_break = false;
    reader->label[0] = '\0';
    return STATUS_OK;
}

static enum status take_row(struct row_reader *reader, struct error *error)
{
    struct data_row row = {.line = reader->splitter.line};
    if (splitter_take_comment(&reader->splitter)) {
        count_line(&reader->findings->skipped, row.line);
        take_break(reader, reader->splitter.at);
        return STATUS_OK;
    }
    struct splitter start = reader->splitter;
    TRY(read_row(reader, &row, error));
    if (row.width == 0) {
        take_break(reader, "");
        return STATUS_OK;
    }
    if (row.numbers == 0) {
        count_line(&reader->findings->skipped, row.line);
        take_break(reader, start.at);
        if (row.texts > 1 && reader->heading_line == 0) {
            reader->heading_line = row.line;
        }
        return STATUS_OK;
    }
    if (row.texts > 0) {
        take_texts(reader, start);
    }
    if (row.has_gap) {
        count_line(&reader->findings->with_gaps, row.line);
    }
    TRY(find_track_start(reader, error));
    reader->raw->table.row_count++;
    return check_row(reader, &row, error);
}

enum status data_rows_read(struct raw_table *raw, const struct csv_structure *structure,
                           struct findings *findings, struct error *error)
{
    findings->columns = calloc((size_t)structure->width, sizeof *findings->columns);
    if (!findings->columns) {
        return FAIL_MEMORY(error);
    }
    struct row_reader reader = {.raw = raw,
                                .findings = findings,
                                .splitter = structure->data,
                                .most_cells = 2 * strlen(structure->data.at) + 1000000};
    reader.starts_with_time = heading_parse(raw->table.columns[0].name).quantity <= QUANTITY_TIME;
    take_break(&reader, structure->label.in_row ? structure->label.at : "");
    do {
        TRY(make_room(&reader, error));
        TRY(take_row(&reader, error));
    } while (splitter_next_row(&reader.splitter));
    return STATUS_OK;
}
