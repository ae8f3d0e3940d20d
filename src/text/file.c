#include "text/file.h"

#include <errno.h>
#include <string.h>

#include "platform/files.h"
#include "text/decode.h"

/* 0 for a pipe, whose size shows only as it is read. */
static long long size_of(FILE *file)
{
    if (fseek(file, 0, SEEK_END) != 0) {
        return 0;
    }
    long long size = file_position(file);
    rewind(file);
    return size;
}

/* Returns false if the file holds more than `limit` bytes. */
static bool read_within(FILE *file, size_t limit, struct buffer *bytes)
{
    if (size_of(file) > (long long)limit) {
        return false;
    }
    char block[16384];
    size_t count;
    do {
        count = fread(block, 1, sizeof block, file);
        if (count > limit - bytes->length) {
            return false;
        }
        buffer_add_bytes(bytes, block, count);
    } while (count == sizeof block && !bytes->failed);
    return true;
}

enum status file_read(const char *path, size_t limit, const char *kind, struct buffer *bytes,
                      struct error *error)
{
    if (file_is_directory(path)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is a folder, not %s", path, kind);
    }
    FILE *file = strcmp(path, "-") == 0 ? stdin : file_open(path, "rb");
    if (!file) {
        enum status status = errno == ENOENT ? STATUS_BAD_INPUT : STATUS_FAILED;
        return FAIL(error, status, "cannot read %s: %s", path, strerror(errno));
    }
    enum status status;
    if (!read_within(file, limit, bytes)) {
        status = FAIL(error, STATUS_BAD_INPUT, "%s is larger than %zu MiB, the limit for %s", path,
                      limit / MEBIBYTE, kind);
    } else if (ferror(file)) {
        status = FAIL(error, STATUS_FAILED, "cannot read %s: %s", path, strerror(errno));
    } else {
        status = buffer_status(bytes, error);
    }
    if (file != stdin) {
        fclose(file);
    }
    if (status != STATUS_OK) {
        buffer_free(bytes);
    }
    return status;
}

enum status file_read_text(const char *path, size_t limit, const char *kind, struct buffer *text,
                           const char **encoding, struct error *error)
{
    struct buffer bytes = {0};
    TRY(file_read(path, limit, kind, &bytes, error));
    enum status status = decode_text(buffer_text(&bytes), bytes.length, text, encoding, error);
    buffer_free(&bytes);
    if (status != STATUS_OK) {
        error_prefix(error, "%s: ", path);
    }
    return status;
}
