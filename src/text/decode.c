#include "text/decode.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/encoding.h"
#include "text/utf8.h"
#include "text/words.h"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    DOS_END_OF_FILE = 0x1a,
    SAMPLED_UNITS = 256,
};

static const char WESTERN[] = "Windows-1252";

/* NULL while each file's encoding is guessed. Like the locale, it belongs to the whole process. */
static const char *named_encoding;

/* Text in units of `width` bytes starts with a byte order mark, or holds much ASCII. */
static bool looks_wide(const struct buffer *bytes, size_t width, bool big_endian)
{
    size_t units = bytes->length / width < SAMPLED_UNITS ? bytes->length / width : SAMPLED_UNITS;
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t unit = 0;
        for (size_t j = 0; j < width; j++) {
            size_t place = i * width + (big_endian ? j : width - 1 - j);
            unit = unit << 8 | (unsigned char)bytes->bytes[place];
        }
        if (i == 0 && unit == BYTE_ORDER_MARK) {
            return true;
        }
        ascii += unit >= '\t' && unit <= '~';
    }
    return 3 * ascii > units;
}

static bool is_utf8(const struct buffer *text)
{
    for (size_t i = 0; i < text->length;) {
        uint32_t code;
        int length = (unsigned char)text->bytes[i] < 0x80 ? 1 : utf8_read(text->bytes + i, &code);
        if (length == 0) {
            return false;
        }
        i += (size_t)length;
    }
    return true;
}

/* Much Western text is valid GBK too. But a common Chinese character is two high bytes, while an
 * accented letter stands alone, or inside a Latin word. */
static bool looks_chinese(const char *bytes, size_t count)
{
    long long votes = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        if ((unsigned char)bytes[i] >= 0x80) {
            bool inside_word =
                i > 0 && is_letter(bytes[i - 1]) && i + 2 < count && is_letter(bytes[i + 2]);
            votes += (unsigned char)bytes[++i] >= 0xa1 && !inside_word ? 1 : -1;
        }
    }
    return votes > 0;
}

/* Adds the bytes as UTF-8. False if they do not fit the encoding. */
static bool add_converted(struct buffer *text, const char *encoding, const char *bytes,
                          size_t count)
{
    size_t length = 0;
    char *converted = encoding_to_utf8(encoding, bytes, count, &length);
    if (!converted) {
        text->failed |= errno == ENOMEM;
        return false;
    }
    buffer_add_bytes(text, converted, length);
    free(converted);
    return true;
}

/* The last guess takes any bytes. Systems differ on the five that Windows-1252 leaves unused, so
 * those become the replacement character. */
static bool add_western(struct buffer *text, const char *bytes)
{
    for (;; bytes++) {
        size_t run = strcspn(bytes, "\x81\x8d\x8f\x90\x9d");
        if (run > 0 && !add_converted(text, WESTERN, bytes, run)) {
            return false;
        }
        bytes += run;
        if (*bytes == '\0') {
            return true;
        }
        buffer_add(text, "\ufffd");
    }
}

/* Release 1.0's choice, kept so that its files read the same. It never grows: any other encoding
 * has to be named. Returns NULL if the bytes are not text. */
static const char *convert_by_guess(struct buffer *bytes, struct buffer *text)
{
    /* UTF-32 comes first, because its mark starts like UTF-16's. */
    static const char *const WIDE[] = {"UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE"};
    for (int i = 0; i < COUNT_OF(WIDE); i++) {
        if (looks_wide(bytes, i < 2 ? 4 : 2, i % 2 == 1)) {
            return add_converted(text, WIDE[i], bytes->bytes, bytes->length) ? WIDE[i] : NULL;
        }
    }
    if (strlen(bytes->bytes) < bytes->length) {
        return NULL;
    }
    if (is_utf8(bytes)) {
        *text = *bytes;
        *bytes = (struct buffer){0};
        return "UTF-8";
    }
    if (looks_chinese(bytes->bytes, bytes->length) &&
        add_converted(text, "GBK", bytes->bytes, bytes->length)) {
        return "GBK";
    }
    return add_western(text, bytes->bytes) ? WESTERN : NULL;
}

/* Drops byte order marks and makes every line end '\n'. False at a byte that no text holds. */
static bool tidy(struct buffer *text)
{
    char *bytes = text->bytes;
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        if (bytes[i] == '\xef' && text_starts_with(bytes + i, "\ufeff")) {
            i += 2;
        } else if (bytes[i] == '\r') {
            i += text_starts_with(bytes + i, "\r\r\n") ? 2 : bytes[i + 1] == '\n';
            bytes[kept++] = '\n';
        } else if (bytes[i] == '\xc2' && (unsigned char)bytes[i + 1] < 0xa0) {
            i++; /* U+0080 to U+009F, which a terminal would obey */
            bytes[kept++] = ' ';
        } else if ((unsigned char)bytes[i] < '\a') {
            return false;
        } else if (bytes[i] != DOS_END_OF_FILE) {
            bytes[kept++] = bytes[i];
        }
    }
    buffer_truncate(text, kept);
    return true;
}

static bool is_office_file(const char *bytes, size_t count)
{
    return count >= 4 &&
           (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xd0\xcf\x11\xe0", 4) == 0);
}

enum status decode_text(const char *bytes, size_t count, struct buffer *text, const char **encoding,
                        struct error *error)
{
    if (is_office_file(bytes, count)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "this is a workbook, a document or a zip archive: save it as CSV or plain "
                    "text, or unpack it");
    }
    const char *name = named_encoding;
    bool fits = false;
    if (name) {
        fits = add_converted(text, name, bytes, count) && is_utf8(text);
    } else {
        struct buffer copy = {0}; /* which ends in a zero byte */
        buffer_add_bytes(&copy, bytes, count);
        name = copy.failed ? NULL : convert_by_guess(&copy, text);
        fits = name != NULL;
        text->failed |= copy.failed;
        buffer_free(&copy);
    }
    enum status status = buffer_status(text, error);
    if (status == STATUS_OK && (!fits || !tidy(text))) {
        status =
            named_encoding
                ? FAIL(error, STATUS_BAD_INPUT, "this is not text in %s; check --encoding", name)
                : FAIL(error, STATUS_BAD_INPUT,
                       "this is not a text file, or it is damaged; if it is text, name its "
                       "encoding with --encoding");
    }
    if (status != STATUS_OK) {
        buffer_free(text);
    } else if (encoding) {
        *encoding = name;
    }
    return status;
}

enum status decode_set_encoding(const char *name, struct error *error)
{
    struct buffer trial = {0};
    bool known = !name || add_converted(&trial, name, "", 0);
    enum status status = buffer_status(&trial, error);
    buffer_free(&trial);
    if (status == STATUS_OK && !known) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--encoding: this system knows no '%.60s'; names look like windows-1251, "
                    "shift_jis, big5 or utf-16le",
                    name);
    }
    named_encoding = name;
    return status;
}
