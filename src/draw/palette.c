#include "draw/canvas.h"

enum {
    OWN = TERMINAL_DEFAULT,
    RED = 1,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
};

/* Of the eight basic colours, blue is hard to see on black, and yellow and cyan on white. */
static const struct {
    short dark_256, light_256, dark_8, light_8;
} LOOKS[COLOUR_COUNT] = {
    [COLOUR_PLAIN] = {OWN, OWN, OWN, OWN},
    [COLOUR_FAINT] = {244, 244, OWN, OWN},
    [COLOUR_ACCENT] = {81, 25, CYAN, BLUE},
    [COLOUR_GOOD] = {77, 28, GREEN, GREEN},
    [COLOUR_WARNING] = {220, 130, YELLOW, MAGENTA},
    [COLOUR_BAD] = {203, 160, RED, RED},
    [COLOUR_SHELL] = {OWN, OWN, OWN, OWN},
    [COLOUR_CAP] = {203, 160, RED, RED},
    [COLOUR_ICE] = {195, 30, CYAN, CYAN},
    [COLOUR_GROUND] = {137, 94, YELLOW, OWN},
    [COLOUR_SKIN] = {180, 131, YELLOW, RED},
    [COLOUR_WALL] = {248, 244, OWN, OWN},
    [COLOUR_GLASS] = {239, 253, OWN, OWN},
    [COLOUR_DEEP] = {25, 153, BLUE, CYAN},

    [COLOUR_WATER] = {123, 31, CYAN, CYAN},
    {45, 32, CYAN, BLUE},
    {39, 26, CYAN, BLUE},
    {33, 20, CYAN, BLUE},

    [COLOUR_SERIES] = {45, 26, CYAN, BLUE},
    {214, 166, YELLOW, RED},
    {77, 28, GREEN, GREEN},
    {213, 127, MAGENTA, MAGENTA},
    {203, 160, RED, CYAN},
    {147, 55, OWN, OWN},

    [COLOUR_HEAT] = {61, 103, BLUE, BLUE},
    {32, 68, BLUE, BLUE},
    {37, 30, CYAN, CYAN},
    {77, 28, GREEN, GREEN},
    {184, 166, YELLOW, MAGENTA},
    {208, 160, RED, RED},
};

int palette_number(enum colour colour, int terminal_colours, bool light_background)
{
    if (terminal_colours >= 256) {
        return light_background ? LOOKS[colour].light_256 : LOOKS[colour].dark_256;
    }
    if (terminal_colours >= 8) {
        return light_background ? LOOKS[colour].light_8 : LOOKS[colour].dark_8;
    }
    return TERMINAL_DEFAULT;
}
