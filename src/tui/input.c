#include "tui/input.h"

#include <stdlib.h>
#include <string.h>

#include "text/words.h"

enum {
    BELL = 7,
    /* The old mouse report gives the button, column and row as one byte each. */
    BYTE_OFFSET = 32,
    LAST_BYTE_CELL = 255 - BYTE_OFFSET,
    MODIFIER_BITS = 4 | 8 | 16,
    WHEEL = 64,
};

static const struct {
    const char *bytes;
    enum input_key key;
} KNOWN[] = {
    {"[A", INPUT_UP},
    {"[B", INPUT_DOWN},
    {"[C", INPUT_RIGHT},
    {"[D", INPUT_LEFT},
    {"OA", INPUT_UP},
    {"OB", INPUT_DOWN},
    {"OC", INPUT_RIGHT},
    {"OD", INPUT_LEFT},
    {"[H", INPUT_HOME},
    {"OH", INPUT_HOME},
    {"[1~", INPUT_HOME},
    {"[F", INPUT_END},
    {"OF", INPUT_END},
    {"[4~", INPUT_END},
    {"[3~", INPUT_DELETE},
    {"OM", INPUT_ENTER},
    {"OP", INPUT_F1},
    {"[11~", INPUT_F1},
    {"[[A", INPUT_F1},
    {"[5~", INPUT_PAGE_UP},
    {"[0n", INPUT_RECEIPT},
    {"[6~", INPUT_PAGE_DOWN},
    {"[200~", INPUT_PASTE_START},
    {"[201~", INPUT_PASTE_END},
};

/* The control strings that terminals answer with: OSC, DCS and APC, in the names of ECMA-48. */
static bool starts_string(int byte)
{
    return byte == ']' || byte == 'P' || byte == '_';
}

bool escape_introduces(int byte)
{
    return byte == '[' || byte == 'O' || starts_string(byte);
}

bool escape_add(struct escape *escape, int byte)
{
    bool follows_escape = escape->last == INPUT_ESCAPE;
    escape->last = byte;
    if (escape->length < ESCAPE_SIZE - 1) {
        escape->bytes[escape->length++] = (char)byte;
    }
    if (starts_string(escape->bytes[0])) {
        return byte == BELL || (follows_escape && byte == '\\');
    }
    if (text_starts_with(escape->bytes, "[M")) {
        return escape->length == 5;
    }
    if (text_starts_with(escape->bytes, "[[")) { /* the Linux console's function keys */
        return escape->length == 3;
    }
    return escape->length > 1 && byte >= '@';
}

/* Only the press counts, so that a click is one click however long it lasts. */
static struct input mouse_press(long button, long column, long row)
{
    enum {
        FARTHEST = 9999
    };
    if (column < 1 || row < 1 || column > FARTHEST || row > FARTHEST) {
        return (struct input){0};
    }
    button &= ~MODIFIER_BITS;
    int key = button == 0           ? INPUT_CLICK
              : button == WHEEL     ? INPUT_WHEEL_UP
              : button == WHEEL + 1 ? INPUT_WHEEL_DOWN
                                    : INPUT_NONE;
    return (struct input){key, (int)column - 1, (int)row - 1, false};
}

/* "[<BUTTON;COLUMN;ROW", then M for a press or m for a release. */
static struct input decode_decimal_mouse(const struct escape *escape)
{
    long numbers[3];
    const char *at = escape->bytes + strlen("[<");
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        numbers[i] = strtol(at, &end, 10);
        if (*end != ";;M"[i]) {
            return (struct input){0};
        }
        at = end + 1;
    }
    return mouse_press(numbers[0], numbers[1], numbers[2]);
}

/* Past its last cell a terminal sends zero, sticks at the last byte, or wraps round. A report that
 * could stand for two places is dropped. */
static struct input decode_byte_mouse(const struct escape *escape, int screen_width)
{
    const unsigned char *bytes = (const unsigned char *)escape->bytes + strlen("[M");
    int column = bytes[1] - BYTE_OFFSET;
    bool stuck = column == LAST_BYTE_CELL && screen_width > LAST_BYTE_CELL;
    bool wrapped = column + 256 <= screen_width;
    if (stuck || wrapped) {
        return (struct input){0};
    }
    return mouse_press(bytes[0] - BYTE_OFFSET, column, bytes[2] - BYTE_OFFSET);
}

/* "RRRR/GGGG/BBBB", with one to four hexadecimal digits each. An opacity may follow. */
static struct input decode_background(const char *channels)
{
    static const double LUMA[] = {0.299, 0.587, 0.114};
    double brightness = 0;
    for (int i = 0; i < COUNT_OF(LUMA); i++) {
        char *end;
        double value = (double)strtol(channels, &end, 16);
        int digits = (int)(end - channels);
        if (digits < 1 || digits > 4 || (i < 2 && *end != '/')) {
            return (struct input){0};
        }
        brightness += LUMA[i] * value / ((1 << (4 * digits)) - 1);
        channels = end + 1;
    }
    return (struct input){.key = brightness > 0.5 ? INPUT_LIGHT_BACKGROUND : INPUT_DARK_BACKGROUND};
}

struct input escape_decode(const struct escape *escape, int screen_width)
{
    if (text_starts_with(escape->bytes, "[<")) {
        return decode_decimal_mouse(escape);
    }
    if (text_starts_with(escape->bytes, "[M")) {
        return decode_byte_mouse(escape, screen_width);
    }
    if (text_starts_with(escape->bytes, "]11;rgb:") ||
        text_starts_with(escape->bytes, "]11;rgba:")) {
        return decode_background(strchr(escape->bytes, ':') + 1);
    }
    for (int i = 0; i < COUNT_OF(KNOWN); i++) {
        if (strcmp(escape->bytes, KNOWN[i].bytes) == 0) {
            return (struct input){.key = (int)KNOWN[i].key};
        }
    }
    return (struct input){0};
}
