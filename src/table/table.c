#include "table/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/heading.h"
#include "table/output.h"
#include "text/csv.h"
#include "text/suggest.h"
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
    double *values = malloc((table->row_count + 1) * sizeof *values);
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

enum status table_save(const struct table *table, const char *path, bool force, struct error *error)
{
    FILE *file;
    enum status status = output_open(path, force, &file, error);
    if (status != STATUS_OK) {
        return status;
    }
    struct buffer line = {0};
    for (size_t row = 0; row <= table->row_count && !ferror(file); row++) {
        for (int i = 0; i < table->column_count; i++) {
            if (row == 0) {
                csv_add_text(&line, table->columns[i].name);
            } else {
                buffer_add_number(&line, table->columns[i].values[row - 1]);
            }
            buffer_add_char(&line, i + 1 < table->column_count ? ',' : '\n');
        }
        fwrite(buffer_text(&line), 1, line.length, file);
        buffer_truncate(&line, 0);
    }
    status = output_close(file, path, error);
    if (status == STATUS_OK) {
        status = buffer_status(&line, error);
    }
    buffer_free(&line);
    return status;
}

void table_free(struct table *table)
{
    while (table->column_count > 0) {
        table_remove(table, table->column_count - 1);
    }
    free(table->columns);
    *table = (struct table){0};
}
