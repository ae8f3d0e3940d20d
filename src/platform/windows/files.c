#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/system.h"

wchar_t *wide_from_utf8(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = count > 0 ? malloc((size_t)count * sizeof *wide) : NULL;
    if (!wide) {
        errno = ENOMEM;
        return NULL;
    }
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *utf8_from_wide(const wchar_t *text)
{
    int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = count > 0 ? malloc((size_t)count) : NULL;
    if (utf8) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, count, NULL, NULL);
    }
    return utf8;
}

HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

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

/* Windows' own tmpfile wants to write at the root of the drive. */
FILE *file_temporary(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    bool is_named = GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"bf", 0, path);
    return is_named ? _wfopen(path, L"w+bTDN") : NULL; /* T, D: cached, and deleted when closed */
}

static const DWORD SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/* Leaves in errno why a system call failed, if it did. */
static bool succeeded(BOOL result)
{
    static const struct {
        DWORD code;
        int cause;
    } CAUSES[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT}, {ERROR_PATH_NOT_FOUND, ENOENT}, {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},      {ERROR_INVALID_NAME, EINVAL},
    };
    if (!result) {
        DWORD code = GetLastError();
        errno = EACCES;
        for (size_t i = 0; i < sizeof CAUSES / sizeof *CAUSES; i++) {
            errno = CAUSES[i].code == code ? CAUSES[i].cause : errno;
        }
    }
    return result;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition)
{
    wchar_t *wide = wide_from_utf8(path);
    HANDLE handle =
        wide ? CreateFileW(wide, access, SHARED, NULL, disposition, 0, NULL) : INVALID_HANDLE_VALUE;
    succeeded(handle != INVALID_HANDLE_VALUE);
    free(wide);
    return handle;
}

FILE *file_claim(const char *path, enum claim claim)
{
    HANDLE handle =
        open_handle(path, GENERIC_WRITE, claim == CLAIM_NEW ? CREATE_NEW : OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    /* Windows keeps readers out of locked bytes, so lock one that lies far beyond any data. */
    OVERLAPPED place = {.OffsetHigh = 0x7fffffff};
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    bool is_taken =
        !LockFileEx(handle, flags, 0, 1, 0, &place) && GetLastError() == ERROR_LOCK_VIOLATION;
    int descriptor = is_taken ? -1 : _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(handle);
        errno = is_taken ? EBUSY : EMFILE;
        return NULL;
    }
    FILE *file = _fdopen(descriptor, "wb");
    if (!file) {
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
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING);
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

/* NUL, CON and their kin have a whole path that starts as a pipe's does. */
bool file_is_device(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    wchar_t *whole = wide ? _wfullpath(NULL, wide, 0) : NULL;
    bool is_device = whole && wcsncmp(whole, L"\\\\.\\", 4) == 0;
    free(wide);
    free(whole);
    return is_device;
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

const char *path_last_part(const char *path)
{
    for (const char *end; (end = strpbrk(path, "/\\:"));) {
        path = end + 1;
    }
    return path;
}

/* A link to a file that does not exist yet is not followed. */
bool file_follow_links(const char *path, char *target, size_t size)
{
    enum {
        LONGEST = 4096
    };
    wchar_t whole[LONGEST];
    wchar_t *wide = wide_from_utf8(path);
    DWORD length = wide ? GetFullPathNameW(wide, LONGEST, whole, NULL) : 0;
    free(wide);
    HANDLE linked = attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT
                        ? open_handle(path, 0, OPEN_EXISTING)
                        : INVALID_HANDLE_VALUE;
    if (linked != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(linked, whole, LONGEST, 0);
        CloseHandle(linked);
    }
    errno = length ? ENAMETOOLONG : ENOENT;
    return length > 0 && length < LONGEST &&
           WideCharToMultiByte(CP_UTF8, 0, whole, -1, target, (int)size, NULL, NULL) > 0;
}

void file_copy_permissions(const char *path, FILE *file)
{
    (void)path; /* On Windows a file takes them from its folder. */
    (void)file;
}

bool file_sync(FILE *file)
{
    return succeeded(FlushFileBuffers(handle_of(file)));
}

long long file_position(FILE *file)
{
    return _ftelli64(file);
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

bool file_make_directory(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    bool made = wide && succeeded(CreateDirectoryW(wide, NULL));
    free(wide);
    return made;
}

bool file_remove(const char *path)
{
    wchar_t *wide = wide_from_utf8(path);
    bool removed = wide && succeeded(DeleteFileW(wide));
    free(wide);
    return removed;
}
