#include "table/import/raw_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/body.h"

static enum status read_headings(struct raw_table *raw, struct layout layout, struct error *error)
{
    raw->has_names = layout.names.in_row;
    raw->sources = calloc((size_t)layout.width, sizeof *raw->sources);
    if (!raw->sources) {
        return FAIL_MEMORY(error);
    }
    const char *group = "";
    for (int i = 0; i < layout.width; i++) {
        struct column_source *source = &raw->sources[i];
        struct field field;
        source->number = i + 1;

        /* A group's name stands over its first column only. */
        bool starts_group = splitter_next_field(&layout.tracks, &field) && *field.text;
        heading_copy(source->group, starts_group ? field.text : group);
        group = source->group;

        if (splitter_next_field(&layout.units, &field) && field.kind == FIELD_TEXT) {
            heading_bare_unit(field.text, source->unit);
        }
        bool named = splitter_next_field(&layout.names, &field) && *field.text;
        if (!table_add(&raw->table, named ? field.text : "")) {
            return FAIL_MEMORY(error);
        }
    }
    return STATUS_OK;
}

/* Leaves out columns of text, and the empty ones that trailing separators make. */
static enum status keep_number_columns(struct raw_table *raw, const struct body_add_totals *tally,
                                       struct buffer *notes, struct error *error)
{
    struct table *table = &raw->table;
    int kept = 0;
    for (int i = 0; i < table->column_count; i++) {
        const struct column_tally *column = &tally->columns[i];
        char name[NUMBER_SIZE];
        snprintf(name, sizeof name, "column_%d", i + 1);
        bool named = *table->columns[i].name;
        if (!named && table_rename(table, i, name, error) != STATUS_OK) {
            return STATUS_FAILED;
        }
        if (column->texts > column->numbers) {
            buffer_printf(notes, "left out the column '%s': it holds text, such as '%s'\n",
                          table->columns[i].name, column->first_text);
        } else if (column->texts > 0) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "line %zu: '%s' in the column '%s' is not a number; correct it, or leave "
                        "the cell empty",
                        column->first_text_line, column->first_text, table->columns[i].name);
        } else if (named || column->numbers > 0) {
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

static enum status check_marks(const struct layout *layout, const struct body_add_totals *tally,
                               struct error *error)
{
    if (layout->body.separator[0] == ',' && layout->width == 2 && !layout->names.in_row &&
        !strpbrk(layout->body.at, ".\"")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "line %zu: the comma may mark decimals or part two columns: say which mark "
                    "is decimal, with --decimal comma or --decimal point",
                    layout->body.line);
    }
    const struct mark_tally *point = &tally->points;
    const struct mark_tally *comma = &tally->commas;
    const struct mark_tally *unsure = NULL;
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

static void note_lines(struct buffer *notes, struct line_tally lines, const char *what)
{
    if (lines.count == 1) {
        buffer_printf(notes, "%s: line %zu\n", what, lines.first);
    } else if (lines.count > 1) {
        buffer_printf(notes, "%s: %zu lines, from line %zu\n", what, lines.count, lines.first);
    }
}

static void describe(const struct raw_table *raw, const struct layout *layout,
                     const struct body_add_totals *tally, struct buffer *notes)
{
    bool commas = layout->body.marks == DECIMAL_COMMA || tally->commas.certain;
    const char *marks =
        commas ? (tally->points.certain ? "commas and points" : "commas") : "points";
    size_t rows = raw->table.row_count;
    buffer_printf(notes, "%zu row%s between %s, with decimal %s; ", rows, rows == 1 ? "" : "s",
                  layout->separator_name, marks);
    if (raw->has_names) {
        buffer_printf(notes, "names on line %zu", layout->names.line);
    } else {
        buffer_add(notes, "no header");
    }
    if (layout->units.in_row) {
        buffer_printf(notes, ", units on line %zu", layout->units.line);
    }
    if (layout->title_rows > 0) {
        buffer_printf(notes, ", under %d title line%s", layout->title_rows,
                      layout->title_rows == 1 ? "" : "s");
    }
    buffer_add_char(notes, '\n');
    note_lines(notes, tally->skipped, "left out, for holding no numbers");
    note_lines(notes, tally->with_gaps, "kept, with NaN for cells that hold no value");
}

enum status raw_table_read(struct raw_table *raw, const char *text, enum decimal_mark marks,
                           struct buffer *notes, struct error *error)
{
    *raw = (struct raw_table){0};
    struct layout layout;
    struct body_add_totals tally = {0};
    enum status status = layout_find(text, marks, &layout, error);
    if (status == STATUS_OK) {
        status = read_headings(raw, layout, error);
    }
    if (status == STATUS_OK) {
        status = body_read(raw, &layout, &tally, error);
    }
    if (status == STATUS_OK && marks == DECIMAL_EITHER) {
        status = check_marks(&layout, &tally, error);
    }
    if (status == STATUS_OK) {
        describe(raw, &layout, &tally, notes);
        status = keep_number_columns(raw, &tally, notes, error);
    }
    free(tally.columns);
    return status;
}

void raw_table_free(struct raw_table *raw)
{
    table_free(&raw->table);
    free(raw->sources);
    *raw = (struct raw_table){0};
}
