#include "text/decode.h"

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

struct wide_form {
    const char *name;
    size_t width; /* bytes */
    bool big_endian;
};

/* UTF-32 comes first, because its mark starts like UTF-16's. */
static const struct wide_form WIDE_FORMS[] = {
    {"UTF-32", 4, false}, {"UTF-32", 4, true}, {"UTF-16", 2, false}, {"UTF-16", 2, true}};

static uint32_t wide_unit(const struct wide_form *form, const char *bytes, size_t index)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form->width; i++) {
        size_t place = form->big_endian ? i : form->width - 1 - i;
        unit = unit << 8 | (unsigned char)bytes[index * form->width + place];
    }
    return unit;
}

/* With no mark, wide text gives itself away by holding much ASCII. */
static bool has_form(const struct wide_form *form, const char *bytes, size_t count)
{
    size_t units = count / form->width < SAMPLED_UNITS ? count / form->width : SAMPLED_UNITS;
    size_t ascii = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t unit = wide_unit(form, bytes, i);
        ascii += unit >= '\t' && unit <= '~';
    }
    return units > 0 && (wide_unit(form, bytes, 0) == BYTE_ORDER_MARK || 3 * ascii > units);
}

static bool add_wide(struct buffer *text, const struct wide_form *form, const char *bytes,
                     size_t count)
{
    size_t units = count / form->width;
    for (size_t i = 0; i < units; i++) {
        uint32_t code = wide_unit(form, bytes, i);
        if (code >> 10 == 0xd800 >> 10 && i + 1 < units &&
            wide_unit(form, bytes, i + 1) >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (wide_unit(form, bytes, ++i) & 0x3ff));
        }
        if (!utf8_can_hold(code)) {
            return false;
        }
        utf8_add(text, code);
    }
    return count % form->width == 0;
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

static void add_windows_1252(struct buffer *text, const char *bytes, size_t count)
{
    /* Its other bytes are their own code points. */
    static const uint16_t FROM_0X80[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        utf8_add(text, byte >= 0x80 && byte < 0xa0 ? FROM_0X80[byte - 0x80] : byte);
    }
}

/* Returns the encoding's name, or NULL if the bytes are not text. */
static const char *add_as_utf8(struct buffer *text, const char *bytes, size_t count)
{
    for (int i = 0; i < COUNT_OF(WIDE_FORMS); i++) {
        if (has_form(&WIDE_FORMS[i], bytes, count)) {
            return add_wide(text, &WIDE_FORMS[i], bytes, count) ? WIDE_FORMS[i].name : NULL;
        }
    }
    buffer_add_bytes(text, bytes, count);
    if (strlen(buffer_text(text)) < count) {
        return NULL;
    }
    if (is_utf8(text)) {
        return "UTF-8";
    }
    buffer_truncate(text, 0);
    char *converted = looks_chinese(bytes, count) ? encoding_from_gbk(bytes, count) : NULL;
    if (!converted) {
        add_windows_1252(text, bytes, count);
        return "Windows-1252";
    }
    buffer_add(text, converted);
    free(converted);
    return "GBK";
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
    buffer_add(text, "");
    const char *name = add_as_utf8(text, bytes, count);
    enum status status = buffer_status(text, error);
    if (status == STATUS_OK && (!name || !tidy(text))) {
        status = FAIL(error, STATUS_BAD_INPUT, "this is not a text file, or it is damaged");
    }
    if (status != STATUS_OK) {
        buffer_free(text);
    } else if (encoding) {
        *encoding = name;
    }
    return status;
}
