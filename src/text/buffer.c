#include "text/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/number.h"
#include "text/words.h"

/* Makes room for `count` more bytes and the closing zero. */
static bool reserve(struct buffer *buffer, size_t count)
{
    if (buffer->failed || count > SIZE_MAX / 4 - buffer->length) {
        buffer->failed = true;
        return false;
    }
    size_t needed = buffer->length + count + 1;
    if (buffer->bytes && needed <= buffer->capacity) {
        return true;
    }
    size_t doubled = 2 * buffer->capacity + 64;
    size_t capacity = needed > doubled ? needed : doubled;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void buffer_add_bytes(struct buffer *buffer, const char *bytes, size_t count)
{
    if (!reserve(buffer, count)) {
        return;
    }
    if (count > 0) {
        memcpy(buffer->bytes + buffer->length, bytes, count);
    }
    buffer->length += count;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char c)
{
    buffer_add_bytes(buffer, &c, 1);
}

void buffer_add_buffer(struct buffer *buffer, const struct buffer *other)
{
    buffer_add_bytes(buffer, other->bytes, other->length);
    buffer->failed |= other->failed;
}

void buffer_add_number(struct buffer *buffer, double value)
{
    char text[NUMBER_SIZE];
    buffer_add(buffer, number_format(text, value));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !reserve(buffer, (size_t)length)) {
        buffer->failed = true;
        return;
    }
    va_start(arguments, format);
    vsnprintf(buffer->bytes + buffer->length, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->length += (size_t)length;
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

enum status buffer_status(const struct buffer *buffer, struct error *error)
{
    return buffer->failed ? FAIL_MEMORY(error) : STATUS_OK;
}

void buffer_truncate(struct buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void csv_add_text(struct buffer *buffer, const char *text)
{
    /* Spreadsheets in many languages split at semicolons, and gnuplot reads '#' as a comment. */
    const char *quote = strpbrk(text, ",;\"#") ? "\"" : "";
    bool is_formula = strspn(text_skip_spaces(text), "=+-@") > 0;
    buffer_printf(buffer, "%s%s", quote, is_formula ? "'" : "");
    for (const char *c = text; *c; c++) {
        if (*c == '"') {
            buffer_add_char(buffer, '"');
        }
        buffer_add_char(buffer, (char)(is_control(*c) ? ' ' : *c));
    }
    buffer_add(buffer, quote);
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
