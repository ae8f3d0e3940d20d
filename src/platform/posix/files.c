#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for F_OFD_SETLK */
#endif
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/files.h"

static FILE *keep_private(FILE *file)
{
    if (file) {
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    }
    return file;
}

FILE *file_open(const char *path, const char *mode)
{
    return keep_private(fopen(path, mode));
}

FILE *file_temporary(void)
{
    return keep_private(tmpfile());
}

/* Takes the lock if it is free. An SMB share keeps others from reading or writing what is locked
 * (flock(2)), so it is one byte far beyond any data. It belongs to the open file, not the process.
 */
static bool is_locked_by_another(int descriptor)
{
#ifdef F_OFD_SETLK
    struct flock lock = {
        .l_type = F_WRLCK, .l_start = (off_t)1 << (8 * sizeof(off_t) - 2), .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &lock) != 0 && (errno == EAGAIN || errno == EACCES);
#else
    return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
#endif
}

FILE *file_claim(const char *path, enum claim claim)
{
    int flags = O_WRONLY | O_CLOEXEC | (claim == CLAIM_NEW ? O_CREAT | O_EXCL : 0);
    int descriptor = open(path, flags, 0666);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file) {
        if (descriptor >= 0) {
            close(descriptor);
        }
        return NULL;
    }
    /* Some network file systems have no locks; that is no reason to refuse the work. The last
     * holder may have renamed the file between our opening and our locking it. */
    if (is_locked_by_another(descriptor) || !file_stream_is_same(file, path)) {
        fclose(file);
        errno = EBUSY;
        return NULL;
    }
    return file;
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

bool file_is_device(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode);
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

const char *path_last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_follow_links(const char *path, char *target, size_t size)
{
    enum {
        MOST_LINKS = 40 /* as in Linux */
    };
    size_t length = (size_t)snprintf(target, size, "%s%s", *path == '/' ? "" : "./", path);
    for (int links = 0; links < MOST_LINKS && length < size; links++) {
        char link[PATH_MAX] = {0};
        if (readlink(target, link, sizeof link - 1) < 0) {
            return true;
        }
        size_t folder = *link == '/' ? 0 : (size_t)(path_last_part(target) - target);
        length = folder + (size_t)snprintf(target + folder, size - folder, "%s", link);
    }
    errno = length < size ? ELOOP : ENAMETOOLONG;
    return false;
}

void file_copy_permissions(const char *path, FILE *file)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        return;
    }
    /* Only root can give a file away, but any member of its group can keep that. */
    bool keeps_group = fchown(fileno(file), old.st_uid, old.st_gid) == 0 ||
                       fchown(fileno(file), (uid_t)-1, old.st_gid) == 0;
    fchmod(fileno(file), old.st_mode & (S_IRWXU | S_IRWXO | (keeps_group ? S_IRWXG : 0)));
}

bool file_sync(FILE *file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP; /* none to be had */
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

bool file_make_directory(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

char *encoding_to_utf8(const char *name, const char *bytes, size_t count, size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    size_t room = 4 * count; /* no character is longer in UTF-8 */
    char *text = calloc(room + 1, 1);
    char *from = (char *)bytes; /* iconv only reads it */
    char *to = text;
    int cause = text ? EILSEQ : ENOMEM;
    /* The second call gives up a last letter that was waiting for its accent. */
    if (text && iconv(converter, &from, &count, &to, &room) != (size_t)-1 &&
        iconv(converter, NULL, NULL, &to, &room) != (size_t)-1) {
        *length = (size_t)(to - text);
    } else {
        free(text);
        text = NULL;
    }
    iconv_close(converter);
    errno = cause;
    return text;
}
