/* A line chart with labelled axes and a legend. */
#ifndef DRAW_CHART_H
#define DRAW_CHART_H

#include <stddef.h>

#include "draw/axis.h"
#include "draw/canvas.h"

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

/* The legend and the y axis's label share the top row. It is readable from 24 x 5 cells. */
struct chart {
    struct chart_axis x, y;
    const struct axis_marks *x_marks; /* may be NULL */
    const struct chart_series *series;
    int series_count;
    int first_colour;   /* so that charts side by side can differ */
    int label_width;    /* columns to keep for the y labels, so that stacked charts line up */
    double least_span;  /* of y, as a share of its size, so that rounding noise looks level */
    bool points_on_top; /* of the lines, however many; the first series is topmost */
    bool has_cursor;    /* an upright line at x = cursor */
    double cursor;
    const struct chart_event *events;
    int event_count;
};

/* Fills the whole canvas. */
void chart_draw(struct canvas canvas, const struct chart *chart);

#endif
