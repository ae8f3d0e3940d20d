/* Colours are named for what they mean. The palette says how each looks on a terminal. */
#ifndef DRAW_PALETTE_H
#define DRAW_PALETTE_H

#include <stdbool.h>

enum {
    WATER_SHADES = 4,
    SERIES_SHADES = 6,
    HEAT_SHADES = 6,
};

enum colour {
    COLOUR_PLAIN, /* the terminal's own */
    COLOUR_FAINT,
    COLOUR_ACCENT,
    COLOUR_GOOD,
    COLOUR_WARNING,
    COLOUR_BAD,
    COLOUR_SHELL,
    COLOUR_CAP,
    COLOUR_ICE,
    COLOUR_GROUND,
    COLOUR_WATER,                                /* a run of shades, from spray to the deep */
    COLOUR_SERIES = COLOUR_WATER + WATER_SHADES, /* a run of contrasting colours */
    COLOUR_HEAT = COLOUR_SERIES + SERIES_SHADES, /* a run from low to high */
    COLOUR_COUNT = COLOUR_HEAT + HEAT_SHADES,
};

/* A tint behind a cell, which makes things look solid. The characters tell everything without it.
 */
enum wash {
    WASH_NONE, /* the terminal's own background */
    WASH_GLASS,
    WASH_CAP,
    WASH_ICE,
    WASH_FILM,
    WASH_WATER, /* a run of shades, as for COLOUR_WATER */
    WASH_COUNT = WASH_WATER + WATER_SHADES,
};

enum {
    TERMINAL_DEFAULT = -1
};

/* The foreground's number (0 to 7 as in ANSI, or up to 255) on a terminal with this many colours,
 * or TERMINAL_DEFAULT. */
int palette_number(enum colour colour, int terminal_colours, bool light_background);

/* The same for the background. Eight colours are too harsh for washes, and get none. */
int palette_wash_number(enum wash wash, int terminal_colours, bool light_background);

/* The colour `index` places into a run, such as COLOUR_SERIES. */
static inline enum colour colour_shade(enum colour run, int index)
{
    return (enum colour)((int)run + index);
}

static inline enum wash wash_shade(int index)
{
    return (enum wash)(WASH_WATER + index);
}

#endif
