/* Numbers as pictures: line charts and heat maps, and the round numbers along their axes. */
#ifndef DRAW_CHART_H
#define DRAW_CHART_H

#include <stddef.h>

#include "draw/canvas.h"

enum {
    LABEL_SIZE = 48,
    MAX_MARKS = 40,
};

struct ticks {
    double first, step;
    int count;
};

/* Labels that take the place of round numbers: names, or the values along an uneven scale. */
struct axis_marks {
    int count; /* 0: round numbers after all */
    double at[MAX_MARKS];
    char labels[MAX_MARKS][LABEL_SIZE];
};

/* The least of 1, 2 and 5 times a power of ten that is not below `value`, which is positive. */
double round_up_nicely(double value);

/* Round values between `low` and `high`, no closer than (high - low) / most_gaps. */
struct ticks ticks_between(double low, double high, double most_gaps);

/* Writes a value with the digits that tell it from one `step` away. Returns the text's length. */
int tick_label(char text[LABEL_SIZE], double value, double step);

enum series_kind {
    SERIES_LINE,
    SERIES_POINTS, /* a measurement */
    SERIES_GHOST,  /* a faint line behind the rest: an earlier run */
};

/* A point that is not finite is left out, and breaks the line. */
struct chart_series {
    const char *name; /* for the legend; may be NULL */
    enum series_kind kind;
    size_t count;
    size_t stride; /* doubles from one value to the next in each array; 0 means 1 */
    const double *x, *y;
    const double *low, *high; /* an interval about each y; may be NULL */
};

struct chart_axis {
    const char *label; /* may be NULL */
    double low, high;  /* equal, as when both are left 0: fit the data */
};

/* A named upright line. */
struct chart_event {
    double x;
    const char *label;
};

/* A line chart. The legend and the y axis's label share the top row. It is readable from 24 x 5
 * cells. */
struct chart {
    struct chart_axis x, y;
    const struct axis_marks *x_marks; /* may be NULL */
    const struct chart_series *series;
    int series_count;
    int first_colour;   /* so that charts side by side can differ */
    int label_width;    /* columns to keep for the y labels, so that stacked charts line up */
    double least_span;  /* of y, as a share of its size, so that rounding noise looks level */
    bool points_on_top; /* of the lines, however many; the first series is topmost */
    const struct chart_event *events;
    int event_count;
};

/* Fills the whole canvas. */
void chart_draw(struct canvas canvas, const struct chart *chart);

struct heatmap_axis {
    const char *label;
    double first, last; /* the parameter at the first and the last tile */
    int count;
};

/* x counts from the left, and y from the bottom. */
struct heatmap_tile {
    int x, y;
};

/* A value over two parameters. It reads without colour too. */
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
