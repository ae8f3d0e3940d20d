#include "table/output.h"

#include <errno.h>
#include <string.h>

#include "platform/files.h"

bool path_is_stdout(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

enum status output_failure(const char *path, int cause, struct error *error)
{
    return FAIL(error, STATUS_FAILED, "cannot write %s: %s",
                path_is_stdout(path) ? "the output" : path, strerror(cause ? cause : EIO));
}

enum status output_check(const char *path, bool force, struct error *error)
{
    if (!path_is_stdout(path) && !force && file_is_regular(path)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s exists; give --force to overwrite it", path);
    }
    return STATUS_OK;
}

enum status output_open(const char *path, bool force, FILE **file, struct error *error)
{
    if (path_is_stdout(path)) {
        *file = stdout;
        return STATUS_OK;
    }
    TRY(output_check(path, force, error));
    /* Creating fails if another process has taken the name since the check. */
    *file = file_exists(path) ? file_open(path, "wb") : file_create(path);
    return *file ? STATUS_OK : output_failure(path, errno, error);
}

enum status output_close(FILE *file, const char *path, struct error *error)
{
    /* An earlier write that failed has left its cause in errno. */
    bool failed = fflush(file) != 0 || ferror(file);
    int cause = errno;
    if (file != stdout && fclose(file) != 0 && !failed) {
        failed = true;
        cause = errno;
    }
    return failed && cause != EPIPE ? output_failure(path, cause, error) : STATUS_OK;
}

enum status output_write(const char *path, bool force, const struct buffer *text,
                         struct error *error)
{
    FILE *file = NULL;
    TRY(buffer_status(text, error));
    TRY(output_open(path, force, &file, error));
    fwrite(buffer_text(text), 1, text->length, file);
    return output_close(file, path, error);
}

enum status output_replace(const char *draft, const char *path, enum status status,
                           struct error *error)
{
    if (status == STATUS_OK && !file_replace(draft, path)) {
        status = output_failure(path, errno, error);
    }
    if (status != STATUS_OK) {
        file_remove(draft);
    }
    return status;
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
