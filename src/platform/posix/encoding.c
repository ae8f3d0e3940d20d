#include "platform/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>

char *encoding_to_utf8(const char *name, const char *bytes, size_t count, size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    size_t room = 4 * count; /* no character is longer in UTF-8 */
    char *text = calloc(room + 1, 1);
    char *from = (char *)bytes; /* iconv only reads it */
    char *to = text;
    int cause = text ? EILSEQ : ENOMEM;
    /* The second call gives up a last letter that was waiting for its accent. */
    if (text && iconv(converter, &from, &count, &to, &room) != (size_t)-1 &&
        iconv(converter, NULL, NULL, &to, &room) != (size_t)-1) {
        *length = (size_t)(to - text);
    } else {
        free(text);
        text = NULL;
    }
    iconv_close(converter);
    errno = cause;
    return text;
}
