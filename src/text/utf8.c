#include "text/utf8.h"

/* The least code point that needs each length. */
static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};

int utf8_read(const char *text, uint32_t *code)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return 0;
    }
    int length = bytes[0] < 0xe0 ? 2 : (bytes[0] < 0xf0 ? 3 : 4);
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = value >= 0xd800 && value < 0xe000;
    if (value < LEAST[length] || is_surrogate || value > 0x10ffff) {
        return 0;
    }
    *code = value;
    return length;
}

void utf8_add(struct buffer *buffer, uint32_t code)
{
    static const uint32_t LEAD[] = {0, 0, 0xc0, 0xe0, 0xf0};
    int length = 1;
    while (length < 4 && code >= LEAST[length + 1]) {
        length++;
    }
    char bytes[4];
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (char)(LEAD[length] | code);
    buffer_add_bytes(buffer, bytes, (size_t)length);
}
