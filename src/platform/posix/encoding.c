#include "platform/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>

char *encoding_from_gbk(const char *bytes, size_t count)
{
    iconv_t converter = iconv_open("UTF-8", "GBK");
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    size_t room = 3 * count; /* the euro sign grows from one byte to three */
    char *text = malloc(room + 1);
    char *from = (char *)bytes; /* iconv only reads it */
    char *to = text;
    if (text && iconv(converter, &from, &count, &to, &room) != (size_t)-1) {
        *to = '\0';
    } else {
        free(text);
        text = NULL;
    }
    iconv_close(converter);
    return text;
}
