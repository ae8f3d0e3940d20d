#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "platform/windows/system.h"

FILE *file_open(const char *path, const char *mode)
{
    char private_mode[8];
    snprintf(private_mode, sizeof private_mode, "%sN", mode); /* N: not inherited */
    wchar_t *wide_path = wide_from_utf8(path);
    wchar_t *wide_mode = wide_from_utf8(private_mode);
    FILE *file = wide_path && wide_mode ? _wfopen(wide_path, wide_mode) : NULL;
    free(wide_path);
    free(wide_mode);
    return file;
}

FILE *file_create(const char *path)
{
    const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    wchar_t *wide = wide_from_utf8(path);
    int descriptor = wide ? _wopen(wide, flags, _S_IREAD | _S_IWRITE) : -1;
    free(wide);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !file) {
        _close(descriptor);
    }
    return file;
}

static DWORD attributes_of(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes;
}

bool file_exists(const char *path)
{
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

bool file_is_directory(const char *path)
{
    DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

static bool identify(HANDLE handle, BY_HANDLE_FILE_INFORMATION *facts)
{
    return handle != INVALID_HANDLE_VALUE && GetFileType(handle) == FILE_TYPE_DISK &&
           GetFileInformationByHandle(handle, facts);
}

/* False for a folder, a device, or nothing at all. */
static bool identify_path(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    const DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    wchar_t *wide = wide_from_utf8(path);
    HANDLE handle =
        wide ? CreateFileW(wide, 0, shared, NULL, OPEN_EXISTING, 0, NULL) : INVALID_HANDLE_VALUE;
    free(wide);
    bool known = identify(handle, facts);
    if (handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    return known;
}

bool file_is_regular(const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    return identify_path(path, &facts);
}

static bool is_file_at(const BY_HANDLE_FILE_INFORMATION *facts, const char *path)
{
    BY_HANDLE_FILE_INFORMATION other;
    return identify_path(path, &other) &&
           facts->dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           facts->nFileIndexHigh == other.nFileIndexHigh &&
           facts->nFileIndexLow == other.nFileIndexLow;
}

bool file_is_same(const char *path, const char *other_path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    return identify_path(path, &facts) && is_file_at(&facts, other_path);
}

bool file_stream_is_same(FILE *stream, const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    return identify(handle_of(stream), &facts) && is_file_at(&facts, path);
}

/* Links are rare on Windows, and are not followed. */
char *file_real_path(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    wchar_t *whole = wide ? _wfullpath(NULL, wide, 0) : NULL;
    char *real = whole ? utf8_from_wide(whole) : NULL;
    free(wide);
    free(whole);
    return real;
}

long long file_position(FILE *file)
{
    return _ftelli64(file);
}

/* Leaves in errno why a system call failed, if it did. */
static bool succeeded(BOOL result)
{
    if (!result) {
        DWORD cause = GetLastError();
        errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    }
    return result;
}

bool file_truncate(FILE *file, long long size)
{
    fflush(file); /* on a full disk this fails, and what it drops was to be cut anyway */
    clearerr(file);
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = size};
    BOOL cut = SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end);
    return succeeded(cut) && _fseeki64(file, size, SEEK_SET) == 0;
}

bool file_replace(const char *new_path, const char *path)
{
    wchar_t *from = wide_from_utf8(new_path);
    wchar_t *to = wide_from_utf8(path);
    bool moved = from && to && succeeded(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING));
    free(from);
    free(to);
    return moved;
}

bool file_remove(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    bool removed = wide && succeeded(DeleteFileW(wide));
    free(wide);
    return removed;
}

bool file_claim(FILE *file)
{
    /* Windows keeps readers out of locked bytes, so lock one that lies far beyond any data. */
    OVERLAPPED place = {.OffsetHigh = 0x7fffffff};
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx(handle_of(file), flags, 0, 1, 0, &place) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void file_use_binary_stdio(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}
