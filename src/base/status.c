#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A limit such as "%.40s" counts bytes, and can cut a character of UTF-8 in two. */
static void tidy(char *line)
{
    char *kept = line;
    for (const char *at = line; *at;) {
        unsigned char first = (unsigned char)*at;
        int wanted = 1 + (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0), length = 1;
        while (length < wanted && ((unsigned char)at[length] & 0xc0) == 0x80) {
            length++;
        }
        if (length < wanted) {
            *kept++ = '?';
        } else if (first < ' ' || first == 0x7f) {
            *kept++ = ' ';
        } else {
            memmove(kept, at, (size_t)length);
            kept += length;
        }
        at += length;
    }
    *kept = '\0';
}

void error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    tidy(error->message);
}

void error_prefix(struct error *error, const char *format, ...)
{
    struct error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s", cause.message);
    tidy(error->message);
}
