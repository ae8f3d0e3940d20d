/* Cutting a scenario's text into lines, names and values. */
#include "scenario/sections.h"

/* A Chinese keyboard types wide forms of ASCII. Returns the narrow one, or 0. */
static char narrow_form(uint32_t code)
{
    enum {
        WIDE_OFFSET = 0xfee0,
    };
    switch (code) {
    case 0x3002:
        return '.';
    case 0x3010:
        return '[';
    case 0x3011:
        return ']';
    default:
        return (char)(code > WIDE_OFFSET + ' ' && code <= WIDE_OFFSET + '~' ? code - WIDE_OFFSET
                                                                            : 0);
    }
}

/* In place, up to the first of the characters in `stops`. */
static void narrow(char *text, const char *stops)
{
    char *end = text;
    while (*text) {
        uint32_t code = 0;
        int length = utf8_read(text, &code);
        char plain = narrow_form(code);
        if (length > 0 && plain) {
            text += length - 1;
            *text = plain;
        }
        *end = *text++;
        if (strchr(stops, *end++)) {
            break;
        }
    }
    memmove(end, text, strlen(text) + 1);
}

static bool is_blank(const char *text)
{
    text = text_skip_spaces(text);
    return *text == '\0' || *text == '#' || *text == ';' || text_starts_with(text, "//");
}

int line_take(const char **text, struct buffer *line)
{
    buffer_truncate(line, 0);
    bool is_comment = false;
    for (int lines = 1;; lines++) {
        const char *start = *text + strspn(*text, " \t");
        size_t length = strcspn(start, "\n");
        *text = start + length + (start[length] == '\n');
        while (length > 0 && strchr(" \t", start[length - 1])) {
            length--;
        }
        is_comment = is_comment || (lines == 1 && length > 0 && strchr("#;/", *start));
        bool goes_on = !is_comment && length >= 2 && strncmp(start + length - 2, " \\", 2) == 0;
        buffer_add_bytes(line, start, length - goes_on);
        if (!goes_on) {
            return lines;
        }
    }
}

enum status line_split(char *text, struct line *line, struct error *error)
{
    narrow(text, "=:"); /* the value may be a title */
    text = text_trim(text);
    *line = (struct line){LINE_BLANK, NULL, NULL};
    if (is_blank(text)) {
        return STATUS_OK;
    }
    bool is_section = text[0] == '[';
    char *mark = strpbrk(text, is_section ? "]" : "=:");
    if (!mark || mark == text || (is_section && !is_blank(mark + 1))) {
        return FAIL(
            error, STATUS_BAD_INPUT, "'%.60s' is neither '[section]' nor 'key = value'%s", text,
            strspn(text, "0123456789") > 0 ? "; to continue a line, end it with ' \\'" : "");
    }
    *mark = '\0';
    line->kind = is_section ? LINE_SECTION : LINE_SETTING;
    line->name = text_unquote(text_trim(is_section ? text + 1 : text));
    line->value = text_trim(mark + 1);
    return STATUS_OK;
}

char *line_clean_value(char *value, enum parameter_type type)
{
    if (type == PARAMETER_TEXT) {
        char *inside = text_unquote(value);
        if (inside != value) {
            return inside;
        }
    } else {
        narrow(value, "");
    }
    for (char *c = value; *c; c++) {
        bool after_space = c == value || c[-1] == ' ' || c[-1] == '\t';
        bool is_comment =
            *c == '#' || (*c == ';' && type != PARAMETER_POINTS && type != PARAMETER_PATH);
        if (type == PARAMETER_TEXT ? is_comment && after_space
                                   : is_comment || text_starts_with(c, "//")) {
            *c = '\0';
            break;
        }
    }
    return text_unquote(text_trim(value));
}

void line_add_value(struct buffer *text, const char *value)
{
    bool starts_plainly = value[0] == '\0' || is_letter(value[0]) || is_digit(value[0]) ||
                          value[0] == '-' || value[0] == '(';
    bool plain =
        starts_plainly && !strpbrk(value, "#\\") && !strstr(value, " ;") && !strstr(value, "\t;");
    buffer_printf(text, plain ? "%s" : "\"%s\"", value);
}
