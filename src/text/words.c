#include "text/words.h"

#include <limits.h>
#include <stdio.h>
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

char *text_cut(char *text, char separator)
{
    char *rest = text ? strchr(text, separator) : NULL;
    if (rest) {
        *rest++ = '\0';
    }
    return rest;
}

char *text_next_item(char **rest)
{
    char *item = *rest;
    *rest = text_cut(item, ',');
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

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* The fewest letters to add, drop, change or swap to make one word the other. */
static int count_slips(const char *a, int a_length, const char *b, int b_length)
{
    int rows[3][SUGGESTION_SIZE] = {{0}}; /* slips between the starts of the words */
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            int changed = to_lower(a[i - 1]) != to_lower(b[j - 1]);
            row[j] = least(above[j - 1] + changed, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

/* Two for each slip, so that other kinds of nearness can rank between. INT_MAX if far. */
static int distance_to(const char *typed, const char *name)
{
    int length = (int)strlen(typed);
    int slips = count_slips(typed, length, name, (int)strlen(name));
    int allowed = least(least(length - 1, 3), 1 + (length - 1) / 4);
    int distance = slips <= allowed ? 2 * slips : INT_MAX;
    return length >= 2 && text_starts_with(name, typed) ? least(distance, 3) : distance;
}

struct suggestion suggestion_for(const char *typed)
{
    return (struct suggestion){.typed = typed, .distance = INT_MAX};
}

void suggestion_consider(struct suggestion *suggestion, const char *name)
{
    const char *typed = suggestion->typed;
    if (strlen(typed) >= SUGGESTION_SIZE || strlen(name) >= SUGGESTION_SIZE) {
        return;
    }
    int distance = distance_to(typed, name);
    const char *dot = strrchr(name, '.');
    if (dot) {
        /* The right key, with no section or under the wrong one. */
        const char *typed_dot = strrchr(typed, '.');
        int key_distance = distance_to(typed_dot ? typed_dot + 1 : typed, dot + 1);
        if (key_distance < INT_MAX) {
            distance = least(distance, key_distance + (typed_dot ? 5 : 1));
        }
    }
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->best, sizeof suggestion->best, "%s", name);
    }
}

const char *suggestion_phrase(struct suggestion *suggestion)
{
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean '%s'?",
             suggestion->best);
    return suggestion->best[0] ? suggestion->phrase : "";
}
