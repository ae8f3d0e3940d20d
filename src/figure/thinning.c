/* Leaves out the points of a long curve that no pixel would show. */
#include <stdlib.h>

#include "figure/figure.h"

enum {
    COLUMNS = 1920, /* a plot is narrower than its page, so these are finer than pixels */
    CELL_COLUMNS = 720,
    CELL_ROWS = 400,
};

static double share_of(double value, const double ends[2])
{
    return ends[1] > ends[0] ? clamp((value - ends[0]) / (ends[1] - ends[0]), 0, 1) : 0;
}

/* Of each run of points in one column of pixels: the first, the last, the lowest and the highest
 * (M4; Jugel, Jerzak, Hackenbroich and Markl 2014). A gap counts as a column of its own. */
static void thin_line(const struct curve *curve, const double x_ends[2], bool *keep)
{
    const double *low = curve->low ? curve->low : curve->y;
    const double *high = curve->high ? curve->high : curve->y;
    size_t lowest = 0, highest = 0;
    for (size_t i = 0, last_column = SIZE_MAX; i < curve->count; i++) {
        bool is_gap = isnan(curve->x[i] + curve->y[i]);
        size_t column = is_gap ? COLUMNS + 1 : (size_t)(COLUMNS * share_of(curve->x[i], x_ends));
        if (column != last_column) {
            keep[lowest] = keep[highest] = keep[i - (i > 0)] = keep[i] = true;
            lowest = highest = i;
        }
        lowest = low[i] < low[lowest] ? i : lowest;
        highest = high[i] > high[highest] ? i : highest;
        last_column = column;
    }
    keep[lowest] = keep[highest] = keep[curve->count - 1] = true;
}

/* A dot is three cells wide. So each cell needs one, and inside a cloud a chessboard
 * of them is enough. */
static void thin_points(const struct curve *curve, const double x_ends[2], const double y_ends[2],
                        size_t (*cells)[CELL_COLUMNS + 3], bool *keep)
{
    for (size_t i = 0; i < curve->count; i++) {
        if (!isnan(curve->x[i] + curve->y[i])) {
            cells[1 + (int)(CELL_ROWS * share_of(curve->y[i], y_ends))]
                 [1 + (int)(CELL_COLUMNS * share_of(curve->x[i], x_ends))] = i + 1;
        }
    }
    for (int row = 1; row <= CELL_ROWS + 1; row++) {
        for (int at = 1; at <= CELL_COLUMNS + 1; at++) {
            bool is_inside = cells[row - 1][at] && cells[row + 1][at] && cells[row][at - 1] &&
                             cells[row][at + 1];
            if (cells[row][at] && (!is_inside || (row + at) % 2 == 0)) {
                keep[cells[row][at] - 1] = true;
            }
        }
    }
}

bool *curve_thin(const struct curve *curve, const double x_ends[2], const double y_ends[2])
{
    bool is_points = curve->style == CURVE_POINTS;
    if (curve->count <= 4L * COLUMNS || (is_points && curve->low)) {
        return NULL;
    }
    bool *keep = calloc(curve->count, sizeof *keep);
    void *cells = calloc(CELL_ROWS + 3, sizeof(size_t[CELL_COLUMNS + 3]));
    if (!keep || !cells) {
        free(keep);
        keep = NULL;
    } else if (is_points) {
        thin_points(curve, x_ends, y_ends, cells, keep);
    } else {
        thin_line(curve, x_ends, keep);
    }
    free(cells);
    return keep;
}
