/* Lists of points, however their numbers are set apart. */
#include <stdio.h>

#include "scenario/parameters/value.h"
#include "text/number.h"
#include "text/units.h"
#include "text/words.h"

static const char *skip_punctuation(const char *text)
{
    for (;; text++) {
        text = text_skip_spaces(text);
        if (*text == '\0' || !strchr(",:()[]", *text)) {
            return text;
        }
    }
}

/* Reads a number and any unit, and moves `text` past them. */
static enum status read_length(const char **text, enum decimal_mark marks, double *length,
                               struct error *error)
{
    const char *end = number_scan(*text, marks, length);
    if (!end) {
        return FAIL(error, STATUS_BAD_INPUT, "a number was expected at '%.20s'", *text);
    }
    const char *unit = text_skip_spaces(end);
    int letters = 0;
    while (is_letter(unit[letters]) && letters < NAME_SIZE) {
        letters++;
    }
    *text = unit + letters;

    char digits[NUMBER_SIZE];
    char quantity[NUMBER_SIZE + NAME_SIZE + 1];
    snprintf(quantity, sizeof quantity, "%s %.*s", number_format(digits, *length), letters, unit);
    return quantity_parse(quantity, "m", length, error);
}

static enum status read_pairs(const char *text, enum decimal_mark marks, struct point_list *points,
                              struct error *error)
{
    int numbers = 0;
    while (*(text = skip_punctuation(text))) {
        if (*text == ';') {
            if (numbers % 2 != 0) {
                break;
            }
            text++;
            continue;
        }
        if (numbers == 2 * MAX_POINTS) {
            return FAIL(error, STATUS_BAD_INPUT, "too many points: the limit is %d", MAX_POINTS);
        }
        vec2 *point = &points->at[numbers / 2];
        TRY(read_length(&text, marks, numbers % 2 ? &point->y : &point->x, error));
        numbers++;
    }
    points->count = numbers / 2;
    if (numbers % 2 != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "point %d lacks its second number; write pairs, as in '0 0.03; 0.2 0.01'",
                    points->count + 1);
    }
    return STATUS_OK;
}

enum status points_parse(const char *text, struct point_list *points, struct error *error)
{
    /* A comma is a decimal mark only where there is no point, and that reading gives pairs. */
    if (!strchr(text, '.') && read_pairs(text, DECIMAL_COMMA, points, error) == STATUS_OK) {
        return STATUS_OK;
    }
    *points = (struct point_list){0};
    return read_pairs(text, DECIMAL_POINT, points, error);
}
