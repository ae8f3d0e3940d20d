/* Code points in and out of UTF-8. */
#ifndef TEXT_UTF8_H
#define TEXT_UTF8_H

#include <stdint.h>

#include "text/buffer.h"

/* Reads the code point that starts `text`, and returns its length in bytes: 0 if it is malformed.
 * Never reads past a zero byte. */
int utf8_read(const char *text, uint32_t *code);

void utf8_add(struct buffer *buffer, uint32_t code);

#endif
