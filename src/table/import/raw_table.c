/* Reads the rows under the headings in one pass, counts all that is odd, and then judges it. */
#include "table/import/raw_table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

enum {
    MAX_STACKED_TRACKS = 16,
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

struct reader {
    struct raw_table *raw;
    struct csv_structure structure;
    struct splitter splitter;
    size_t heading_line; /* of a row among the numbers that looks like a header, or 0 */
    bool starts_with_time;
    bool after_break;         /* a line with no numbers has come since the last row */
    char label[HEADING_SIZE]; /* what that line said */

    struct column_findings *columns;
    struct mark_evidence points, commas;
    struct line_count skipped, with_gaps;

    /* Tracks that lie one under another, as Kinovea writes them. The first column is the time. */
    int track_count;
    size_t track_starts[MAX_STACKED_TRACKS + 1];
    char track_names[MAX_STACKED_TRACKS][HEADING_SIZE];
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

static enum status take_number(struct reader *reader, const struct csv_field *field, int column,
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
    struct mark_evidence *mark = field->mark == '.' ? &reader->points : &reader->commas;
    mark->certain |= field->mark && !field->doubtful;
    if (field->doubtful && mark->doubtful_line == 0) {
        mark->doubtful_line = line;
        heading_copy(mark->doubtful_text, field->text);
    }
    table->columns[column].values[table->row_count] = field->value;
    reader->columns[column].numbers++;
    return STATUS_OK;
}

static enum status read_row(struct reader *reader, struct data_row *row, struct error *error)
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
        row->has_gap |= *table->columns[column].name || reader->columns[column].numbers > 0;
    }
    return STATUS_OK;
}

static void take_text(struct reader *reader, const char *text, int index, size_t line)
{
    struct column_findings *column = &reader->columns[index];
    double seconds = clock_read(&column->clock, text);
    reader->raw->table.columns[index].values[reader->raw->table.row_count] = seconds;
    /* Among clock times, the text to show is the first that is not one. */
    if (column->texts++ == 0 || (isnan(seconds) && column->texts == column->clock.count + 1)) {
        column->first_text_line = line;
        heading_copy(column->first_text, text);
    }
    column->other_texts += !text_starts_with(text, column->first_text);
}

static enum status check_row(const struct reader *reader, const struct data_row *row,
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
    if (row->width < width && separator == ' ' && reader->columns[row->width].numbers > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu has only %d of %d cells, and spaces do not show which is missing: "
                    "write NaN in its place",
                    row->line, row->width, width);
    }
    return STATUS_OK;
}

/* A line with no numbers may separate two tracks, and name the second. */
static void take_break(struct reader *reader, const char *line)
{
    char text[HEADING_SIZE] = "";
    size_t length = strcspn(line, "\n");
    const char *label = phrase_tidy(memcpy(text, line, length < HEADING_SIZE ? length : 0));
    heading_copy(reader->label, *label ? label : reader->label);
    reader->after_break = true;
}

static enum status find_track_start(struct reader *reader, struct error *error)
{
    const struct table *table = &reader->raw->table;
    size_t row = table->row_count;
    bool starts = row == 0 || (reader->after_break && reader->starts_with_time &&
                               table_at(table, row, 0) < table_at(table, row - 1, 0));
    if (starts && reader->track_count == MAX_STACKED_TRACKS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the time starts again for more than %d tracks: export fewer",
                    MAX_STACKED_TRACKS);
    }
    if (starts) {
        reader->track_starts[reader->track_count] = row;
        heading_copy(reader->track_names[reader->track_count++], reader->label);
        reader->skipped.count -= row > 0 && *reader->label; /* that line was of use after all */
    }
    reader->after_break = false;
    reader->label[0] = '\0';
    return STATUS_OK;
}

static enum status take_row(struct reader *reader, struct error *error)
{
    struct data_row row = {.line = reader->splitter.line};
    bool is_comment = splitter_take_comment(&reader->splitter);
    struct splitter start = reader->splitter;
    TRY(is_comment ? STATUS_OK : read_row(reader, &row, error));
    if (row.numbers == 0) {
        if (is_comment || row.width > 0) {
            count_line(&reader->skipped, row.line);
        }
        take_break(reader, start.at);
        if (row.texts > 1 && reader->heading_line == 0) {
            reader->heading_line = row.line;
        }
        return STATUS_OK;
    }
    struct csv_field field; /* only a row with numbers tells what a column holds */
    for (int i = 0; row.texts > 0 && splitter_next_field(&start, &field); i++) {
        if (field.kind == CSV_TEXT && i < reader->raw->table.column_count) {
            take_text(reader, field.text, i, row.line);
        }
    }
    if (row.has_gap) {
        count_line(&reader->with_gaps, row.line);
    }
    TRY(find_track_start(reader, error));
    reader->raw->table.row_count++;
    return check_row(reader, &row, error);
}

static enum status read_rows(struct reader *reader, struct error *error)
{
    struct table *table = &reader->raw->table;
    const struct csv_structure *structure = &reader->structure;
    size_t most_cells = 2 * strlen(structure->data.at) + 1000000; /* missing cells claim memory */
    reader->splitter = structure->data;
    reader->starts_with_time = heading_parse(table->columns[0].name).quantity <= QUANTITY_TIME;
    take_break(reader, structure->label.in_row ? structure->label.at : "");
    do {
        if (table->row_count * (size_t)table->column_count > most_cells) {
            return FAIL(error, STATUS_BAD_INPUT, "the rows are far shorter than the header");
        }
        TRY(table_reserve_row(table, error));
        TRY(take_row(reader, error));
    } while (splitter_next_row(&reader->splitter));
    reader->track_starts[reader->track_count] = table->row_count;
    return STATUS_OK;
}

static enum status read_headings(struct raw_table *raw, struct csv_structure structure,
                                 struct error *error)
{
    raw->has_names = structure.names.in_row;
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
        TRY(table_add(&raw->table, named ? field.text : "") ? STATUS_OK : FAIL_MEMORY(error));
    }
    return STATUS_OK;
}

/* Leaves out columns of text, and the empty ones that trailing separators make. */
static enum status keep_number_columns(const struct reader *reader, struct buffer *notes,
                                       struct buffer *account, struct error *error)
{
    struct raw_table *raw = reader->raw;
    struct table *table = &raw->table;
    int kept = 0;
    for (int i = 0; i < table->column_count; i++) {
        const struct column_findings *column = &reader->columns[i];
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
            struct heading heading = heading_parse(table->columns[i].name);
            bool matters = heading.quantity != QUANTITY_OTHER;
            buffer_printf(matters ? notes : account,
                          "left out the column '%s': it holds text, such as '%s'\n",
                          table->columns[i].name, column->first_text);
            /* A spreadsheet may have written -0.08 as "(0.08)" or "0.08-". */
            if (!raw->lost.message[0] && (matters || *heading.unit) &&
                strpbrk(column->first_text, "0123456789")) {
                error_set(&raw->lost, "line %zu: '%s' in the column '%s' is not a number",
                          column->first_text_line, column->first_text, table->columns[i].name);
            }
        } else if (column->texts > (is_clock ? column->clock.count : 0)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "line %zu: '%s' in the column '%s' is not a number; correct it, or leave "
                        "the cell empty",
                        column->first_text_line, column->first_text, table->columns[i].name);
        } else if (named || column->numbers > 0 || is_clock) {
            table_move(table, i, kept);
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
static enum status refuse_prose(const struct reader *reader, struct error *error)
{
    const struct raw_table *raw = reader->raw;
    size_t numbers = 0, words = 0, rows = raw->table.row_count;
    size_t irregular = reader->skipped.count;
    bool has_header = raw->has_names && reader->skipped.count <= rows;
    for (int i = 0; i < raw->table.column_count; i++) {
        const struct column_findings *column = &reader->columns[i];
        numbers += column->numbers + column->clock.count;
        words += column->texts - column->clock.count;
        irregular += column->clock.count > 0 ? 0 : column->other_texts;
        has_header &= strcmp(raw->table.columns[i].name, "=") != 0;
    }
    irregular += rows < 3 ? (size_t)reader->structure.text_rows - raw->has_names : 0;
    if (has_header || words <= numbers || 2 * irregular < rows) {
        return STATUS_OK;
    }
    return FAIL(error, STATUS_BAD_INPUT,
                "this is text with a few numbers in it, not a table; if it is one, name its "
                "columns in a line above them");
}

static enum status check_marks(const struct reader *reader, struct error *error)
{
    const struct csv_structure *structure = &reader->structure;
    const struct mark_evidence *point = &reader->points, *comma = &reader->commas;
    struct mark_evidence unsure = {0};
    if (structure->data.separator[0] == ',' && structure->width == 2 && !structure->names.in_row &&
        !strpbrk(structure->data.at, ".\"")) { /* it could be one column */
        unsure.doubtful_line = structure->data.line;
        char *text = heading_copy(unsure.doubtful_text, structure->data.at);
        text[strcspn(text, "\n")] = '\0';
    } else if (comma->doubtful_line > 0 && (!comma->certain || point->certain)) {
        unsure = *comma;
    } else if (comma->certain) {
        unsure = *point;
    }
    return unsure.doubtful_line == 0
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT,
                      "line %zu: the mark in '%s' can be read two ways: say which mark is "
                      "decimal, with --decimal comma or --decimal point",
                      unsure.doubtful_line, unsure.doubtful_text);
}

static void note_lines(struct buffer *notes, struct line_count lines, const char *what)
{
    if (lines.count == 1) {
        buffer_printf(notes, "%s: line %zu\n", what, lines.first);
    } else if (lines.count > 1) {
        buffer_printf(notes, "%s: %zu lines, from line %zu\n", what, lines.count, lines.first);
    }
}

static void describe(const struct reader *reader, struct buffer *account)
{
    const struct csv_structure *structure = &reader->structure;
    bool commas = structure->data.marks == DECIMAL_COMMA || reader->commas.certain;
    size_t rows = reader->raw->table.row_count;
    buffer_printf(account, "%zu row%s between %s, with decimal %s; ", rows, rows == 1 ? "" : "s",
                  structure->separator_name,
                  commas ? (reader->points.certain ? "commas and points" : "commas") : "points");
    if (reader->raw->has_names) {
        buffer_printf(account, "names on line %zu, and ", structure->names.line);
    }
    buffer_printf(account, "numbers from line %zu\n", structure->data.line);
    note_lines(account, reader->with_gaps, "kept, with NaN for cells that hold no value");
}

/* Moves each track after the first into columns of its own. */
static enum status spread_tracks(const struct reader *reader, struct error *error)
{
    struct table *table = &reader->raw->table;
    struct column_source *sources = reader->raw->sources;
    int width = table->column_count - 1;
    for (int i = 1; i <= reader->track_count * width; i++) {
        int track = (i - 1) / width, column = i - track * width;
        sources[i] = sources[column];
        sources[i].number += track * (sources[width].number - 1);
        heading_copy(sources[i].group, reader->track_names[track]);
        TRY(track == 0 || table_add(table, table->columns[column].name) ? STATUS_OK
                                                                        : FAIL_MEMORY(error));
        for (size_t row = reader->track_starts[track];
             track > 0 && row < reader->track_starts[track + 1]; row++) {
            table->columns[i].values[row] = table_at(table, row, column);
            table->columns[column].values[row] = NAN;
        }
    }
    return table_sort(table, 0, error);
}

/* Rows of one time become one row. */
static void join_rows(struct table *table)
{
    size_t kept = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        bool is_new = kept == 0 || table_at(table, row, 0) != table_at(table, kept - 1, 0);
        kept += is_new;
        for (int i = 0; i < table->column_count; i++) {
            if (is_new || isnan(table_at(table, kept - 1, i))) {
                table->columns[i].values[kept - 1] = table_at(table, row, i);
            }
        }
    }
    table->row_count = kept;
}

static enum status read_table(struct reader *reader, struct buffer *notes, struct buffer *account,
                              struct error *error)
{
    TRY(read_headings(reader->raw, reader->structure, error));
    TRY(read_rows(reader, error));
    TRY(refuse_prose(reader, error));
    TRY(reader->splitter.marks == DECIMAL_EITHER ? check_marks(reader, error) : STATUS_OK);
    describe(reader, account);
    note_lines(notes, reader->skipped, "left out, for holding no numbers");
    TRY(keep_number_columns(reader, notes, account, error));
    if (reader->track_count > 1) {
        buffer_printf(account, "the time starts again, so %d tracks are set side by side\n",
                      reader->track_count);
        size_t count = (size_t)reader->track_count * (size_t)reader->raw->table.column_count;
        struct column_source *sources = realloc(reader->raw->sources, count * sizeof *sources);
        TRY(sources ? STATUS_OK : FAIL_MEMORY(error));
        reader->raw->sources = sources;
        TRY(spread_tracks(reader, error));
        join_rows(&reader->raw->table);
    }
    return STATUS_OK;
}

enum status raw_table_read(struct raw_table *raw, const char *text, enum decimal_mark marks,
                           struct buffer *notes, struct buffer *account, struct error *error)
{
    *raw = (struct raw_table){0};
    struct reader reader = {.raw = raw};
    TRY(csv_structure_find(text, marks, &reader.structure, error));
    raw->sources = calloc((size_t)reader.structure.width, sizeof *raw->sources);
    reader.columns = calloc((size_t)reader.structure.width, sizeof *reader.columns);
    enum status status = raw->sources && reader.columns ? read_table(&reader, notes, account, error)
                                                        : FAIL_MEMORY(error);
    free(reader.columns);
    return status;
}
