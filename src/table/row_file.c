#include "table/row_file.h"

#include <errno.h>

#include "platform/files.h"

static enum status open_stream(struct row_file *file, const char *path, bool force, bool extend,
                               struct error *error)
{
    *file = (struct row_file){0};
    if (snprintf(file->path, sizeof file->path, "%s", path ? path : "-") >= PATH_SIZE) {
        return output_failure(path, ENAMETOOLONG, error);
    }
    file->is_new = !path_is_stdout(path) && !file_exists(path);
    if (!extend || path_is_stdout(path)) {
        TRY(output_open(path, force, &file->stream, error));
    } else {
        file->stream = file_open(path, "ab");
    }
    if (!file->stream) {
        return output_failure(path, errno, error);
    }
    /* One write for each batch, so that a killed process leaves no half row. */
    setvbuf(file->stream, NULL, _IONBF, 0);
    file->is_regular = !path_is_stdout(path) && file_is_regular(path);
    if (file->is_regular && fseek(file->stream, 0, SEEK_END) == 0) {
        file->sent = file_position(file->stream);
    }
    return STATUS_OK;
}

enum status row_file_open(struct row_file *file, const char *path, bool force, struct error *error)
{
    return open_stream(file, path, force, false, error);
}

enum status row_file_extend(struct row_file *file, const char *path, struct error *error)
{
    return open_stream(file, path, true, true, error);
}

enum status row_file_send(struct row_file *file, struct error *error)
{
    enum status status = buffer_status(&file->rows, error);
    size_t length = file->rows.length;
    if (status != STATUS_OK || length == 0) {
        return status;
    }
    if (file->reader_left || fwrite(file->rows.bytes, 1, length, file->stream) == length) {
        file->sent += (long long)length;
    } else if (errno == EPIPE) {
        file->reader_left = true;
    } else {
        status = output_failure(file->path, errno, error);
        if (file->is_regular) {
            file_truncate(file->stream, file->sent);
        }
    }
    clearerr(file->stream);
    buffer_truncate(&file->rows, 0);
    return status;
}

long long row_file_size(const struct row_file *file)
{
    return file->sent + (long long)file->rows.length;
}

enum status row_file_cut(struct row_file *file, long long size, struct error *error)
{
    if (size >= file->sent) {
        buffer_truncate(&file->rows, (size_t)(size - file->sent));
        return STATUS_OK;
    }
    buffer_truncate(&file->rows, 0);
    if (!file->is_regular || !file_truncate(file->stream, size)) {
        return FAIL(error, STATUS_FAILED, "cannot take back the rows already written to %s",
                    file->path);
    }
    file->sent = size;
    return STATUS_OK;
}

enum status row_file_close(struct row_file *file, enum status status, struct error *error)
{
    if (file->stream) {
        struct error ignored;
        enum status closed =
            output_close(file->stream, file->path, status == STATUS_OK ? error : &ignored);
        status = status == STATUS_OK ? closed : status;
    }
    file->stream = NULL;
    buffer_free(&file->rows);
    return status;
}
