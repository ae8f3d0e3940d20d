#include "text/file.h"

#include <errno.h>
#include <string.h>

#include "platform/files.h"
#include "text/words.h"

enum {
    DOS_END_OF_FILE = 0x1a,
};

/* Like the locale, these belong to the whole process. The library has no --encoding. */
static const char *named_encoding;
static bool has_encoding_option;

/* Returns false if the file holds more than `limit` bytes. */
static bool read_within(FILE *file, size_t limit, struct buffer *bytes)
{
    if (fseek(file, 0, SEEK_END) == 0) { /* a pipe's size shows only as it is read */
        if (file_position(file) > (long long)limit) {
            return false;
        }
        rewind(file);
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

static bool has_mark(const struct buffer *bytes, const char *mark, size_t length)
{
    return bytes->length >= length && memcmp(bytes->bytes, mark, length) == 0;
}

/* UTF-32 comes first, because its mark starts like UTF-16's. */
static const char *encoding_of(const struct buffer *bytes)
{
    static const struct {
        const char *mark, *name;
        size_t length;
    } MARKS[] = {{"\xff\xfe\0\0", "UTF-32LE", 4},
                 {"\0\0\xfe\xff", "UTF-32BE", 4},
                 {"\xff\xfe", "UTF-16LE", 2},
                 {"\xfe\xff", "UTF-16BE", 2},
                 {"\xef\xbb\xbf", "UTF-8", 3}};
    for (int i = 0; i < COUNT_OF(MARKS); i++) {
        if (has_mark(bytes, MARKS[i].mark, MARKS[i].length)) {
            return MARKS[i].name;
        }
    }
    return named_encoding ? named_encoding : "UTF-8";
}

/* False if the bytes do not fit the encoding. */
static bool convert(struct buffer *text, const char *encoding)
{
    size_t length = 0;
    char *converted = encoding_to_utf8(encoding, buffer_text(text), text->length, &length);
    bool failed = !converted && errno == ENOMEM;
    buffer_free(text);
    *text = (struct buffer){converted, length, length + 1, failed};
    return converted != NULL;
}

/* Drops byte order marks and makes every line end '\n'. False at a byte that no text holds. */
static bool tidy(struct buffer *text)
{
    char *bytes = text->bytes;
    size_t kept = 0;
    for (size_t i = 0, length; i < text->length; i += length) {
        uint32_t code = (unsigned char)bytes[i];
        length = code < 0x80 ? 1 : (size_t)utf8_read(bytes + i, &code);
        if (length == 0 || code < '\a') {
            return false;
        }
        if (code == '\r') {
            length += text_starts_with(bytes + i, "\r\r\n") ? 2 : bytes[i + 1] == '\n';
            bytes[kept++] = '\n';
        } else if (code >= 0x80 && code < 0xa0) { /* a terminal would obey these */
            bytes[kept++] = ' ';
        } else if (code != DOS_END_OF_FILE && code != 0xfeff) {
            for (size_t j = 0; j < length; j++) {
                bytes[kept++] = bytes[i + j];
            }
        }
    }
    buffer_truncate(text, kept);
    return true;
}

enum status decode_text(struct buffer *text, struct error *error)
{
    enum status status = STATUS_OK;
    const char *name = encoding_of(text);
    buffer_add(text, "");
    if (has_mark(text, "PK\3\4", 4) || has_mark(text, "\xd0\xcf\x11\xe0", 4)) {
        status = FAIL(error, STATUS_BAD_INPUT,
                      "this is a workbook, a document or a zip archive: save it as CSV or plain "
                      "text, or unpack it");
    } else if (text->failed || !(text_same(name, "UTF-8") || convert(text, name)) || !tidy(text)) {
        status =
            text->failed
                ? FAIL_MEMORY(error)
                : FAIL(error, STATUS_BAD_INPUT, "this is not text in %s: save it as UTF-8%s", name,
                       has_encoding_option ? ", or name its encoding, as in --encoding gbk or "
                                             "--encoding windows-1252"
                                           : "");
    }
    if (status != STATUS_OK) {
        buffer_free(text);
    }
    return status;
}

enum status decode_set_encoding(const char *name, struct error *error)
{
    struct buffer nothing = {0};
    bool known = !name || convert(&nothing, name);
    buffer_free(&nothing);
    named_encoding = known ? name : NULL;
    has_encoding_option = true;
    return known ? STATUS_OK
                 : FAIL(error, STATUS_BAD_INPUT,
                        "--encoding: this system knows no '%.60s'; names look like gbk, "
                        "windows-1252, shift_jis or utf-16le",
                        name);
}

enum status file_read_text(const char *path, size_t limit, const char *kind, struct buffer *text,
                           struct error *error)
{
    TRY(file_read(path, limit, kind, text, error));
    enum status status = decode_text(text, error);
    return EXPLAINED(status, error, "%s: ", path);
}
