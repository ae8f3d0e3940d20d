#include "table/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/heading.h"
#include "text/words.h"

int table_find(const struct table *table, const char *name)
{
    for (int i = 0; i < table->column_count; i++) {
        if (strcmp(table->columns[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

double *table_values(const struct table *table, const char *name)
{
    int index = table_find(table, name);
    return index < 0 ? NULL : table->columns[index].values;
}

static enum status refuse_name(const struct table *table, const char *typed, struct error *error)
{
    struct suggestion suggestion = suggestion_for(typed);
    struct buffer names = {0};
    for (int i = 0; i < table->column_count; i++) {
        suggestion_consider(&suggestion, table->columns[i].name);
        suggestion_consider(&suggestion, heading_parse(table->columns[i].name).stem);
        if (names.length < sizeof error->message / 2) {
            buffer_printf(&names, "%s%s", i > 0 ? ", " : "", table->columns[i].name);
        } else if (i == table->column_count - 1) {
            buffer_add(&names, " and more");
        }
    }
    error_set(error, "no column is named '%s' (there are %s)%s", typed, buffer_text(&names),
              suggestion_phrase(&suggestion));
    buffer_free(&names);
    return STATUS_BAD_INPUT;
}

enum status table_choose(const struct table *table, const char *typed, int *index,
                         struct error *error)
{
    *index = table_find(table, typed);
    if (*index >= 0) {
        return STATUS_OK;
    }
    for (int i = 0; i < table->column_count; i++) {
        if (!heading_answers_to(table->columns[i].name, typed)) {
            continue;
        }
        if (*index >= 0) {
            return FAIL(error, STATUS_BAD_INPUT, "'%s' may mean '%s' or '%s'", typed,
                        table->columns[*index].name, table->columns[i].name);
        }
        *index = i;
    }
    return *index >= 0 ? STATUS_OK : refuse_name(table, typed, error);
}

double values_spread(const double *values, size_t count)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t row = 0; row < count; row++) {
        low = fmin(low, values[row]);
        high = fmax(high, values[row]);
    }
    return high - low;
}

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double values_quantile(double *values, int count, double share)
{
    qsort(values, (size_t)count, sizeof *values, compare_values);
    return values[(int)(share * (count - 1))];
}

double table_spread(const struct table *table, int index)
{
    return values_spread(table->columns[index].values, table->row_count);
}

double *table_add(struct table *table, const char *name)
{
    size_t count = (size_t)table->column_count + 1;
    struct table_column *columns = realloc(table->columns, count * sizeof *columns);
    if (!columns) {
        return NULL;
    }
    table->columns = columns;
    char *copy = text_copy(name);
    size_t rows = table->capacity > table->row_count ? table->capacity : table->row_count;
    double *values = malloc((rows + 1) * sizeof *values);
    if (!copy || !values) {
        free(copy);
        free(values);
        return NULL;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        values[row] = NAN;
    }
    columns[table->column_count++] = (struct table_column){copy, values};
    return values;
}

enum status table_rename(struct table *table, int index, const char *name, struct error *error)
{
    char *copy = text_copy(name);
    if (!copy) {
        return FAIL_MEMORY(error);
    }
    free(table->columns[index].name);
    table->columns[index].name = copy;
    return STATUS_OK;
}

void table_remove(struct table *table, int index)
{
    struct table_column *column = &table->columns[index];
    free(column->name);
    free(column->values);
    table->column_count--;
    memmove(column, column + 1, (size_t)(table->column_count - index) * sizeof *column);
}

void table_move(struct table *table, int index, int new_index)
{
    struct table_column moved = table->columns[index];
    for (int step = new_index > index ? 1 : -1; index != new_index; index += step) {
        table->columns[index] = table->columns[index + step];
    }
    table->columns[index] = moved;
}

bool table_same_columns(const struct table *a, const struct table *b)
{
    bool same = a->column_count == b->column_count;
    for (int i = 0; same && i < a->column_count; i++) {
        same = text_same(a->columns[i].name, b->columns[i].name);
    }
    return same;
}

enum status table_reserve_row(struct table *table, struct error *error)
{
    if (table->row_count < table->capacity) {
        return STATUS_OK;
    }
    size_t capacity = table->row_count + table->row_count / 2 + 4;
    for (int i = 0; i < table->column_count; i++) {
        double *values = realloc(table->columns[i].values, capacity * sizeof *values);
        if (!values) {
            return FAIL_MEMORY(error);
        }
        table->columns[i].values = values;
    }
    table->capacity = capacity;
    return STATUS_OK;
}

enum status table_add_row(struct table *table, const double *values, struct error *error)
{
    TRY(table_reserve_row(table, error));
    for (int i = 0; i < table->column_count; i++) {
        table->columns[i].values[table->row_count] = values[i];
    }
    table->row_count++;
    return STATUS_OK;
}

enum status table_copy_row(struct table *table, const struct table *source, size_t row,
                           struct error *error)
{
    TRY(table_reserve_row(table, error));
    for (int i = 0; i < table->column_count; i++) {
        table->columns[i].values[table->row_count] = table_at(source, row, i);
    }
    table->row_count++;
    return STATUS_OK;
}

enum status table_copy(struct table *table, const struct table *source, size_t rows,
                       struct error *error)
{
    for (int i = 0; i < source->column_count; i++) {
        TRY(table_add(table, source->columns[i].name) ? STATUS_OK : FAIL_MEMORY(error));
    }
    for (size_t row = 0; row < rows; row++) {
        TRY(table_copy_row(table, source, row, error));
    }
    return STATUS_OK;
}

struct sort_key {
    double value;
    size_t row;
};

static int compare_keys(const void *left, const void *right)
{
    const struct sort_key *a = left, *b = right;
    int order = (a->value > b->value) - (a->value < b->value);
    return order != 0 ? order : (a->row > b->row) - (a->row < b->row);
}

enum status table_sort(struct table *table, int column, struct error *error)
{
    struct sort_key *keys = malloc((table->row_count + 1) * sizeof *keys);
    if (!keys) {
        return FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < table->row_count; row++) {
        double value = table_at(table, row, column);
        keys[row] = (struct sort_key){isnan(value) ? INFINITY : value, row};
    }
    qsort(keys, table->row_count, sizeof *keys, compare_keys);
    for (int i = 0; i < table->column_count; i++) {
        for (size_t row = 0; row < table->row_count; row++) {
            keys[row].value = table_at(table, keys[row].row, i);
        }
        for (size_t row = 0; row < table->row_count; row++) {
            table->columns[i].values[row] = keys[row].value;
        }
    }
    free(keys);
    return STATUS_OK;
}

void table_write_header(const struct table *table, struct buffer *text)
{
    for (int i = 0; i < table->column_count; i++) {
        csv_add_text(text, table->columns[i].name);
        buffer_add_char(text, i + 1 < table->column_count ? ',' : '\n');
    }
}

void table_write(const struct table *table, struct output *output)
{
    struct buffer text = {0};
    table_write_header(table, &text);
    for (size_t row = 0; row < table->row_count && output->cause == 0; row++) {
        for (int i = 0; i < table->column_count; i++) {
            buffer_add_number(&text, table_at(table, row, i));
            buffer_add_char(&text, i + 1 < table->column_count ? ',' : '\n');
        }
        if (text.length > ROW_FILE_BATCH) {
            output_add(output, &text);
            buffer_truncate(&text, 0);
        }
    }
    output_add(output, &text);
    buffer_free(&text);
}

enum status table_save(const struct table *table, const char *path, bool force, struct error *error)
{
    struct output output;
    TRY(output_open(&output, path, force, error));
    table_write(table, &output);
    return output_close(&output, STATUS_OK, error);
}

void table_free(struct table *table)
{
    while (table->column_count > 0) {
        table_remove(table, table->column_count - 1);
    }
    free(table->columns);
    *table = (struct table){0};
}
