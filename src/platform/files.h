/* Files. Every name is UTF-8, on Windows too. A call that fails returns false, NULL or -1 and
 * leaves the cause in errno. */
#ifndef PLATFORM_FILES_H
#define PLATFORM_FILES_H

#include <stdbool.h>
#include <stdio.h>

/* fopen; give "b" in the mode. Programs that we start do not inherit the file. */
FILE *file_open(const char *path, const char *mode);

/* Opens a new file for binary writing. Fails with EEXIST if the name is taken. */
FILE *file_create(const char *path);

bool file_exists(const char *path);
bool file_is_directory(const char *path);

/* False for what cannot be cut or replaced: a pipe, a terminal, /dev/null, or nothing at all. */
bool file_is_regular(const char *path);

/* Whether both exist and are one file, however each is spelt or linked. */
bool file_is_same(const char *path, const char *other_path);
bool file_stream_is_same(FILE *stream, const char *path);

/* The whole path of a file that exists, with links followed; from malloc. */
char *file_real_path(const char *path);

/* ftell, beyond 2 GB too. */
long long file_position(FILE *file);

/* Flushes the file, cuts it to `size` bytes and moves to its new end. It clears the stream's
 * error, so it also serves to take back a half-written row after the disk has filled. */
bool file_truncate(FILE *file, long long size);

/* Renames in one step, over `path` if that exists: a reader sees the old file or the new. */
bool file_replace(const char *new_path, const char *path);

bool file_remove(const char *path);

/* Claims the file until it is closed or the process ends. False only if another process has it. */
bool file_claim(FILE *file);

/* Stops Windows from translating line ends on stdin and stdout. */
void file_use_binary_stdio(void);

#endif
