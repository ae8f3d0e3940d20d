/* Reading a whole file, and turning the bytes that an editor or a spreadsheet saved into text. */
#ifndef TEXT_FILE_H
#define TEXT_FILE_H

#include "text/buffer.h"

#define MEBIBYTE ((size_t)1 << 20)

/* Fills the empty buffer `bytes` with the file as it is. A file larger than `limit` is refused at
 * once, with a message that calls it `kind` ("a scenario"). "-" is stdin. Messages name the path.
 * After a failure there is nothing to free. */
enum status file_read(const char *path, size_t limit, const char *kind, struct buffer *bytes,
                      struct error *error);

/* The same, and then decode_text(). */
enum status file_read_text(const char *path, size_t limit, const char *kind, struct buffer *text,
                           struct error *error);

/* Turns a file's bytes into valid UTF-8 that has no byte order mark and no zero byte, and whose
 * lines end in '\n' alone. A byte order mark or --encoding names their encoding; else it is UTF-8.
 * On success text->bytes is not NULL; after a failure there is nothing to free. */
enum status decode_text(struct buffer *text, struct error *error);

/* Gives decode_text() the value of --encoding, or NULL if the user gave none. The name is not
 * copied. Call it before any thread starts. */
enum status decode_set_encoding(const char *name, struct error *error);

#endif
