/* Files that we write. None replaces another unless the user says so. */
#ifndef TABLE_OUTPUT_H
#define TABLE_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#include "text/buffer.h"

enum {
    PATH_SIZE = 4096,
};

/* NULL or "-". */
bool path_is_stdout(const char *path);

/* Says that a write failed; `cause` is an errno. */
enum status output_failure(const char *path, int cause, struct error *error);

/* Refuses a regular file that exists, unless `force`; the message names --force. */
enum status output_check(const char *path, bool force, struct error *error);

/* Opens for binary writing, after that check. A NULL path, or "-", gives stdout. */
enum status output_open(const char *path, bool force, FILE **file, struct error *error);

/* Reports any write that has failed. Flushes stdout, and closes any other. A reader that has closed
 * its pipe, as `head` does, is no failure. */
enum status output_close(FILE *file, const char *path, struct error *error);

/* All three at once. It also reports a buffer that ran out of memory. */
enum status output_write(const char *path, bool force, const struct buffer *text,
                         struct error *error);

/* Ends the writing of a draft. After success it takes the place of `path` in one step; if `status`
 * is a failure already, it is removed. */
enum status output_replace(const char *draft, const char *path, enum status status,
                           struct error *error);

/* The first of "flip.csv", "flip-2.csv", ... that is free, and has no ".ini" of its name beside it.
 * `extension` includes its dot. Returns `path`. */
char *output_fresh_name(char path[PATH_SIZE], const char *stem, const char *extension);

/* `path` with another extension. False if that is too long. */
bool path_with_extension(char changed[PATH_SIZE], const char *path, const char *extension);

#endif
