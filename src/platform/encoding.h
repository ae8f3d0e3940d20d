/* The one text encoding whose tables are too large to carry: the system has them. */
#ifndef PLATFORM_ENCODING_H
#define PLATFORM_ENCODING_H

#include <stddef.h>

/* Converts GBK, in which Chinese Windows saves text, to a UTF-8 string from malloc. NULL if the
 * bytes are not GBK, or the system cannot convert them. */
char *encoding_from_gbk(const char *bytes, size_t count);

#endif
