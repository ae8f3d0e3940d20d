/* Files. Every name is UTF-8, on Windows too. A call that fails returns false, NULL or -1 and
 * leaves the cause in errno. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum {
    PATH_SIZE = 4096,
};

/* fopen; give "b" in the mode. Programs that we start do not inherit the file. */
FILE *file_open(const char *path, const char *mode);

/* A nameless binary file, to write and read. It vanishes when closed, and is not inherited. */
FILE *file_temporary(void);

enum claim {
    CLAIM_EXISTING, /* fails with ENOENT if there is no such file */
    CLAIM_NEW,      /* fails with EEXIST if the name is taken */
};

/* Opens a file for binary writing, without changing it. Until it is closed or the process ends,
 * any other claim fails with EBUSY. It can be read, renamed or removed meanwhile. */
FILE *file_claim(const char *path, enum claim claim);

bool file_exists(const char *path);
bool file_is_directory(const char *path);

/* False for what cannot be cut or replaced: a pipe, a terminal, /dev/null, or nothing at all. */
bool file_is_regular(const char *path);

/* A pipe, a terminal, /dev/null or the like. */
bool file_is_device(const char *path);

/* Whether both exist and are one file, however each is spelt or linked. */
bool file_is_same(const char *path, const char *other_path);
bool file_stream_is_same(FILE *stream, const char *path);

/* Where a write to `path` would go, though no file need be there yet. The result starts with a
 * folder, if only with "./". */
bool file_follow_links(const char *path, char *target, size_t size);

/* What follows the folders. */
const char *path_last_part(const char *path);

/* Gives `file` the permissions and owner of the file at `path`, as far as we are allowed to. */
void file_copy_permissions(const char *path, FILE *file);

/* Waits until the system has put on the disk what was flushed to it. */
bool file_sync(FILE *file);

/* ftell, beyond 2 GB too. */
long long file_position(FILE *file);

/* Flushes the file, cuts it to `size` bytes and moves to its new end. It clears the stream's
 * error, so it also serves to take back a half-written row after the disk has filled. */
bool file_truncate(FILE *file, long long size);

/* Renames in one step, over `path` if that exists: a reader sees the old file or the new. */
bool file_replace(const char *new_path, const char *path);

bool file_remove(const char *path);
bool file_make_directory(const char *path);

/* Converts from the encoding of this name to a UTF-8 string from malloc, of `length` bytes. NULL
 * with the cause in errno: EINVAL for an unknown name, EILSEQ for bytes that do not fit, ENOMEM. */
char *encoding_to_utf8(const char *name, const char *bytes, size_t count, size_t *length);

#endif
