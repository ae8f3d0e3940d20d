/* A grid of character cells: what everything is drawn on. Column 0, row 0 is the top left, and
 * whatever falls outside is clipped, so any size is safe, even 0 x 0. */
#ifndef DRAW_CANVAS_H
#define DRAW_CANVAS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/status.h"

enum {
    WATER_SHADES = 4,
    SERIES_SHADES = 6,
    HEAT_SHADES = 6,
};

/* Colours are named for what they mean. palette.c says how each looks on a terminal. */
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
    COLOUR_SKIN,
    COLOUR_WALL,
    COLOUR_GLASS, /* these two show only on a tinted canvas */
    COLOUR_DEEP,
    COLOUR_WATER,                                /* a run of shades, from spray to the deep */
    COLOUR_SERIES = COLOUR_WATER + WATER_SHADES, /* a run of contrasting colours */
    COLOUR_HEAT = COLOUR_SERIES + SERIES_SHADES, /* a run from low to high */
    COLOUR_COUNT = COLOUR_HEAT + HEAT_SHADES,
};

enum {
    TERMINAL_DEFAULT = -1
};

/* The foreground's number (0 to 7 as in ANSI, or up to 255) on a terminal with this many colours,
 * or TERMINAL_DEFAULT. */
int palette_number(enum colour colour, int terminal_colours, bool light_background);

/* The colour `index` places into a run, such as COLOUR_SERIES. */
static inline enum colour colour_shade(enum colour run, int index)
{
    return (enum colour)((int)run + index);
}

enum glyphs {
    GLYPHS_ASCII, /* nothing above 126 ever reaches a cell */
    GLYPHS_FINE,  /* braille, blocks and box lines too */
};

enum attribute {
    ATTRIBUTE_BOLD = 1,
    ATTRIBUTE_REVERSE = 2,
};

struct style {
    uint8_t colour;     /* an enum colour */
    uint8_t attributes; /* any of enum attribute */
};

#define PLAIN(colour) ((struct style){(uint8_t)(colour), 0})
#define BOLD(colour) ((struct style){(uint8_t)(colour), ATTRIBUTE_BOLD})
#define REVERSED(colour) ((struct style){(uint8_t)(colour), ATTRIBUTE_REVERSE})

struct canvas_cell {
    uint16_t glyph; /* a printable code point, one column wide */
    struct style style;
    uint8_t wash; /* the enum colour behind it. Writing keeps it; clearing or filling removes it */
};

struct rect {
    int column, row, width, height;
};

static inline bool rect_holds(struct rect rect, int column, int row)
{
    return column >= rect.column && column < rect.column + rect.width && row >= rect.row &&
           row < rect.row + rect.height;
}

/* Passed by value: it only points to its cells. */
struct canvas {
    struct canvas_cell *cells;
    int width, height;
    int stride; /* cells from one row to the next */
    enum glyphs glyphs;
    bool tinted; /* whether washes show. Eight colours are too harsh for them */
};

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

/* For going round a list: from 0 to count - 1, for negative values too. */
static inline int int_wrap(int value, int count)
{
    return (value % count + count) % count;
}

/* Whichever of the two suits the canvas. */
static inline unsigned canvas_glyph(struct canvas canvas, unsigned ascii, unsigned fine)
{
    return canvas.glyphs == GLYPHS_FINE ? fine : ascii;
}

/* A blank canvas. Only one made here is freed, never a part of it. */
enum status canvas_create(struct canvas *canvas, int width, int height, enum glyphs glyphs,
                          struct error *error);
void canvas_free(struct canvas *canvas);

/* A window on the same cells, with its own column 0, row 0. */
struct canvas canvas_part(struct canvas canvas, struct rect rect);

/* NULL outside the canvas. */
struct canvas_cell *canvas_at(struct canvas canvas, int column, int row);

void canvas_clear(struct canvas canvas);
void canvas_fill(struct canvas canvas, struct rect rect, unsigned glyph, struct style style);

/* A glyph that the canvas cannot show becomes a question mark. */
void canvas_put(struct canvas canvas, int column, int row, unsigned glyph, struct style style);

/* One line of UTF-8. Both return the column after its end. */
int canvas_text(struct canvas canvas, int column, int row, struct style style, const char *text);
int canvas_printf(struct canvas canvas, int column, int row, struct style style, const char *format,
                  ...) PRINTF_LIKE(5, 6);
void canvas_centre(struct canvas canvas, int row, struct style style, const char *text);
int canvas_text_width(const char *text);

/* Text broken at spaces to the canvas's width, from `row` down. Returns the row after its end. */
int canvas_paragraph(struct canvas canvas, int row, struct style style, const char *text);

/* Clears the canvas, draws a border with the title (or NULL) in it, and returns the inside. */
struct canvas canvas_box(struct canvas canvas, const char *title, struct style style);

/* Writes lines of UTF-8 with no trailing spaces, coloured by ANSI escapes if asked. */
enum status canvas_print(struct canvas canvas, FILE *file, bool coloured, struct error *error);

#endif
