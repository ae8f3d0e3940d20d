/* A growable string. Start with `struct buffer buffer = {0};`.
 *
 * Running out of memory is remembered and later additions do nothing, so a caller adds all that it
 * has and asks buffer_status() once. */
#ifndef TEXT_BUFFER_H
#define TEXT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

struct buffer {
    char *bytes; /* ends in a zero byte; NULL until something is added */
    size_t length, capacity;
    bool failed;
};

void buffer_add(struct buffer *buffer, const char *text);
void buffer_add_bytes(struct buffer *buffer, const char *bytes, size_t count);
void buffer_add_char(struct buffer *buffer, char c);

/* If `other` ran out of memory, then so has this one. */
void buffer_add_buffer(struct buffer *buffer, const struct buffer *other);

/* As number_format() writes it. Prefer this to %g, which follows the locale. */
void buffer_add_number(struct buffer *buffer, double value);

void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Never NULL. */
const char *buffer_text(const struct buffer *buffer);

enum status buffer_status(const struct buffer *buffer, struct error *error);

/* Shortens the text to `length` bytes, and keeps the memory. */
void buffer_truncate(struct buffer *buffer, size_t length);

void buffer_free(struct buffer *buffer);

/* Adds one cell of a CSV file that stays text: quoted if need be, on one line, and with an
 * apostrophe in front if a spreadsheet would run it as a formula. */
void csv_add_text(struct buffer *buffer, const char *text);

/* Adds a whole row of one, with its line end. */
void csv_add_numbers(struct buffer *buffer, const double *values, int count);

#endif
