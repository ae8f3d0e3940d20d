/* A CSV file that grows by whole rows, and has one writer. Rows wait in memory until they are sent,
 * and a write that fails halfway is taken back. A command opens all its files before it sends to
 * any, since opening changes nothing. */
#ifndef TABLE_ROW_FILE_H
#define TABLE_ROW_FILE_H

#include "table/output.h"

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
