#include "draw/chart.h"

#include <string.h>

#include "base/maths.h"

enum {
    LABEL_COLUMNS = 7,
    WIDEST_TILE = 12,
    TALLEST_TILE = 4,
};

/* More ink for a higher value, so that colour is not needed. */
static const char ASCII_RAMP[HEAT_SHADES] = {'.', ':', '=', 'o', '#', '@'};
static const uint16_t FINE_RAMP[HEAT_SHADES] = {u'·', u'∶', u'░', u'▒', u'▓', u'█'};

/* Each tile gets the same whole number of cells, if there are enough. */
static int cells_for(int tiles, int room, int most_each)
{
    return tiles > room ? int_max(room, 0) : tiles * int_min(room / int_max(tiles, 1), most_each);
}

static struct rect tiled_area(struct canvas canvas, const struct heatmap *map)
{
    int left = LABEL_COLUMNS;
    for (int i = 0; map->y_marks && i < map->y_marks->count; i++) {
        left = int_max(left, canvas_text_width(map->y_marks->labels[i]) + 1);
    }
    return (struct rect){
        left, 1, cells_for(map->x.count, canvas.width - left, WIDEST_TILE),
        cells_for(map->y.count, canvas.height - HEATMAP_MARGIN_ROWS, TALLEST_TILE)};
}

static int tile_of(int cell, int cells, int tiles)
{
    return (int)((cell + 0.5) * tiles / cells);
}

static int middle_cell_of(int tile, int tiles, int cells)
{
    return (int)((tile + 0.5) * cells / tiles);
}

bool heatmap_tile_at(struct canvas canvas, const struct heatmap *map, int column, int row,
                     struct heatmap_tile *tile)
{
    struct rect area = tiled_area(canvas, map);
    if (!rect_holds(area, column, row)) {
        return false;
    }
    *tile =
        (struct heatmap_tile){tile_of(column - area.column, area.width, map->x.count),
                              tile_of(area.row + area.height - 1 - row, area.height, map->y.count)};
    return true;
}

static double value_of(const struct heatmap *map, struct heatmap_tile tile)
{
    double value = map->values[tile.y * map->x.count + tile.x];
    if (!isnan(value) || !map->fill_gaps) {
        return value;
    }
    double nearest = INFINITY;
    for (int y = 0; y < map->y.count; y++) {
        for (int x = 0; x < map->x.count; x++) {
            double distance = square(x - tile.x) + square(y - tile.y);
            if (distance < nearest && !isnan(map->values[y * map->x.count + x])) {
                nearest = distance;
                value = map->values[y * map->x.count + x];
            }
        }
    }
    return value;
}

static void put_shade(struct canvas canvas, int column, int row, int shade)
{
    canvas_put(canvas, column, row,
               canvas_glyph(canvas, (unsigned char)ASCII_RAMP[shade], FINE_RAMP[shade]),
               PLAIN(colour_shade(COLOUR_HEAT, shade)));
}

static void draw_legend(struct canvas canvas, const char *name, double low, double high)
{
    char label[LABEL_SIZE];
    int column = name ? canvas_text(canvas, 0, 0, BOLD(COLOUR_PLAIN), name) + 2 : 0;
    tick_label(label, low, (high - low) / 100);
    column = canvas_text(canvas, column, 0, PLAIN(COLOUR_PLAIN), label) + 1;
    for (int i = 0; i < 2 * HEAT_SHADES; i++) {
        put_shade(canvas, column++, 0, i / 2);
    }
    tick_label(label, high, (high - low) / 100);
    canvas_text(canvas, column + 1, 0, PLAIN(COLOUR_PLAIN), label);
}

static bool has_marks(const struct axis_marks *marks)
{
    return marks && marks->count > 0;
}

/* Returns the label's width: 0 for a tile between marks. */
static int label_tile(char label[LABEL_SIZE], struct heatmap_axis axis,
                      const struct axis_marks *marks, int tile)
{
    if (has_marks(marks)) {
        *label = '\0';
        for (int i = 0; i < marks->count; i++) {
            if (marks->at[i] == tile) {
                memcpy(label, marks->labels[i], LABEL_SIZE);
            }
        }
        return canvas_text_width(label);
    }
    double step = (axis.last - axis.first) / int_max(axis.count - 1, 1);
    return tick_label(label, axis.first + tile * step, step / 10);
}

static void draw_axes(struct canvas canvas, const struct heatmap *map, struct rect area)
{
    char label[LABEL_SIZE];
    int below = area.row + area.height;
    int rows_apart = area.height > 5 ? 2 : 1;
    int every = (rows_apart * map->y.count + area.height - 1) / area.height;
    for (int y = 0; y < map->y.count; y += has_marks(map->y_marks) ? 1 : every) {
        int width = label_tile(label, map->y, map->y_marks, y);
        int row = below - 1 - middle_cell_of(y, map->y.count, area.height);
        struct canvas margin = canvas_part(canvas, (struct rect){0, row, area.column, 1});
        canvas_text(margin, int_max(area.column - 1 - width, 0), 0, PLAIN(COLOUR_FAINT), label);
    }
    every = (8 * map->x.count + area.width - 1) / area.width;
    int free_from = 0;
    for (int x = 0; x < map->x.count; x += has_marks(map->x_marks) ? 1 : every) {
        int width = label_tile(label, map->x, map->x_marks, x);
        int column = area.column + middle_cell_of(x, map->x.count, area.width) - width / 2;
        if (width > 0 && column >= free_from && column + width <= canvas.width) {
            free_from = canvas_text(canvas, column, below, PLAIN(COLOUR_FAINT), label) + 1;
        }
    }
    int column = area.column;
    if (map->x.label) {
        column = canvas_printf(canvas, column, below + 1, PLAIN(COLOUR_PLAIN), "across: %s   ",
                               map->x.label);
    }
    if (map->y.label) {
        canvas_printf(canvas, column, below + 1, PLAIN(COLOUR_PLAIN), "up: %s", map->y.label);
    }
}

static void mark_tile(struct canvas canvas, const struct heatmap *map, struct rect area,
                      struct heatmap_tile tile, const char *mark, struct style style)
{
    int column = area.column + middle_cell_of(tile.x, map->x.count, area.width);
    int row = area.row + area.height - 1 - middle_cell_of(tile.y, map->y.count, area.height);
    canvas_text(canvas, column - canvas_text_width(mark) / 2, row, style, mark);
}

void heatmap_draw(struct canvas canvas, const struct heatmap *map)
{
    canvas_clear(canvas);
    struct rect area = tiled_area(canvas, map);
    if (area.width <= 0 || area.height <= 0) {
        return;
    }
    double low = map->low;
    double high = map->high;
    if (low == high) {
        low = high = NAN; /* which fmin and fmax pass over */
        for (int i = 0; i < map->x.count * map->y.count; i++) {
            low = fmin(low, map->values[i]);
            high = fmax(high, map->values[i]);
        }
        low = isnan(low) ? 0 : low;
        high = high > low ? high : low + 1;
    }
    draw_legend(canvas, map->label, low, high);
    draw_axes(canvas, map, area);

    for (int row = area.row; row < area.row + area.height; row++) {
        struct heatmap_tile tile;
        int last_x = -1;
        double share = NAN;
        for (int column = area.column; heatmap_tile_at(canvas, map, column, row, &tile); column++) {
            share = tile.x == last_x ? share : (value_of(map, tile) - low) / (high - low);
            last_x = tile.x;
            if (!isnan(share)) {
                put_shade(canvas, column, row, (int)clamp(share * HEAT_SHADES, 0, HEAT_SHADES - 1));
            }
        }
    }
    if (map->best) {
        mark_tile(canvas, map, area, *map->best, "*", REVERSED(COLOUR_PLAIN));
    }
    if (map->cursor) {
        bool on_best =
            map->best && map->best->x == map->cursor->x && map->best->y == map->cursor->y;
        mark_tile(canvas, map, area, *map->cursor, on_best ? "[*]" : "[ ]",
                  REVERSED(COLOUR_ACCENT));
    }
}
