#include "text/words.h"

#include <stdlib.h>
#include <string.h>

bool text_starts_with(const char *text, const char *start)
{
    for (; *start; text++, start++) {
        if (to_lower(*text) != to_lower(*start)) {
            return false;
        }
    }
    return true;
}

bool text_same(const char *a, const char *b)
{
    return text_starts_with(a, b) && a[strlen(b)] == '\0';
}

bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text);
    size_t end_length = strlen(end);
    return length >= end_length && text_same(text + length - end_length, end);
}

/* Of the character that starts `text`, if it is one of these; all of them are beyond ASCII. */
static size_t length_among(const char *text, const char *characters)
{
    char first[5] = {0};
    uint32_t code;
    size_t length = (size_t)utf8_read(text, &code);
    return length > 0 && strstr(characters, memcpy(first, text, length)) ? length : 0;
}

size_t text_space_length(const char *text)
{
    return (unsigned char)*text < 0x80
               ? *text == ' ' || (*text >= '\t' && *text <= '\r')
               : length_among(text, "\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000");
}

size_t text_minus_length(const char *text)
{
    return (unsigned char)*text < 0x80 ? *text == '-'
                                       : length_among(text, "\u2212\u2013\u2010\u2011\uff0d");
}

const char *text_skip_spaces(const char *text)
{
    for (size_t length; (length = text_space_length(text)) > 0;) {
        text += length;
    }
    return text;
}

char *text_trim(char *text)
{
    text += text_skip_spaces(text) - text;
    char *end = text;
    for (char *c = text; *c;) {
        size_t space = text_space_length(c);
        if (space > 0) {
            c += space;
        } else {
            end = ++c;
        }
    }
    *end = '\0';
    return text;
}

char *text_unquote(char *text)
{
    static const char *const PAIRS[][2] = {
        {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"”", "”"}, {"«", "»"},
    };
    size_t length = strlen(text);
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        size_t open = strlen(PAIRS[i][0]);
        size_t close = strlen(PAIRS[i][1]);
        if (length >= open + close && text_starts_with(text, PAIRS[i][0]) &&
            text_ends_with(text, PAIRS[i][1])) {
            text[length - close] = '\0';
            return text + open;
        }
    }
    return text;
}

char *text_lower(char *text)
{
    for (char *c = text; *c; c++) {
        *c = to_lower(*c);
    }
    return text;
}

char *text_next_item(char **rest)
{
    char *item = *rest;
    *rest = strchr(item, ',');
    if (*rest) {
        *(*rest)++ = '\0';
    }
    return text_trim(item);
}

char *text_copy_into(char *copy, size_t size, const char *text)
{
    size_t length = strlen(text);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && (text[length] & 0xc0) == 0x80) {
            length--;
        }
    }
    memmove(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *text_copy(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* The least code point that needs each length. */
static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};

int utf8_read(const char *text, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return 0;
    }
    int length = bytes[0] < 0xe0 ? 2 : (bytes[0] < 0xf0 ? 3 : 4);
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = value >= 0xd800 && value < 0xe000;
    if (value < LEAST[length] || is_surrogate || value > 0x10ffff) {
        return 0;
    }
    *code = value;
    return length;
}

void utf8_add(struct buffer *buffer, uint32_t code)
{
    static const uint32_t LEAD[] = {0, 0, 0xc0, 0xe0, 0xf0};
    int length = 1;
    while (length < 4 && code >= LEAST[length + 1]) {
        length++;
    }
    char bytes[4];
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (char)(LEAD[length] | code);
    buffer_add_bytes(buffer, bytes, (size_t)length);
}
