#include "platform/encoding.h"

#include <limits.h>
#include <stdlib.h>
#include <windows.h>

enum {
    CODE_PAGE_GBK = 936,
};

char *encoding_from_gbk(const char *bytes, size_t count)
{
    if (count == 0 || count > INT_MAX / 3) {
        return NULL;
    }
    int room = 3 * (int)count; /* the euro sign grows from one byte to three */
    wchar_t *wide = malloc(count * sizeof *wide);
    char *text = calloc((size_t)room + 1, 1);
    int length = wide && text ? MultiByteToWideChar(CODE_PAGE_GBK, MB_ERR_INVALID_CHARS, bytes,
                                                    (int)count, wide, (int)count)
                              : 0;
    if (length == 0 || !WideCharToMultiByte(CP_UTF8, 0, wide, length, text, room, NULL, NULL)) {
        free(text);
        text = NULL;
    }
    free(wide);
    return text;
}
