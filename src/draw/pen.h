/* Lines and dots, finer than a cell. Points are in columns and rows, as from camera_to_screen.
 *
 * With fine glyphs each cell is 2 x 4 braille dots. In ASCII, a line's slope and its place within
 * the cell choose the character. */
#ifndef DRAW_PEN_H
#define DRAW_PEN_H

#include "base/vector.h"
#include "draw/canvas.h"

enum {
    DOT_COLUMNS = 2,
    DOT_ROWS = 4,
};

struct pen {
    struct canvas canvas;
    struct style style;
    char ascii; /* unless 0, the one character that it draws with in ASCII */
};

/* The cell that holds a coordinate. Whatever is far away, or not a number, lands off any canvas. */
static inline int cell_of(double coordinate)
{
    const int far = 1 << 20;
    return fabs(coordinate) < far ? (int)(coordinate + far) - far : (coordinate > 0 ? far : -far);
}

void pen_dot(const struct pen *pen, vec2 point);
void pen_line(const struct pen *pen, vec2 from, vec2 to);

/* A whole character, with either kind of glyphs. */
void pen_mark(const struct pen *pen, vec2 point, unsigned glyph);

#endif
