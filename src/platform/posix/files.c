#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *file_open(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (file) {
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    }
    return file;
}

FILE *file_create(const char *path)
{
    return file_open(path, "wbx");
}

bool file_exists(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool file_is_directory(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool file_is_regular(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static bool is_file_at(const struct stat *facts, const char *path)
{
    struct stat other;
    return stat(path, &other) == 0 && facts->st_dev == other.st_dev &&
           facts->st_ino == other.st_ino;
}

bool file_is_same(const char *path, const char *other_path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && is_file_at(&facts, other_path);
}

bool file_stream_is_same(FILE *stream, const char *path)
{
    struct stat facts;
    return fstat(fileno(stream), &facts) == 0 && is_file_at(&facts, path);
}

char *file_real_path(const char *path)
{
    return realpath(path, NULL);
}

long long file_position(FILE *file)
{
    return ftello(file);
}

bool file_truncate(FILE *file, long long size)
{
    fflush(file); /* on a full disk this fails, and what it drops was to be cut anyway */
    clearerr(file);
    return ftruncate(fileno(file), (off_t)size) == 0 && fseeko(file, (off_t)size, SEEK_SET) == 0;
}

bool file_replace(const char *new_path, const char *path)
{
    return rename(new_path, path) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool file_claim(FILE *file)
{
    /* Some network file systems have no locks; that is no reason to refuse the work. */
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void file_use_binary_stdio(void)
{
    /* POSIX has no text mode. */
}
