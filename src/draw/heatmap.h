/* A heat map of a value over two parameters. It reads without colour too. */
#ifndef DRAW_HEATMAP_H
#define DRAW_HEATMAP_H

#include "draw/axis.h"
#include "draw/canvas.h"

struct heatmap_axis {
    const char *label;
    double first, last; /* the parameter at the first and the last tile */
    int count;
};

/* x counts from the left, and y from the bottom. */
struct heatmap_tile {
    int x, y;
};

struct heatmap {
    const char *label; /* of the value */
    struct heatmap_axis x, y;
    const struct axis_marks *x_marks, *y_marks; /* at the indices of tiles; may be NULL */
    const double *values;                       /* values[y * x.count + x]; NAN where not known */
    double low, high;                           /* the ends of the scale; equal: fit the data */
    bool fill_gaps; /* an unknown tile borrows from the nearest known: coarse to fine */
    const struct heatmap_tile *cursor; /* may be NULL */
    const struct heatmap_tile *best;   /* starred; may be NULL */
};

enum {
    HEATMAP_MARGIN_ROWS = 3 /* so y.count + 3 rows show every tile; fewer show a sample */
};

/* Fills the whole canvas. */
void heatmap_draw(struct canvas canvas, const struct heatmap *map);

/* The tile that heatmap_draw puts at a cell of that canvas, if there is one. */
bool heatmap_tile_at(struct canvas canvas, const struct heatmap *map, int column, int row,
                     struct heatmap_tile *tile);

#endif
