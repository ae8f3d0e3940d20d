#include "draw/pen.h"

enum {
    BRAILLE = 0x2800, /* the empty pattern; each dot is a bit */
};

/* Columns a row. Steeper lines get one character in each row, flatter ones one in each column. */
static const double STEEP = 1.5;

static double fraction(double coordinate)
{
    return coordinate - cell_of(coordinate);
}

void pen_mark(const struct pen *pen, vec2 point, unsigned glyph)
{
    canvas_put(pen->canvas, cell_of(point.x), cell_of(point.y), glyph, pen->style);
}

static void stroke(const struct pen *pen, vec2 point, char glyph)
{
    pen_mark(pen, point, (unsigned char)(pen->ascii ? pen->ascii : glyph));
}

static void braille_dot(const struct pen *pen, vec2 point)
{
    static const uint8_t bits[DOT_ROWS][DOT_COLUMNS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    struct canvas_cell *cell = canvas_at(pen->canvas, cell_of(point.x), cell_of(point.y));
    if (cell) {
        unsigned pattern = (cell->glyph & 0xff00U) == BRAILLE ? cell->glyph & 0xffU : 0;
        int row = int_clamp((int)(fraction(point.y) * DOT_ROWS), 0, DOT_ROWS - 1);
        cell->style = pen->style;
        cell->glyph = (uint16_t)(BRAILLE | pattern | bits[row][fraction(point.x) >= 0.5]);
    }
}

void pen_dot(const struct pen *pen, vec2 point)
{
    if (pen->canvas.glyphs == GLYPHS_FINE) {
        braille_dot(pen, point);
    } else {
        int speck = fraction(point.y) < 0.4 ? '\'' : '.';
        pen_mark(pen, point, (unsigned)(pen->ascii ? pen->ascii : speck));
    }
}

/* Cuts a line to 0 <= coordinate <= size, given the shares of it that are left so far. */
static void clip_axis(double start, double change, double size, double *first, double *last)
{
    if (change == 0) {
        *last = start >= 0 && start <= size ? *last : -1;
        return;
    }
    double a = -start / change;
    double b = (size - start) / change;
    *first = fmax(*first, fmin(a, b));
    *last = fmin(*last, fmax(a, b));
}

static bool clip(struct canvas canvas, vec2 *from, vec2 *to)
{
    vec2 change = vec2_sub(*to, *from);
    if (!(fabs(change.x) + fabs(change.y) < 1e12)) {
        return false;
    }
    double first = 0;
    double last = 1;
    clip_axis(from->x, change.x, canvas.width, &first, &last);
    clip_axis(from->y, change.y, canvas.height, &first, &last);
    *to = last < 1 ? vec2_add_scaled(*from, change, last) : *to;
    *from = vec2_add_scaled(*from, change, first);
    return first <= last;
}

static void braille_line(const struct pen *pen, vec2 from, vec2 to)
{
    vec2 change = vec2_sub(to, from);
    bool steep = fabs(change.y) * DOT_ROWS > fabs(change.x) * DOT_COLUMNS;
    double start = steep ? from.y * DOT_ROWS : from.x * DOT_COLUMNS;
    double end = steep ? to.y * DOT_ROWS : to.x * DOT_COLUMNS;
    braille_dot(pen, from);
    for (int dot = cell_of(fmin(start, end) + 0.5); dot + 0.5 < fmax(start, end); dot++) {
        braille_dot(pen, vec2_add_scaled(from, change, (dot + 0.5 - start) / (end - start)));
    }
}

/* A nearly upright line is bars, with a slash in the row where it steps to the next column. */
static void steep_line(const struct pen *pen, vec2 top, vec2 bottom)
{
    double lean = (bottom.x - top.x) / (bottom.y - top.y);
    for (int row = cell_of(top.y + 0.5); row + 0.5 <= bottom.y; row++) {
        double x = top.x + lean * (row + 0.5 - top.y);
        bool steps = cell_of(x - lean / 2) != cell_of(x + lean / 2);
        bool slanted = fabs(lean) > 0.45 || (fabs(lean) > 0.12 && steps);
        stroke(pen, (vec2){x, row + 0.5}, (char)(slanted ? (lean > 0 ? '\\' : '/') : '|'));
    }
}

/* A flatter line climbs through each row as _.-' does. */
static void flat_line(const struct pen *pen, vec2 left, vec2 right)
{
    double slope = (right.y - left.y) / (right.x - left.x);
    const char *ladder = fabs(slope) > 0.25   ? "''''----...."
                         : fabs(slope) > 0.02 ? "^^\"----...__"
                                              : "^^-------___";
    for (int column = cell_of(left.x + 0.5); column + 0.5 <= right.x; column++) {
        vec2 point = {column + 0.5, left.y + slope * (column + 0.5 - left.x)};
        char glyph = ladder[(int)(fraction(point.y) * 12)];
        if (glyph == '^') { /* ASCII has no overline: underline the row above */
            glyph = '_';
            point.y -= 1;
        }
        stroke(pen, point, glyph);
    }
}

void pen_line(const struct pen *pen, vec2 from, vec2 to)
{
    if (!clip(pen->canvas, &from, &to) || (from.x == to.x && from.y == to.y)) {
        return;
    }
    if (pen->canvas.glyphs == GLYPHS_FINE) {
        braille_line(pen, from, to);
    } else if (fabs(to.x - from.x) <= STEEP * fabs(to.y - from.y)) {
        steep_line(pen, from.y < to.y ? from : to, from.y < to.y ? to : from);
    } else {
        flat_line(pen, from.x < to.x ? from : to, from.x < to.x ? to : from);
    }
}
