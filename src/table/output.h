/* A finished file. It is written as a hidden draft beside its path, and takes the place of the old
 * file only when it is whole and on the disk. A command opens all its outputs before its work:
 *
 *     struct output outputs[2] = {0};
 *     status = output_open(&outputs[0], path, force, error);    and the same for [1]
 *     status = work(outputs, error);                            with output_add or table_write
 *     return output_close_all(outputs, 2, status, error);       after a failure too
 *
 * A file that is read while it grows is a row_file instead. */
#ifndef TABLE_OUTPUT_H
#define TABLE_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#include "platform/files.h"
#include "text/buffer.h"

/* All zeros is an output that is not in use, and is safe to close. */
struct output {
    FILE *stream;
    char path[PATH_SIZE];   /* as the user gave it */
    char target[PATH_SIZE]; /* the file to replace, with links followed; empty for a stream */
    /* Where another program, such as gnuplot, is to overwrite our empty draft. It has the path's
     * extension, and cannot be taken for an option, a command or a URL. Empty for stdout. */
    char draft[PATH_SIZE];
    bool force;
    bool is_interim; /* a later version follows soon, so closing does not wait for the disk */
    int cause;       /* errno of the first write that failed */
};

/* NULL, "-" or "/dev/stdout". */
bool path_is_stdout(const char *path);

/* What can only be written straight to: stdout, a pipe, a terminal or another device. */
bool path_is_stream(const char *path);

/* Says that a write failed; `cause` is an errno. */
enum status output_failure(const char *path, int cause, struct error *error);

/* Fails as output_open would, but leaves nothing open or changed. */
enum status output_check(const char *path, bool force, struct error *error);

/* Refuses a file that exists, unless `force`; one that is read-only; and one that has a writer.
 * Until output_close, every other writer is refused. */
enum status output_open(struct output *output, const char *path, bool force, struct error *error);

/* Writes at once. Closing reports a write that failed, and a text that ran out of memory. */
void output_add(struct output *output, const struct buffer *text);

/* If `status` is a failure already, the draft is dropped and the message is kept. A reader that has
 * closed its pipe, as `head` does, is no failure. */
enum status output_close(struct output *output, enum status status, struct error *error);

/* The same, but no old file is replaced until all the drafts are whole. */
enum status output_close_all(struct output *outputs, int count, enum status status,
                             struct error *error);

/* Opens, adds and closes. */
enum status output_write(const char *path, bool force, const struct buffer *text,
                         struct error *error);

/* Reports a failure of anything that was printed to stdout. */
enum status output_flush_stdout(struct error *error);

/* The first of "flip.csv", "flip-2.csv", ... that is free, and has no ".ini" of its name beside it.
 * `extension` includes its dot. Returns `path`. */
char *output_fresh_name(char path[PATH_SIZE], const char *stem, const char *extension);

/* `path` with another extension. False if that is too long. */
bool path_with_extension(char changed[PATH_SIZE], const char *path, const char *extension);

/* A CSV file that grows by whole rows, and has one writer. Rows wait in memory until they are sent,
 * and a write that fails halfway is taken back. A command opens all its files before it sends to
 * any, since opening changes nothing. */

enum {
    ROW_FILE_BATCH = 256 * 1024, /* bytes that are worth a write of their own */
};

/* All zeros is a file that is not in use: every call does nothing. */
struct row_file {
    FILE *stream;
    char path[PATH_SIZE];
    bool is_regular;    /* so it can be cut */
    bool is_untouched;  /* no rows have been sent yet */
    bool is_new;        /* we created it */
    bool reader_left;   /* it is a pipe, and the other end has closed */
    long long sent;     /* bytes */
    struct buffer rows; /* still to be sent */
};

/* `path` and `force` are as for output_open. What the file held stays until the first rows are
 * sent. Close the file after a failure too. */
enum status row_file_open(struct row_file *file, const char *path, bool force, struct error *error);

/* The same, but a file that exists keeps what it holds, and grows from its end. */
enum status row_file_extend(struct row_file *file, const char *path, struct error *error);

enum status row_file_send(struct row_file *file, struct error *error);

/* With the rows that wait. */
long long row_file_size(const struct row_file *file);
enum status row_file_cut(struct row_file *file, long long size, struct error *error);

/* Drops the rows that wait, and flushes the others to the disk. A file that we created and left
 * empty is removed. Returns `status` if that is a failure already, and keeps its message. */
enum status row_file_close(struct row_file *file, enum status status, struct error *error);

#endif
