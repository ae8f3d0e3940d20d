/* From the bytes that an editor or a spreadsheet saved to plain UTF-8. */
#ifndef TEXT_DECODE_H
#define TEXT_DECODE_H

#include "text/buffer.h"

/* Fills the empty buffer `text` with valid UTF-8 that has no byte order mark and no zero byte, and
 * whose lines end in '\n' alone. Chooses among UTF-8, UTF-16, UTF-32, GBK and Windows-1252, and
 * names its choice in `encoding`, which may be NULL. A workbook or a picture is
 * refused. On success text->bytes is not NULL; after a failure there is nothing to free. */
enum status decode_text(const char *bytes, size_t count, struct buffer *text, const char **encoding,
                        struct error *error);

/* From now on decode_text() takes this encoding, or chooses again if it is NULL. The name is not
 * copied. It is for --encoding, and so is set before any thread starts. */
enum status decode_set_encoding(const char *name, struct error *error);

#endif
