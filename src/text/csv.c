#include "text/csv.h"

#include <string.h>

#include "text/words.h"

static bool looks_like_formula(const char *text)
{
    char first = *text_skip_spaces(text);
    return first != '\0' && strchr("=+-@", first);
}

void csv_add_text(struct buffer *buffer, const char *text)
{
    /* Spreadsheets in many languages split at semicolons, and gnuplot reads '#' as a comment. */
    bool quoted = strpbrk(text, ",;\"#") != NULL;
    if (quoted) {
        buffer_add_char(buffer, '"');
    }
    if (looks_like_formula(text)) {
        buffer_add_char(buffer, '\'');
    }
    for (const char *c = text; *c; c++) {
        if (*c == '"') {
            buffer_add_char(buffer, '"');
        }
        buffer_add_char(buffer, (char)(is_control(*c) ? ' ' : *c));
    }
    if (quoted) {
        buffer_add_char(buffer, '"');
    }
}

void csv_add_numbers(struct buffer *buffer, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            buffer_add_char(buffer, ',');
        }
        buffer_add_number(buffer, values[i]);
    }
    buffer_add_char(buffer, '\n');
}
