/* Reading a whole file. */
#ifndef TEXT_FILE_H
#define TEXT_FILE_H

#include "text/buffer.h"

#define MEBIBYTE ((size_t)1 << 20)

/* Fills the empty buffer `bytes` with the file as it is; decode_text() makes text of it. A file
 * larger than `limit` is refused at once, with a message that calls it `kind` ("a scenario").
 * "-" is stdin. Messages name the path. After a failure there is nothing to free. */
enum status file_read(const char *path, size_t limit, const char *kind, struct buffer *bytes,
                      struct error *error);

/* The same, and then decode_text(). */
enum status file_read_text(const char *path, size_t limit, const char *kind, struct buffer *text,
                           const char **encoding, struct error *error);

#endif
