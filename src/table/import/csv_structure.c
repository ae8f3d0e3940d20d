/* How a table lies in its text: its separator, and which rows name the columns. */
#include <string.h>

#include "table/import/raw_table.h"
#include "text/units.h"
#include "text/words.h"

enum {
    SAMPLE_ROWS = 500,
    SAMPLE_COLUMNS = 256,
    MAX_COLUMNS = 100000,
};

static const struct {
    const char *text, *name;
} SEPARATORS[] = {{"\t", "tabs"},   {";", "semicolons"}, {",", "commas"},
                  {"，", "commas"}, {"|", "bars"},       {" ", "spaces"}};

/* What one row holds. */
struct census {
    struct splitter start;
    bool is_comment;
    int fields;
    int width; /* up to the last field that is not blank */
    int numbers, texts;
    int misplaced; /* texts in columns of numbers */
    int run_on;    /* texts like "0.1;0.2", which the right separator would cut */
};

static bool runs_on(const char *text)
{
    double value;
    const char *rest = number_scan(text, DECIMAL_EITHER, &value);
    size_t separators = rest ? strspn(rest, " ;,|") : 0;
    return separators > 0 && !(separators == 1 && *rest == ' ' && is_letter(rest[1])); /* "9 Mar" */
}

/* `leaning` is positive for each column that holds more numbers than texts; it may be NULL. */
static struct census take_census(struct splitter *splitter, const int *leaning)
{
    struct census row = {.is_comment = splitter_take_comment(splitter)};
    row.start = *splitter;
    struct csv_field field;
    for (; splitter_next_field(splitter, &field); row.fields++) {
        if (field.kind != CSV_BLANK) {
            row.width = row.fields + 1;
        }
        if (field.kind == CSV_NUMBER && !row.is_comment) {
            row.numbers++;
        } else if (field.kind == CSV_NUMBER || field.kind == CSV_TEXT) {
            row.texts++;
            row.misplaced += leaning && row.fields < SAMPLE_COLUMNS && leaning[row.fields] > 0;
            row.run_on += runs_on(field.text);
        }
    }
    return row;
}

/* The right separator leaves many numbers, and none that run on into the next. */
static long long score_separator(struct splitter splitter)
{
    long long score = 0;
    for (int i = 0; i < SAMPLE_ROWS && splitter_next_row(&splitter); i++) {
        struct census row = take_census(&splitter, NULL);
        if (row.fields > 1 && row.numbers > 0) {
            score += row.numbers - 2LL * row.run_on;
        }
    }
    return score;
}

static void choose_separator(struct splitter *splitter, struct csv_structure *structure)
{
    long long best = 0;
    int chosen = 0;
    for (int i = 0; i < COUNT_OF(SEPARATORS); i++) {
        splitter->separator = SEPARATORS[i].text;
        bool needs_quotes = SEPARATORS[i].text[0] == ',' && splitter->marks == DECIMAL_COMMA;
        if (needs_quotes && !strchr(splitter->at, '"')) {
            continue;
        }
        /* Spaces are in titles and remarks too, so they need a clear lead. */
        long long score = score_separator(*splitter);
        if (score > (SEPARATORS[i].text[0] == ' ' ? 3 * best : best)) {
            best = score;
            chosen = i;
        }
    }
    splitter->separator = SEPARATORS[chosen].text;
    structure->separator_name = SEPARATORS[chosen].name;
}

static void weigh_columns(struct splitter splitter, int leaning[SAMPLE_COLUMNS])
{
    for (int i = 0; i < SAMPLE_ROWS && splitter_next_row(&splitter); i++) {
        struct splitter again = splitter;
        if (take_census(&splitter, NULL).numbers == 0) {
            continue;
        }
        struct csv_field field;
        for (int j = 0; j < SAMPLE_COLUMNS && splitter_next_field(&again, &field); j++) {
            leaning[j] += (field.kind == CSV_NUMBER) - (field.kind == CSV_TEXT);
        }
    }
}

/* "Frame rate, 240" is no row of data; nor are numbers that name tracks over the header. */
static bool starts_data(const struct census *row, struct splitter after, const int *leaning)
{
    if (row->numbers <= row->misplaced) {
        return false;
    }
    while ((row->numbers == 1 || (row->texts == 0 && row->numbers < row->width)) &&
           splitter_next_row(&after)) {
        struct census next = take_census(&after, leaning);
        if (next.width > 0) {
            return next.numbers > 0 || next.misplaced < 2;
        }
    }
    return true;
}

static bool holds_units(const struct census *row)
{
    struct splitter splitter = row->start;
    struct csv_field field;
    int units = 0;
    while (splitter_next_field(&splitter, &field)) {
        char text[HEADING_SIZE];
        struct unit unit;
        if (field.kind != CSV_TEXT) {
            continue;
        }
        /* In brackets it may be one that we do not know: "(quality)". */
        if (unit_parse(heading_bare_unit(field.text, text), &unit) || *text != *field.text) {
            units++;
        } else if (units == 0) {
            return false;
        }
    }
    return 3 * units >= row->texts;
}

static bool starts_with_time(const struct census *row)
{
    struct splitter splitter = row->start;
    struct csv_field field;
    return splitter_next_field(&splitter, &field) &&
           heading_parse(field.text).quantity <= QUANTITY_TIME;
}

static bool is_title(const struct census *row, const struct csv_structure *structure)
{
    return row->numbers > 0 || row->texts == 0 ||
           (row->texts == 1 && row->width == 1 && structure->width > 1) ||
           (row->is_comment && row->width < structure->width) ||
           (structure->data.separator[0] == ' ' && row->width != structure->width);
}

/* `above` holds the last rows of text over the data, the nearest first. The names are the nearest,
 * unless that is a row of units, a label ("# cap"), or data with a slip in it. */
static enum status assign_rows(const struct census above[3], struct csv_structure *structure,
                               struct error *error)
{
    struct splitter rows = structure->data;
    for (int i = 0; i < SAMPLE_ROWS && rows.in_row; i++, splitter_next_row(&rows)) {
        struct census row = take_census(&rows, NULL);
        structure->width =
            row.numbers > 0 && row.width > structure->width ? row.width : structure->width;
    }
    int named_width = above[1].numbers == 0 ? above[1].width : -1;
    bool is_label = (above[0].is_comment || above[0].width == 1) && !starts_with_time(&above[0]);
    bool has_units = named_width >= above[0].width && above[1].texts >= above[0].texts &&
                     above[1].texts > 1 && holds_units(&above[0]);
    const struct census *names = &above[1];
    if (!has_units) {
        bool may_be_higher = named_width >= structure->width;
        if (may_be_higher && above[0].numbers > 0) {
            structure->data = above[0].start; /* its slip will be named */
        } else if (may_be_higher && is_label && starts_with_time(&above[1])) {
            structure->label = above[0].start;
        } else {
            names = &above[0];
        }
    }
    if (!is_title(names, structure)) {
        structure->names = names->start;
        structure->units = has_units ? above[0].start : (struct splitter){0};
        structure->tracks = names[1].start;
        structure->width = names->fields;
    }
    if (structure->width > MAX_COLUMNS) {
        return FAIL(error, STATUS_BAD_INPUT, "the table has more than %d columns", MAX_COLUMNS);
    }
    return STATUS_OK;
}

enum status csv_structure_find(const char *text, enum decimal_mark marks,
                               struct csv_structure *structure, struct error *error)
{
    *structure = (struct csv_structure){0};
    struct splitter splitter = {.at = text, .marks = marks};
    choose_separator(&splitter, structure);
    int leaning[SAMPLE_COLUMNS] = {0};
    weigh_columns(splitter, leaning);

    struct census above[3] = {0};
    while (splitter_next_row(&splitter)) {
        if (!structure->data.in_row) {
            structure->data = splitter;
        }
        struct census row = take_census(&splitter, leaning);
        if (starts_data(&row, splitter, leaning)) {
            return assign_rows(above, structure, error);
        }
        if (row.texts + row.numbers > 0) {
            memmove(&above[1], &above[0], 2 * sizeof above[0]);
            above[0] = row;
            structure->text_rows++;
            structure->data.in_row = false;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "%s",
                structure->text_rows == 0
                    ? "the file is empty"
                    : "there are no rows of numbers; a table has its numbers in columns, between "
                      "commas, tabs, semicolons or spaces");
}
