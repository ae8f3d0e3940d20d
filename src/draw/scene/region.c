/* Shapes become characters here, whatever they are: a bottle, its water, a hand or a planet. */
#include "draw/scene/viewport.h"

/* A cell's cover has a bit for each of 4 x 8 square parts. The top row is the lowest hex digit. */
#define FULL 0xffffffffU

static const uint32_t ASCII_COVERS[] = {FULL, 0xffff0000, 0x0000ffff, 0x33333333, 0xcccccccc};

/* With the colours exchanged, these give every other block too. */
static const struct block {
    uint16_t glyph;
    uint32_t cover;
} BLOCKS[] = {
    {' ', 0},           {u'▁', 0xf0000000}, {u'▂', 0xff000000}, {u'▃', 0xfff00000},
    {u'▄', 0xffff0000}, {u'▅', 0xfffff000}, {u'▆', 0xffffff00}, {u'▇', 0xfffffff0},
    {u'▎', 0x11111111}, {u'▌', 0x33333333}, {u'▊', 0x77777777}, {u'▘', 0x00003333},
    {u'▝', 0x0000cccc}, {u'▖', 0x33330000}, {u'▗', 0xcccc0000}, {u'█', FULL},
};

/* Line characters sit this far down their cells. */
static const double LINE_HEIGHT = 0.6;

/* In columns, at a place in columns and rows. */
static double depth_at(const struct viewport *viewport, struct region region, double x, double y)
{
    return viewport->camera.scale *
           region.depth(region.shape, viewport_to_world(viewport, (vec2){x, y}));
}

/* The columns and rows that it may touch. */
static struct bounds cells_of(const struct viewport *viewport, struct region region)
{
    struct bounds in = bounds_turned(region.bounds, rotation_of(viewport->roll));
    vec2 low = camera_to_screen(&viewport->camera, in.low),
         high = camera_to_screen(&viewport->camera, in.high);
    return (struct bounds){
        {fmax(low.x - 1, 0), fmax(high.y - 1, 0)},
        {fmin(high.x + 1, viewport->canvas.width), fmin(low.y + 1, viewport->canvas.height)}};
}

/* For an edge that passes (x, y) at this depth. A steep one is bars, with a slash where it steps
 * to the next column; a flat one climbs through each row as _.-' does. So does a
 * corner that only dips into the row, or its slash would be doubled. */
static char edge_glyph(const struct viewport *viewport, struct region region, double x, double y,
                       double depth, bool crosses_row)
{
    double across = depth_at(viewport, region, x + 0.5, y) - depth_at(viewport, region, x - 0.5, y);
    double down =
        2 * (depth_at(viewport, region, x, y + 0.25) - depth_at(viewport, region, x, y - 0.25));
    double lean = fabs(down / across); /* columns a row */
    if (crosses_row && (!(lean > 1.1) || (lean < 2.1 && fabs(depth / across) <= 0.5))) {
        bool steps = lean > 0.15 && fabs(depth / across) + lean / 2 > 0.5;
        return (char)(lean < 0.55 && !steps ? '|' : across * down > 0 ? '/' : '\\');
    }
    const char *ladder = lean < 2.1 ? "''''.___" : lean < 40 ? "''---.._" : "-----___";
    return ladder[(int)clamp(4 - 8 * depth / down, 0, 7)];
}

/* Of two neighbours on either side of the edge, the nearer one shows it. So it has no gaps. */
static void outline_in_ascii(const struct viewport *viewport, struct region region, struct pen pen,
                             vec2 at)
{
    static const vec2 NEIGHBOURS[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    double depth = depth_at(viewport, region, at.x, at.y);
    unsigned glyph = depth > 0 ? (unsigned char)pen.ascii : 0;
    for (int i = 0; i < COUNT_OF(NEIGHBOURS) && fabs(depth) < CELL_ASPECT; i++) {
        double other = depth_at(viewport, region, at.x + NEIGHBOURS[i].x, at.y + NEIGHBOURS[i].y);
        if ((depth > 0) != (other > 0) && fabs(depth) <= fabs(other)) {
            glyph = (unsigned char)edge_glyph(viewport, region, at.x, at.y, depth,
                                              NEIGHBOURS[i].x != 0);
            break;
        }
    }
    if (glyph) {
        canvas_fill(pen.canvas, (struct rect){cell_of(at.x), cell_of(at.y), 1, 1}, glyph,
                    pen.style);
    }
}

static void outline_in_dots(const struct viewport *viewport, struct region region, struct pen pen,
                            int column, int row)
{
    double depth = depth_at(viewport, region, column + 0.5, row + 0.5);
    if (depth > 0 && pen.ascii) {
        canvas_fill(pen.canvas, (struct rect){column, row, 1, 1}, ' ', pen.style);
    }
    for (unsigned i = 0; fabs(depth) < 1.5 && i < DOT_COLUMNS * DOT_ROWS; i++) {
        vec2 dot = {column + ((i & 1) + 0.5) / DOT_COLUMNS, row + ((i >> 1) + 0.5) / DOT_ROWS};
        if (fabs(depth_at(viewport, region, dot.x, dot.y)) < 0.26) {
            pen_dot(&pen, dot);
        }
    }
}

void region_outline(const struct viewport *viewport, struct region region, struct style style,
                    char filling)
{
    struct pen pen = {viewport->canvas, style, filling};
    struct bounds cells = cells_of(viewport, region);
    for (int row = cell_of(cells.low.y); row < cells.high.y; row++) {
        for (int column = cell_of(cells.low.x); column < cells.high.x; column++) {
            if (viewport->canvas.glyphs == GLYPHS_FINE) {
                outline_in_dots(viewport, region, pen, column, row);
            } else {
                outline_in_ascii(viewport, region, pen, (vec2){column + 0.5, row + LINE_HEIGHT});
            }
        }
    }
}

static uint32_t cover_of(const struct viewport *viewport, struct region region, int column, int row)
{
    double depth = depth_at(viewport, region, column + 0.5, row + 0.5);
    if (!(fabs(depth) < 1)) {
        return depth > 0 ? FULL : 0;
    }
    /* Contents are costly to sample, and ASCII shows only halves of a cell. So there one sample
     * serves for two rows of parts. */
    const bool is_fine = viewport->canvas.glyphs == GLYPHS_FINE || !region.within;
    const uint32_t served = is_fine ? 0x1 : 0x11;
    const int rows = is_fine ? 1 : 2;
    uint32_t cover = 0;
    for (int down = 0; down < 8; down += rows) {
        for (int across = 0; across < 4; across++) {
            double x = column + (across + 0.5) / 4, y = row + (down + rows / 2.0) / 8;
            cover |= depth_at(viewport, region, x, y) > 0 ? served << (4 * down + across) : 0;
        }
    }
    return cover;
}

static int parts_in(uint32_t cover)
{
    return __builtin_popcount(cover);
}

static void paint_in_ascii(struct canvas_cell *cell, uint32_t cover, enum colour colour,
                           enum colour wash, const char *glyphs)
{
    int best = -1, least = parts_in(cover);
    for (int i = 0; i < COUNT_OF(ASCII_COVERS); i++) {
        int wrong = parts_in(cover ^ ASCII_COVERS[i]);
        if (wrong < least) {
            least = wrong;
            best = i;
        }
    }
    if (best >= 0 && glyphs[best] != ' ') {
        *cell = (struct canvas_cell){(uint16_t)glyphs[best], PLAIN(colour),
                                     (uint8_t)(best == 0 ? wash : COLOUR_PLAIN)};
    }
}

/* A cell has two colours, so one of those that it has now must do for these parts. The background
 * gives way first, or a thin rim would break up. */
static uint8_t colour_under(struct canvas_cell cell, uint32_t parts)
{
    uint32_t inked = 0;
    for (int i = 0; i < COUNT_OF(BLOCKS); i++) {
        inked |= BLOCKS[i].glyph == cell.glyph ? BLOCKS[i].cover : 0;
    }
    inked = parts & (cell.style.attributes == ATTRIBUTE_REVERSE ? ~inked : inked);
    return (cell.wash ? 2 : 4) * parts_in(inked) > parts_in(parts) ? cell.style.colour : cell.wash;
}

static void paint_in_blocks(struct canvas_cell *cell, uint32_t cover, enum colour colour,
                            bool tinted)
{
    struct block best = BLOCKS[0];
    bool exchanged = false;
    for (int i = 0, least = 32; i < 2 * COUNT_OF(BLOCKS); i++) {
        int wrong = parts_in((i % 2 ? ~cover : cover) ^ BLOCKS[i / 2].cover);
        if (wrong < least) {
            least = wrong;
            best = BLOCKS[i / 2];
            exchanged = i % 2;
        }
    }
    uint8_t under = colour_under(*cell, exchanged ? best.cover : ~best.cover);
    if (best.cover == 0 && exchanged) {
        *cell = (struct canvas_cell){tinted ? ' ' : u'█', PLAIN(colour), (uint8_t)colour};
    } else if (exchanged) {
        *cell = tinted && under ? (struct canvas_cell){best.glyph, PLAIN(under), (uint8_t)colour}
                                : (struct canvas_cell){best.glyph, REVERSED(colour), COLOUR_PLAIN};
    } else if (best.cover != 0) {
        *cell = (struct canvas_cell){best.glyph, PLAIN(colour), under};
    }
}

void region_paint(const struct viewport *viewport, struct region region, enum colour colour,
                  enum colour wash, const char *glyphs)
{
    struct canvas canvas = viewport->canvas;
    struct bounds cells = cells_of(viewport, region);
    for (int row = cell_of(cells.low.y); row < cells.high.y; row++) {
        for (int column = cell_of(cells.low.x); column < cells.high.x; column++) {
            uint32_t cover = cover_of(viewport, region, column, row);
            if (cover && canvas.glyphs == GLYPHS_FINE) {
                paint_in_blocks(canvas_at(canvas, column, row), cover, colour, canvas.tinted);
            } else if (cover && (!region.within || depth_at(viewport, *region.within, column + 0.5,
                                                            row + LINE_HEIGHT) > 0)) {
                paint_in_ascii(canvas_at(canvas, column, row), cover, colour, wash, glyphs);
            }
        }
    }
}

void region_draw(const struct viewport *viewport, struct region region, struct style style,
                 char filling)
{
    if (viewport->canvas.glyphs == GLYPHS_FINE && filling && style.colour != COLOUR_FAINT) {
        region_paint(viewport, region, style.colour, COLOUR_PLAIN, "     ");
    } else {
        region_outline(viewport, region, style, filling);
    }
}
