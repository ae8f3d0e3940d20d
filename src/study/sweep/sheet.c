#include "study/sweep/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "text/csv.h"
#include "text/file.h"
#include "text/number.h"
#include "text/words.h"

enum {
    MAX_WIDTH = 64,
};

void sheet_add_column(struct sheet *sheet, const char *name)
{
    buffer_printf(&sheet->header, "%s%s", sheet->width++ > 0 ? "," : "", name);
}

const char *sheet_name(const struct sheet *sheet, int column)
{
    const char *name = buffer_text(&sheet->header);
    for (; column > 0 && *name; name++) {
        column -= *name == ',';
    }
    return name;
}

int sheet_find(const struct sheet *sheet, const char *name)
{
    for (int column = 0; column < sheet->width; column++) {
        const char *start = sheet_name(sheet, column);
        if (strcspn(start, ",") == strlen(name) && text_starts_with(start, name)) {
            return column;
        }
    }
    return -1;
}

enum status sheet_add_row(struct sheet *sheet, const double *row, struct error *error)
{
    size_t row_size = (size_t)sheet->width * sizeof *row;
    if (sheet->rows == sheet->capacity) {
        int capacity = sheet->capacity + sheet->capacity / 2 + 64;
        double *values = realloc(sheet->values, (size_t)capacity * row_size);
        if (!values) {
            return FAIL_MEMORY(error);
        }
        sheet->values = values;
        sheet->capacity = capacity;
    }
    memcpy(sheet_row(sheet, sheet->rows++), row, row_size);
    return STATUS_OK;
}

struct place {
    double cell;
    int row;
};

static int compare_places(const void *left, const void *right)
{
    const struct place *a = left, *b = right;
    return a->cell != b->cell ? (a->cell > b->cell) - (a->cell < b->cell) : a->row - b->row;
}

enum status sheet_sort(struct sheet *sheet, struct error *error)
{
    int cell = sheet_find(sheet, "cell");
    if (sheet->rows < 2 || cell < 0) {
        return STATUS_OK;
    }
    struct place *places = malloc((size_t)sheet->rows * sizeof *places);
    if (!places) {
        return FAIL_MEMORY(error);
    }
    for (int row = 0; row < sheet->rows; row++) {
        places[row] = (struct place){sheet_row(sheet, row)[cell], row};
    }
    qsort(places, (size_t)sheet->rows, sizeof *places, compare_places);

    struct sheet sorted = {.header = sheet->header, .width = sheet->width, .torn = sheet->torn};
    enum status status = STATUS_OK;
    for (int row = 0; row < sheet->rows && status == STATUS_OK; row++) {
        status = sheet_add_row(&sorted, sheet_row(sheet, places[row].row), error);
    }
    free(places);
    free(status == STATUS_OK ? sheet->values : sorted.values);
    if (status == STATUS_OK) {
        *sheet = sorted;
    }
    return status;
}

/* Cuts a line into its fields, less any empty ones at the end, and returns how many there are. */
static int split(char *line, char separator, char *fields[MAX_WIDTH])
{
    int count = 0;
    for (int at = 0; line && at < MAX_WIDTH; at++) {
        char *end = strchr(line, separator);
        if (end) {
            *end++ = '\0';
        }
        fields[at] = text_trim(text_unquote(text_trim(line)));
        count = *fields[at] ? at + 1 : count;
        line = end;
    }
    return count;
}

static enum status read_row(struct sheet *sheet, char **fields, int count, struct error *error)
{
    if (count != sheet->width) {
        return FAIL(error, STATUS_BAD_INPUT, "%d values under %d names", count, sheet->width);
    }
    double row[MAX_WIDTH];
    for (int i = 0; i < count; i++) {
        if (!number_parse(fields[i], &row[i])) {
            const char *name = sheet_name(sheet, i);
            return FAIL(error, STATUS_BAD_INPUT, "'%.40s' in the column '%.*s' is not a number",
                        fields[i], (int)strcspn(name, ","), name);
        }
    }
    return sheet_add_row(sheet, row, error);
}

/* A last row without its line end is torn if it lacks a field, or part of its last one. That one is
 * the same in every row of a sweep's file. */
static bool is_torn(const struct sheet *sheet, char **fields, int count)
{
    double last = 0;
    return count < sheet->width || !number_parse(fields[count - 1], &last) ||
           (sheet->rows > 0 && last != sheet_row(sheet, 0)[sheet->width - 1]);
}

static enum status read_lines(struct sheet *sheet, char *text, const char *path,
                              struct error *error)
{
    const char *first_separator = strpbrk(text, ",;\t");
    char separator = *(first_separator ? first_separator : ",");
    int number = 1;
    for (char *line = text, *next = NULL; line; line = next, number++) {
        next = strchr(line, '\n');
        if (next) {
            *next++ = '\0';
        }
        char *fields[MAX_WIDTH];
        int count = split(line, separator, fields);
        if (count == 0 || fields[0][0] == '#' || text_starts_with(fields[0], "sep=")) {
            continue;
        }
        if (sheet->width == 0) {
            for (int i = 0; i < count; i++) {
                sheet_add_column(sheet, fields[i]);
            }
            if (sheet->header.failed) {
                return FAIL_MEMORY(error);
            }
            if (sheet_find(sheet, "sweep_id") < 0) {
                return FAIL(error, STATUS_BAD_INPUT,
                            "%s is not a sweep: line %d names no column sweep_id", path, number);
            }
        } else if (!next && is_torn(sheet, fields, count)) {
            sheet->torn = true;
        } else {
            enum status status = read_row(sheet, fields, count, error);
            if (status != STATUS_OK) {
                error_prefix(error, "%s:%d: ", path, number);
                return status;
            }
        }
    }
    return buffer_status(&sheet->header, error);
}

enum status sheet_read(struct sheet *sheet, const char *path, struct error *error)
{
    struct buffer text = {0};
    enum status status = file_read_text(path, 2047 * MEBIBYTE, "a sweep", &text, NULL, error);
    if (status != STATUS_OK) {
        return status;
    }
    status = read_lines(sheet, text.bytes, path, error);
    buffer_free(&text);
    return status;
}

enum status sheet_write(const struct sheet *sheet, FILE *file, struct error *error)
{
    fprintf(file, "%s\n", buffer_text(&sheet->header));
    struct buffer line = {0};
    for (int row = 0; row < sheet->rows && !ferror(file); row++) {
        buffer_truncate(&line, 0);
        csv_add_numbers(&line, sheet_row(sheet, row), sheet->width);
        fputs(buffer_text(&line), file);
    }
    enum status status = buffer_status(&line, error);
    buffer_free(&line);
    return status == STATUS_OK ? buffer_status(&sheet->header, error) : status;
}

void sheet_free(struct sheet *sheet)
{
    buffer_free(&sheet->header);
    free(sheet->values);
    *sheet = (struct sheet){0};
}
