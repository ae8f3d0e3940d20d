#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/windows/system.h"

struct wide widen(const char *utf8)
{
    struct wide wide;
    if (MultiByteToWideChar(CP_UTF8, 0, utf8, -1, wide.text, WIDE_SIZE) == 0) {
        wide.text[0] = L'\0';
    }
    return wide;
}

HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

FILE *file_open(const char *path, const char *mode)
{
    char private_mode[8];
    snprintf(private_mode, sizeof private_mode, "%sN", mode); /* N: not inherited */
    return _wfopen(widen(path).text, widen(private_mode).text);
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
    HANDLE handle = CreateFileW(widen(path).text, access, SHARED, NULL, disposition, 0, NULL);
    succeeded(handle != INVALID_HANDLE_VALUE);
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

bool file_exists(const char *path)
{
    return GetFileAttributesW(widen(path).text) != INVALID_FILE_ATTRIBUTES;
}

bool file_is_directory(const char *path)
{
    DWORD attributes = GetFileAttributesW(widen(path).text);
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
    struct wide whole;
    return _wfullpath(whole.text, widen(path).text, WIDE_SIZE) &&
           wcsncmp(whole.text, L"\\\\.\\", 4) == 0;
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
    struct wide whole;
    DWORD length = GetFullPathNameW(widen(path).text, WIDE_SIZE, whole.text, NULL);
    HANDLE linked = GetFileAttributesW(widen(path).text) & FILE_ATTRIBUTE_REPARSE_POINT
                        ? open_handle(path, 0, OPEN_EXISTING)
                        : INVALID_HANDLE_VALUE;
    if (linked != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(linked, whole.text, WIDE_SIZE, 0);
        CloseHandle(linked);
    }
    errno = length ? ENAMETOOLONG : ENOENT;
    return length > 0 && length < WIDE_SIZE &&
           WideCharToMultiByte(CP_UTF8, 0, whole.text, -1, target, (int)size, NULL, NULL) > 0;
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
    return succeeded(
        MoveFileExW(widen(new_path).text, widen(path).text, MOVEFILE_REPLACE_EXISTING));
}

bool file_make_directory(const char *path)
{
    return succeeded(CreateDirectoryW(widen(path).text, NULL));
}

bool file_remove(const char *path)
{
    return succeeded(DeleteFileW(widen(path).text));
}
