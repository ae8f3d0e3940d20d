/* The system's converter of text encodings. */
#ifndef PLATFORM_ENCODING_H
#define PLATFORM_ENCODING_H

#include <stddef.h>

/* Converts from the encoding of this name to a UTF-8 string from malloc, of `length` bytes. NULL
 * with the cause in errno: EINVAL for an unknown name, EILSEQ for bytes that do not fit, ENOMEM. */
char *encoding_to_utf8(const char *name, const char *bytes, size_t count, size_t *length);

#endif
