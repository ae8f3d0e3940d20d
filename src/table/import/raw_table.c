#include "table/import/raw_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/data_rows.h"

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
