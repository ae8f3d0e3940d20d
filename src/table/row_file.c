#include "table/row_file.h"

#include <errno.h>

#include "platform/files.h"

static enum status claim(struct row_file *file, bool force, struct error *error)
{
    TRY(output_check(file->path, force, error));
    char target[PATH_SIZE];
    if (file_follow_links(file->path, target, sizeof target)) {
        file->is_new = !force || !file_exists(target);
        file->stream = file_claim(target, file->is_new ? CLAIM_NEW : CLAIM_EXISTING);
    }
    if (!file->stream) {
        return output_failure(file->path, errno == EEXIST ? EBUSY : errno, error);
    }
    file->is_regular = file->is_untouched = true;
    return STATUS_OK;
}

enum status row_file_open(struct row_file *file, const char *path, bool force, struct error *error)
{
    *file = (struct row_file){0};
    if (snprintf(file->path, sizeof file->path, "%s", path ? path : "-") >= PATH_SIZE) {
        return output_failure(path, ENAMETOOLONG, error);
    }
    if (path_is_stream(path)) {
        file->stream = path_is_stdout(path) ? stdout : file_open(path, "ab");
    } else {
        TRY(claim(file, force, error));
    }
    if (!file->stream) {
        return output_failure(path, errno, error);
    }
    /* One write for each batch, so that a process killed between two leaves no half row. */
    setvbuf(file->stream, NULL, _IONBF, 0);
    return STATUS_OK;
}

enum status row_file_extend(struct row_file *file, const char *path, struct error *error)
{
    TRY(row_file_open(file, path, true, error));
    if (file->is_regular && fseek(file->stream, 0, SEEK_END) == 0) {
        file->sent = file_position(file->stream);
    }
    return STATUS_OK;
}

enum status row_file_send(struct row_file *file, struct error *error)
{
    enum status status = buffer_status(&file->rows, error);
    size_t length = file->rows.length;
    if (status != STATUS_OK || length == 0) {
        return status;
    }
    if (file->is_untouched && !file_truncate(file->stream, file->sent)) {
        return output_failure(file->path, errno, error);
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
    file->is_untouched = false;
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
    char target[PATH_SIZE];
    if (file->stream && file->is_new && file->sent == 0 &&
        file_follow_links(file->path, target, sizeof target)) {
        file_remove(target);
    } else if (file->stream && file->is_regular && !file_sync(file->stream) &&
               status == STATUS_OK) {
        status = output_failure(file->path, errno, error);
    }
    if (file->stream && file->stream != stdout) {
        fclose(file->stream);
    }
    file->stream = NULL;
    buffer_free(&file->rows);
    return status;
}
