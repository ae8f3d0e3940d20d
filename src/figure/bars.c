/* Named numbers as bars that lie one under another. */
#include <string.h>

#include "figure/figure.h"
#include "table/import/raw_table.h"
#include "text/file.h"
#include "text/words.h"

enum {
    MOST_BARS = 3, /* in a row */
};

/* Each number of a row gets three columns: its value, and the bottom and the top of its bar. */
static enum status read_rows(struct figure *figure, struct splitter rows, int count,
                             struct error *error)
{
    struct axis_marks *marks = &figure->y_marks;
    struct csv_field field;
    for (; rows.in_row; splitter_next_row(&rows)) {
        if (!splitter_next_field(&rows, &field) || field.kind == CSV_BLANK) {
            continue;
        }
        if (marks->count == MAX_MARKS) {
            return FAIL(error, STATUS_BAD_INPUT, "--bars takes at most %d rows", MAX_MARKS);
        }
        double row[3 * MOST_BARS], middle = marks->at[marks->count] = -marks->count;
        text_copy_into(marks->labels[marks->count++], LABEL_SIZE, label_of(field.text).words);
        for (int i = 0; i < count; i++) {
            if (!splitter_next_field(&rows, &field) || field.kind != CSV_NUMBER) {
                return FAIL(error, STATUS_BAD_INPUT, "line %zu lacks a number in column %d",
                            rows.line, i + 2);
            }
            double top = middle + 0.4 - 0.8 * i / count;
            memcpy(row + 3L * i, (double[]){field.value, top - 0.8 / count, top}, 3 * sizeof *row);
            figure->x_low = fmin(figure->x_low, field.value);
            figure->x_high = fmax(figure->x_high, field.value);
        }
        TRY(table_add_row(&figure->theory, row, error));
    }
    return STATUS_OK;
}

static enum status read_bars(struct figure *figure, const char *text, struct error *error)
{
    struct csv_structure file;
    TRY(csv_structure_find(text, DECIMAL_EITHER, &file, error));
    struct subplot *plot = &figure->plots[figure->plot_count++];
    struct csv_field field;
    splitter_next_field(&file.names, &field);
    while (splitter_next_field(&file.names, &field) && *field.text &&
           plot->curve_count <= MOST_BARS) {
        caption_set(plot->curves[plot->curve_count++].name, field.text);
    }
    if (plot->curve_count == 0 || plot->curve_count > MOST_BARS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--bars needs a header, over a column of names and up to %d of numbers",
                    MOST_BARS);
    }
    for (int i = 0; i < 3 * plot->curve_count; i++) {
        TRY(table_add(&figure->theory, "") ? STATUS_OK : FAIL_MEMORY(error));
    }
    TRY(read_rows(figure, file.data, plot->curve_count, error));
    const struct table_column *columns = figure->theory.columns;
    for (struct curve *bars = plot->curves; bars < plot->curves + plot->curve_count; bars++) {
        bars->style = CURVE_BARS;
        bars->count = figure->theory.row_count;
        bars->x = columns++->values;
        bars->y = bars->low = columns++->values;
        bars->high = columns++->values;
    }
    plot->y_low = 0.4 - figure->y_marks.count;
    plot->y_high = 0.6;
    return STATUS_OK;
}

enum status figure_of_bars(struct figure *figure, const char *path, struct error *error)
{
    struct buffer text = {0};
    TRY(file_read_text(path, MEBIBYTE, "a table of bars", &text, error));
    enum status status = read_bars(figure, text.bytes, error);
    buffer_free(&text);
    return EXPLAINED(status, error, "%s: ", path);
}
