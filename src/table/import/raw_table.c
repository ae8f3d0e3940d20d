/* Reads the rows under a table's headings in one pass, counts all that is odd, and then judges it.
 */
#include "table/import/raw_table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

enum {
    MAX_STACKED_TRACKS = 16,
};

/* Tracks that a file puts one under another, as Kinovea does. The first column is the time. */
struct stack {
    int count;
    size_t first_rows[MAX_STACKED_TRACKS];
    char names[MAX_STACKED_TRACKS][HEADING_SIZE];
};

struct line_count {
    size_t count, first;
};

struct column_findings {
    size_t numbers, texts;
    size_t other_texts; /* that differ from the first */
    size_t first_text_line;
    char first_text[HEADING_SIZE];
    struct clock_column clock; /* the texts that are clock times */
};

/* The evidence that a point, or a comma, is the decimal mark. */
struct mark_evidence {
    bool certain;         /* as in "0,25" */
    size_t doubtful_line; /* the first like "1,250", or 0 */
    char doubtful_text[HEADING_SIZE];
};

struct findings {
    struct column_findings *columns; /* from malloc; free it after a failure too */
    struct mark_evidence points, commas;
    struct line_count skipped, with_gaps;
    struct stack stack;
};

static enum status stack_add(struct stack *stack, size_t first_row, const char *name,
                             struct error *error)
{
    if (stack->count == MAX_STACKED_TRACKS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the time starts again for more than %d tracks: export fewer",
                    MAX_STACKED_TRACKS);
    }
    stack->first_rows[stack->count] = first_row;
    heading_copy(stack->names[stack->count++], name);
    return STATUS_OK;
}

static enum status add_columns(const struct stack *stack, const struct raw_table *raw,
                               struct raw_table *wide, struct error *error)
{
    int width = raw->table.column_count - 1;
    wide->sources = calloc((size_t)stack->count * (size_t)width + 1, sizeof *wide->sources);
    for (int i = 0; i <= stack->count * width; i++) {
        int track = i > 0 ? (i - 1) / width : 0;
        int column = i - track * width;
        if (!wide->sources || !table_add(&wide->table, raw->table.columns[column].name)) {
            return FAIL_MEMORY(error);
        }
        wide->sources[i] = raw->sources[column];
        wide->sources[i].number += track * (raw->sources[width].number - 1);
        heading_copy(wide->sources[i].group, i > 0 ? stack->names[track] : "");
    }
    return STATUS_OK;
}

/* As in a merge sort, each row takes the earliest time that is left, from every track that has it.
 */
static enum status merge_rows(const struct stack *stack, const struct table *tall,
                              struct table *wide, struct error *error)
{
    int width = tall->column_count - 1;
    size_t next[MAX_STACKED_TRACKS], ends[MAX_STACKED_TRACKS];
    for (int i = 0; i < stack->count; i++) {
        next[i] = stack->first_rows[i];
        ends[i] = i + 1 < stack->count ? stack->first_rows[i + 1] : tall->row_count;
    }
    for (size_t left = tall->row_count; left > 0; wide->row_count++) {
        double time = NAN;
        for (int i = 0; i < stack->count; i++) {
            time = next[i] < ends[i] ? fmin(time, table_at(tall, next[i], 0)) : time;
        }
        TRY(table_reserve_row(wide, error));
        wide->columns[0].values[wide->row_count] = time;
        for (int i = 0; i < stack->count; i++) {
            bool has_it = next[i] < ends[i] && !(table_at(tall, next[i], 0) > time);
            for (int j = 1; j <= width; j++) {
                wide->columns[i * width + j].values[wide->row_count] =
                    has_it ? table_at(tall, next[i], j) : NAN;
            }
            next[i] += has_it;
            left -= has_it;
        }
    }
    return STATUS_OK;
}

/* Gives each track columns of its own, and each time one row. */
static enum status stack_set_side_by_side(const struct stack *stack, struct raw_table *raw,
                                          struct error *error)
{
    struct raw_table tall = *raw;
    *raw = (struct raw_table){.has_names = true};
    enum status status = add_columns(stack, &tall, raw, error);
    if (status == STATUS_OK) {
        status = merge_rows(stack, &tall.table, &raw->table, error);
    }
    free(tall.sources);
    table_free(&tall.table);
    return status;
}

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

/* Fills the raw table's columns, which have their names and no rows yet. */
static enum status data_rows_read(struct raw_table *raw, const struct csv_structure *structure,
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

static enum status read_headings(struct raw_table *raw, struct csv_structure structure,
                                 struct error *error)
{
    raw->has_names = structure.names.in_row;
    raw->sources = calloc((size_t)structure.width, sizeof *raw->sources);
    if (!raw->sources) {
        return FAIL_MEMORY(error);
    }
    const char *group = "";
    for (int i = 0; i < structure.width; i++) {
        struct column_source *source = &raw->sources[i];
        struct csv_field field;
        source->number = i + 1;

        /* A group's name stands over its first column only. */
        bool starts_group = splitter_next_field(&structure.tracks, &field) && *field.text;
        heading_copy(source->group, starts_group ? field.text : group);
        group = source->group;

        if (splitter_next_field(&structure.units, &field) && field.kind == CSV_TEXT) {
            heading_bare_unit(field.text, source->unit);
        }
        bool named = splitter_next_field(&structure.names, &field) && *field.text;
        if (!table_add(&raw->table, named ? field.text : "")) {
            return FAIL_MEMORY(error);
        }
    }
    return STATUS_OK;
}

/* As when a spreadsheet has written -0.08 as "(0.08)" or "0.08-". */
static bool was_numbers(const char *name, const struct column_findings *column)
{
    struct heading heading = heading_parse(name);
    return (heading.quantity != QUANTITY_OTHER || *heading.unit) &&
           strpbrk(column->first_text, "0123456789");
}

/* Leaves out columns of text, and the empty ones that trailing separators make. */
static enum status keep_number_columns(struct raw_table *raw, const struct findings *findings,
                                       struct buffer *notes, struct buffer *account,
                                       struct error *error)
{
    struct table *table = &raw->table;
    int kept = 0;
    for (int i = 0; i < table->column_count; i++) {
        const struct column_findings *column = &findings->columns[i];
        char name[NUMBER_SIZE];
        snprintf(name, sizeof name, "column_%d", i + 1);
        bool named = *table->columns[i].name;
        if (!named) {
            TRY(table_rename(table, i, name, error));
        }
        bool is_clock = column->numbers == 0 && 2 * column->clock.count > column->texts &&
                        !column->clock.skips_days;
        raw->sources[i].is_clock = is_clock;
        if (!is_clock && column->texts > column->numbers) {
            bool matters = heading_parse(table->columns[i].name).quantity != QUANTITY_OTHER;
            buffer_printf(matters ? notes : account,
                          "left out the column '%s': it holds text, such as '%s'\n",
                          table->columns[i].name, column->first_text);
            if (!raw->lost.message[0] && was_numbers(table->columns[i].name, column)) {
                error_set(&raw->lost, "line %zu: '%s' in the column '%s' is not a number",
                          column->first_text_line, column->first_text, table->columns[i].name);
            }
        } else if (column->texts > (is_clock ? column->clock.count : 0)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "line %zu: '%s' in the column '%s' is not a number; correct it, or leave "
                        "the cell empty",
                        column->first_text_line, column->first_text, table->columns[i].name);
        } else if (named || column->numbers > 0 || is_clock) {
            struct table_column moved = table->columns[i];
            table->columns[i] = table->columns[kept];
            table->columns[kept] = moved;
            raw->sources[kept++] = raw->sources[i];
        }
    }
    while (table->column_count > kept) {
        table_remove(table, table->column_count - 1);
    }
    return kept > 0 ? STATUS_OK : FAIL(error, STATUS_BAD_INPUT, "no column holds numbers");
}

/* Prose and lists of settings hold a few numbers too. But they are mostly words, and unlike a
 * logger's "angle = 5", the words change from line to line. */
static enum status refuse_prose(const struct raw_table *raw, const struct csv_structure *structure,
                                const struct findings *findings, struct error *error)
{
    size_t numbers = 0, words = 0, rows = raw->table.row_count;
    size_t irregular = findings->skipped.count;
    bool has_header = raw->has_names && findings->skipped.count <= rows;
    for (int i = 0; i < raw->table.column_count; i++) {
        const struct column_findings *column = &findings->columns[i];
        numbers += column->numbers + column->clock.count;
        words += column->texts - column->clock.count;
        irregular += column->clock.count > 0 ? 0 : column->other_texts;
        has_header &= strcmp(raw->table.columns[i].name, "=") != 0;
    }
    irregular += rows < 3 ? (size_t)structure->title_rows : 0;
    if (has_header || words <= numbers || 2 * irregular < rows) {
        return STATUS_OK;
    }
    return FAIL(error, STATUS_BAD_INPUT,
                "this is text with a few numbers in it, not a table; if it is one, name its "
                "columns in a line above them");
}

static enum status check_marks(const struct csv_structure *structure,
                               const struct findings *findings, struct error *error)
{
    if (structure->data.separator[0] == ',' && structure->width == 2 && !structure->names.in_row &&
        !strpbrk(structure->data.at, ".\"")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu: the comma may mark decimals or part two columns: say which mark "
                    "is decimal, with --decimal comma or --decimal point",
                    structure->data.line);
    }
    const struct mark_evidence *point = &findings->points;
    const struct mark_evidence *comma = &findings->commas;
    const struct mark_evidence *unsure = NULL;
    if (comma->doubtful_line > 0 && (!comma->certain || point->certain)) {
        unsure = comma;
    } else if (point->doubtful_line > 0 && comma->certain) {
        unsure = point;
    }
    if (unsure) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu: the mark in '%s' may part decimals or thousands: say which mark "
                    "is decimal, with --decimal comma or --decimal point",
                    unsure->doubtful_line, unsure->doubtful_text);
    }
    return STATUS_OK;
}

static void note_lines(struct buffer *notes, struct line_count lines, const char *what)
{
    if (lines.count == 1) {
        buffer_printf(notes, "%s: line %zu\n", what, lines.first);
    } else if (lines.count > 1) {
        buffer_printf(notes, "%s: %zu lines, from line %zu\n", what, lines.count, lines.first);
    }
}

static void describe(const struct raw_table *raw, const struct csv_structure *structure,
                     const struct findings *findings, struct buffer *notes)
{
    bool commas = structure->data.marks == DECIMAL_COMMA || findings->commas.certain;
    const char *marks =
        commas ? (findings->points.certain ? "commas and points" : "commas") : "points";
    size_t rows = raw->table.row_count;
    buffer_printf(notes, "%zu row%s between %s, with decimal %s; ", rows, rows == 1 ? "" : "s",
                  structure->separator_name, marks);
    if (raw->has_names) {
        buffer_printf(notes, "names on line %zu", structure->names.line);
    } else {
        buffer_add(notes, "no header");
    }
    if (structure->units.in_row) {
        buffer_printf(notes, ", units on line %zu", structure->units.line);
    }
    if (structure->title_rows > 0) {
        buffer_printf(notes, ", under %d title line%s", structure->title_rows,
                      structure->title_rows == 1 ? "" : "s");
    }
    buffer_add_char(notes, '\n');
    note_lines(notes, findings->with_gaps, "kept, with NaN for cells that hold no value");
}

enum status raw_table_read(struct raw_table *raw, const char *text, enum decimal_mark marks,
                           struct buffer *notes, struct buffer *account, struct error *error)
{
    *raw = (struct raw_table){0};
    struct csv_structure structure;
    TRY(csv_structure_find(text, marks, &structure, error));
    TRY(read_headings(raw, structure, error));
    struct findings findings = {0};
    enum status status = data_rows_read(raw, &structure, &findings, error);
    if (status == STATUS_OK) {
        status = refuse_prose(raw, &structure, &findings, error);
    }
    if (status == STATUS_OK && marks == DECIMAL_EITHER) {
        status = check_marks(&structure, &findings, error);
    }
    if (status == STATUS_OK) {
        describe(raw, &structure, &findings, account);
        note_lines(notes, findings.skipped, "left out, for holding no numbers");
        status = keep_number_columns(raw, &findings, notes, account, error);
    }
    if (status == STATUS_OK && findings.stack.count > 1) {
        buffer_printf(account, "the time starts again, so %d tracks are set side by side\n",
                      findings.stack.count);
        status = stack_set_side_by_side(&findings.stack, raw, error);
    }
    free(findings.columns);
    return status;
}

struct table raw_table_finish(struct raw_table *raw)
{
    free(raw->sources);
    return raw->table;
}
