#include "platform/files.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/status.h"
#include "platform/windows/system.h"

/* Windows numbers these, but its converter does not take them. An odd one is big-endian. */
enum {
    UTF_16 = 1200,
    UTF_32 = 12000,
};

/* Windows knows encodings by number. A name that ends in '#' goes on with a number to add. */
static const struct {
    const char *name;
    UINT page;
} CODE_PAGES[] = {
    {"cp#", 0},
    {"windows-#", 0},
    {"iso-8859-#", 28590},
    {"latin1", 28591},
    {"utf-8", CP_UTF8},
    {"utf-16le", UTF_16},
    {"utf-16be", UTF_16 + 1},
    {"utf-32le", UTF_32},
    {"utf-32be", UTF_32 + 1},
    {"gbk", 936},
    {"gb2312", 936},
    {"gb18030", 54936},
    {"big5", 950},
    {"shift_jis", 932},
    {"euc-jp", 20932},
    {"euc-kr", 949},
    {"koi8-r", 20866},
    {"koi8-u", 21866},
    {"macintosh", 10000},
};

/* 0 if the name is unknown. */
static UINT code_page_of(const char *name)
{
    for (int i = 0; i < COUNT_OF(CODE_PAGES); i++) {
        const char *known = CODE_PAGES[i].name;
        size_t length = strcspn(known, "#");
        if (_strnicmp(name, known, length) == 0) {
            char *end = (char *)name + length;
            UINT number = known[length] ? strtoul(end, &end, 10) : 0;
            if (*end == '\0') {
                return CODE_PAGES[i].page + number;
            }
        }
    }
    return 0;
}

/* Puts UTF-16 or UTF-32 into Windows' own wide characters. Returns their number, or 0. */
static int repack(UINT page, const char *bytes, size_t count, wchar_t *wide)
{
    size_t width = page < UTF_32 ? 2 : 4;
    int length = 0;
    for (size_t at = 0; at + width <= count; at += width) {
        unsigned long code = 0;
        for (size_t i = 0; i < width; i++) {
            code = code << 8 | (unsigned char)bytes[at + (page % 2 ? i : width - 1 - i)];
        }
        if (code > 0x10ffff) {
            return 0;
        }
        if (code > 0xffff) { /* a surrogate pair */
            wide[length++] = (wchar_t)(0xd800 + ((code - 0x10000) >> 10));
            code = 0xdc00 + (code & 0x3ff);
        }
        wide[length++] = (wchar_t)code;
    }
    return count % width == 0 ? length : 0;
}

char *encoding_to_utf8(const char *name, const char *bytes, size_t count, size_t *length)
{
    UINT page = code_page_of(name);
    bool is_wide = (page & ~1U) == UTF_16 || (page & ~1U) == UTF_32;
    if (!is_wide && (page == 0 || !IsValidCodePage(page))) {
        errno = EINVAL;
        return NULL;
    }
    int room = count < INT_MAX / 3 ? 3 * (int)count : 0; /* the euro sign grows from one byte */
    wchar_t *wide = calloc(count + 1, sizeof *wide);
    char *text = wide && (room > 0 || count == 0) ? calloc((size_t)room + 1, 1) : NULL;
    *length = 0;
    if (text && count > 0) {
        int units = is_wide ? repack(page, bytes, count, wide)
                            : MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, (int)count,
                                                  wide, (int)count);
        *length = (size_t)WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, text,
                                              room, NULL, NULL);
    }
    free(wide);
    errno = text ? EILSEQ : ENOMEM;
    if (*length == 0 && count > 0) {
        free(text);
        return NULL;
    }
    return text;
}
