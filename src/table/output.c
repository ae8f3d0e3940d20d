#include "table/output.h"

#include <errno.h>
#include <string.h>

#include "platform/process.h"
#include "text/words.h"

enum {
    LONGEST_DRAFT_NAME = 240, /* bytes after the prefix; most file systems allow 255 in all */
};

bool path_is_stdout(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool path_is_stream(const char *path)
{
    /* These names may lead to a regular file, but it is the shell's, and is open already. */
    return path_is_stdout(path) || text_starts_with(path, "/dev/std") ||
           text_starts_with(path, "/dev/fd/") || text_starts_with(path, "/proc/self/fd/") ||
           file_is_device(path);
}

enum status output_failure(const char *path, int cause, struct error *error)
{
    if (cause == EBUSY || cause == EEXIST) { /* the file is claimed, or its new name is taken */
        return FAIL(error, STATUS_FAILED, "another command is writing %s", path);
    }
    return FAIL(error, STATUS_FAILED, "cannot write %s: %s",
                path_is_stdout(path) ? "the output" : path, strerror(cause ? cause : EIO));
}

static enum status check_old_file(const char *path, bool force, struct error *error)
{
    if (!force && file_is_regular(path)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s exists; give --force to overwrite it", path);
    }
    FILE *old = file_claim(path, CLAIM_EXISTING);
    if (old) {
        fclose(old);
    }
    return old || errno == ENOENT ? STATUS_OK : output_failure(path, errno, error);
}

/* Every writer of a file picks the same draft, so that a second one finds it claimed. */
static bool name_draft(struct output *output)
{
    const char *name = path_last_part(output->target);
    int folder_length = (int)(name - output->target);
    while (strlen(name) > LONGEST_DRAFT_NAME || (*name & 0xC0) == 0x80) {
        name++; /* to the start of a UTF-8 character */
    }
    errno = *name ? ENAMETOOLONG : ENOENT;
    return *name && snprintf(output->draft, PATH_SIZE, "%.*s.draft-%s", folder_length,
                             output->target, name) < PATH_SIZE;
}

static FILE *claim_draft(const char *draft)
{
    FILE *abandoned = file_claim(draft, CLAIM_EXISTING); /* by a command that was killed */
    if (abandoned) {
        file_remove(draft);
        fclose(abandoned);
    }
    return file_claim(draft, CLAIM_NEW);
}

static enum status open_draft(struct output *output, struct error *error)
{
    TRY(check_old_file(output->path, output->force, error));
    if (file_follow_links(output->path, output->target, PATH_SIZE) && name_draft(output)) {
        output->stream = claim_draft(output->draft);
    }
    if (!output->stream && errno == EACCES) {
        return FAIL(error, STATUS_FAILED, "cannot write %s: %s in its folder", output->path,
                    strerror(errno));
    }
    if (!output->stream) {
        return output_failure(output->path, errno, error);
    }
    file_copy_permissions(output->target, output->stream);
    signals_remove_if_killed(output->draft);
    return STATUS_OK;
}

enum status output_open(struct output *output, const char *path, bool force, struct error *error)
{
    *output = (struct output){.force = force};
    path = path ? path : "-";
    if (snprintf(output->path, PATH_SIZE, "%s", path) >= PATH_SIZE) {
        return output_failure(path, ENAMETOOLONG, error);
    }
    if (!path_is_stream(path)) {
        return open_draft(output, error);
    }
    if (path_is_stdout(path)) {
        output->stream = stdout;
        return STATUS_OK;
    }
    snprintf(output->draft, PATH_SIZE, "%s%s", strchr("/\\", *path) ? "" : "./", path);
    output->stream = file_open(path, "ab");
    return output->stream ? STATUS_OK : output_failure(path, errno, error);
}

void output_add(struct output *output, const struct buffer *text)
{
    if (output->cause == 0 && text->failed) {
        output->cause = ENOMEM;
    }
    if (output->cause == 0 &&
        (fwrite(buffer_text(text), 1, text->length, output->stream) < text->length ||
         fflush(output->stream) != 0)) {
        output->cause = errno ? errno : EIO;
    }
}

static enum status finish(struct output *output, struct error *error)
{
    bool is_draft = output->target[0];
    if (output->cause == 0 && (fflush(output->stream) != 0 || ferror(output->stream) ||
                               (is_draft && !output->is_interim && !file_sync(output->stream)))) {
        output->cause = errno ? errno : EIO;
    }
    if (output->cause != 0 && output->cause != EPIPE) {
        return output_failure(output->path, output->cause, error);
    }
    /* Some other program may have taken the name while we worked. */
    return is_draft ? check_old_file(output->path, output->force, error) : STATUS_OK;
}

/* The draft stays claimed until it is renamed or removed. */
static void release(struct output *output, bool renamed)
{
    if (output->stream && output->target[0]) {
        signals_keep_if_killed(output->draft);
        if (!renamed) {
            file_remove(output->draft);
        }
    }
    if (output->stream && output->stream != stdout) {
        fclose(output->stream);
    }
    output->stream = NULL;
}

enum status output_close_all(struct output *outputs, int count, enum status status,
                             struct error *error)
{
    for (int i = 0; i < count && status == STATUS_OK; i++) {
        status = outputs[i].stream ? finish(&outputs[i], error) : STATUS_OK;
    }
    for (struct output *output = outputs; output < outputs + count; output++) {
        if (status == STATUS_OK && output->stream && output->target[0] &&
            !file_replace(output->draft, output->target)) {
            status =
                FAIL(error, STATUS_FAILED, "cannot replace %s: %s", output->path, strerror(errno));
        }
        release(output, status == STATUS_OK);
    }
    return status;
}

enum status output_close(struct output *output, enum status status, struct error *error)
{
    return output_close_all(output, 1, status, error);
}

enum status output_check(const char *path, bool force, struct error *error)
{
    if (path_is_stream(path)) {
        return STATUS_OK; /* to open and close a pipe would end its reader */
    }
    struct output output;
    TRY(output_open(&output, path, force, error));
    release(&output, false);
    return STATUS_OK;
}

enum status output_write(const char *path, bool force, const struct buffer *text,
                         struct error *error)
{
    struct output output;
    TRY(buffer_status(text, error));
    TRY(output_open(&output, path, force, error));
    output_add(&output, text);
    return output_close(&output, STATUS_OK, error);
}

enum status output_flush_stdout(struct error *error)
{
    struct output output = {.stream = stdout, .path = "-"};
    return output_close(&output, STATUS_OK, error);
}

bool path_with_extension(char changed[PATH_SIZE], const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    bool has_extension = dot && dot > path && !strpbrk(dot - 1, "/\\");
    size_t stem = has_extension ? (size_t)(dot - path) : strlen(path);
    return stem < PATH_SIZE &&
           snprintf(changed, PATH_SIZE, "%.*s%s", (int)stem, path, extension) < PATH_SIZE;
}

char *output_fresh_name(char path[PATH_SIZE], const char *stem, const char *extension)
{
    char scenario[PATH_SIZE];
    bool fits = snprintf(path, PATH_SIZE, "%s%s", stem, extension) < PATH_SIZE;
    for (int number = 2;
         fits && (file_exists(path) ||
                  (path_with_extension(scenario, path, ".ini") && file_exists(scenario)));
         number++) {
        fits = snprintf(path, PATH_SIZE, "%s-%d%s", stem, number, extension) < PATH_SIZE;
    }
    return path;
}

enum status row_file_open(struct row_file *file, const char *path, bool force, struct error *error)
{
    *file = (struct row_file){0};
    if (snprintf(file->path, sizeof file->path, "%s", path ? path : "-") >= PATH_SIZE) {
        return output_failure(path, ENAMETOOLONG, error);
    }
    char target[PATH_SIZE];
    if (path_is_stream(path)) {
        file->stream = path_is_stdout(path) ? stdout : file_open(path, "ab");
    } else {
        TRY(output_check(path, force, error));
        if (file_follow_links(path, target, sizeof target)) {
            file->is_new = !force || !file_exists(target);
            file->stream = file_claim(target, file->is_new ? CLAIM_NEW : CLAIM_EXISTING);
        }
        file->is_regular = file->is_untouched = file->stream != NULL;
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
