#include "table/splitter.h"

#include <string.h>

#include "text/units.h"
#include "text/words.h"

enum {
    LONGEST_QUOTATION = 4096,
};

/* A spreadsheet's "#N/A", "#DIV/0!" or "#WERT!". */
static bool starts_with_formula_error(const char *text)
{
    if (text[0] != '#') {
        return false;
    }
    size_t length = 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return text_starts_with(text, "#N/A") || text_starts_with(text, "#NV") ||
           (length > 3 && (text[length] == '!' || text[length] == '?'));
}

static bool is_gap(const char *text)
{
    static const char *const WORDS[] = {"nan", "-nan",     "na",        "n/a", "null",  "none",
                                        "inf", "+inf",     "-inf",      "∞",   "-∞",    "–",
                                        "—",   "infinity", "-infinity", "?",   "\ufffd"};
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_same(text, WORDS[i])) {
            return true;
        }
    }
    return text[strspn(text, "-")] == '\0' || starts_with_formula_error(text);
}

/* A plain space is left out: it more often parts two numbers. */
static size_t group_mark_length(const char *text)
{
    if (*text == ',' || *text == '.' || *text == '\'') {
        return 1;
    }
    return (unsigned char)*text >= 0x80 ? text_space_length(text) : 0;
}

/* "1,234.5", "1.234,5" or "1'234". */
static bool read_grouped(struct csv_field *field, enum decimal_mark marks)
{
    static const char DIGITS[] = "0123456789";
    const char *first_digit = field->text + strcspn(field->text, DIGITS);
    const char *rest = first_digit + strspn(first_digit, DIGITS);
    char group = *rest;
    size_t mark_length = group_mark_length(rest);
    if (mark_length == 0 || rest - first_digit > 3 || *first_digit == '0') {
        return false;
    }
    char plain[CSV_FIELD_SIZE];
    size_t length = (size_t)(rest - field->text);
    memcpy(plain, field->text, length);
    while (*rest == group && group_mark_length(rest) == mark_length &&
           strspn(rest + mark_length, DIGITS) == 3) {
        memcpy(plain + length, rest + mark_length, 3);
        length += 3;
        rest += mark_length + 3;
    }
    memcpy(plain + length, rest, strlen(rest) + 1);

    if (group == ',' || group == '.') {
        field->mark = group == ',' ? '.' : ',';
        marks &= group == ',' ? DECIMAL_POINT : DECIMAL_COMMA;
    } else {
        field->mark = (char)(*rest == ',' || *rest == '.' ? *rest : 0);
    }
    const char *end = marks ? number_scan(plain, marks, &field->value) : NULL;
    return end && *end == '\0';
}

static bool is_unit(const char *text)
{
    struct unit unit;
    bool starts_well = is_letter(*text) || *text == '%' || (unsigned char)*text >= 0x80;
    return starts_well && unit_parse(text, &unit);
}

static bool read_number(struct csv_field *field, enum decimal_mark marks)
{
    const char *end = number_scan(field->text, marks, &field->value);
    if (!end) {
        return false;
    }
    const char *unit = text_skip_spaces(end);
    if (*unit != '\0' && !is_unit(unit)) {
        return read_grouped(field, marks);
    }
    const char *mark = strpbrk(field->text, ".,");
    if (mark && mark < end) {
        field->mark = *mark;
        field->doubtful = number_may_be_grouped(field->text, *mark);
    }
    field->unit = unit;
    return true;
}

static void classify(struct csv_field *field, enum decimal_mark marks, bool cut_short)
{
    field->text = text_trim(field->store);
    field->unit = "";
    field->mark = 0;
    field->doubtful = false;
    if (*field->text == '\0') {
        field->kind = cut_short ? CSV_TEXT : CSV_BLANK;
    } else if (!cut_short && read_number(field, marks)) {
        field->kind = CSV_NUMBER;
    } else {
        field->kind = is_gap(field->text) ? CSV_GAP : CSV_TEXT;
    }
}

static bool by_spaces(const struct splitter *splitter)
{
    return splitter->separator[0] == ' ';
}

/* Between spaces, a unit in brackets stays with its name: "t (s)  x (m)". */
static size_t separator_length(const struct splitter *splitter, const char *text)
{
    if (by_spaces(splitter)) {
        bool before_unit = text[0] == ' ' && (text[1] == '(' || text[1] == '[');
        return before_unit ? 0 : strspn(text, " \t");
    }
    bool found = *text == splitter->separator[0] && text_starts_with(text, splitter->separator);
    return found ? strlen(splitter->separator) : 0;
}

/* NULL if the quote is a stray one. It may span lines, but never swallows a row of numbers. */
static const char *closing_quote(const char *opening)
{
    for (const char *c = opening + 1; *c && c - opening < LONGEST_QUOTATION; c++) {
        if (*c == '"' && *++c != '"') {
            return c - 1;
        }
        if (*c == '\n' && (is_digit(c[1]) || c[1] == '-')) {
            break;
        }
    }
    return NULL;
}

static void keep(struct csv_field *field, size_t *length, char c)
{
    if (*length < CSV_FIELD_SIZE) {
        field->store[*length] = (char)(is_control(c) ? ' ' : c);
    }
    ++*length;
}

bool splitter_next_field(struct splitter *splitter, struct csv_field *field)
{
    if (!splitter->in_row) {
        return false;
    }
    size_t length = 0;
    const char *c = splitter->at + strspn(splitter->at, by_spaces(splitter) ? " \t" : " ");
    const char *closing = *c == '"' ? closing_quote(c) : NULL;
    if (closing) {
        for (c++; c < closing; c += *c == '"' ? 2 : 1) {
            splitter->line += *c == '\n';
            keep(field, &length, *c);
        }
        c = closing + 1;
    }
    for (; *c && *c != '\n' && separator_length(splitter, c) == 0; c++) {
        keep(field, &length, *c);
    }
    size_t separator = separator_length(splitter, c);
    splitter->at = c + separator;
    splitter->in_row = separator > 0;

    bool cut_short = length >= CSV_FIELD_SIZE;
    field->store[cut_short ? CSV_FIELD_SIZE : length] = '\0';
    if (cut_short) {
        text_copy_into(field->store, CSV_FIELD_SIZE, field->store);
    }
    classify(field, splitter->marks, cut_short);
    return true;
}

bool splitter_next_row(struct splitter *splitter)
{
    struct csv_field unread;
    while (splitter_next_field(splitter, &unread)) {
    }
    if (splitter->line > 0 && *splitter->at == '\n') {
        splitter->at++;
    }
    splitter->line++;
    splitter->in_row = *splitter->at != '\0';
    return splitter->in_row;
}

bool splitter_take_comment(struct splitter *splitter)
{
    const char *start = splitter->at + strspn(splitter->at, " ");
    if (*start != '#' || starts_with_formula_error(start) ||
        (!by_spaces(splitter) && separator_length(splitter, start + 1) > 0)) {
        return false;
    }
    splitter->at = start + 1;
    return true;
}
