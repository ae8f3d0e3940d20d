#include "cli/sweep_report.h"

#include <stdlib.h>

#include "base/maths.h"
#include "cli/plot_terminal.h"
#include "cli/shared.h"
#include "figure/sweeps.h"
#include "platform/terminal.h"
#include "study/sweep/sweep_format.h"
#include "text/number.h"

enum {
    CHART_ROWS = 14,
    TEXT_ROWS = 4, /* left for the lines under a picture, and the prompt */
};

/* How many values each axis takes. The last axis runs fastest. */
static void count_values(const struct table *cells, int counts[MAX_AXES])
{
    size_t stride = 1;
    for (int a = cells_axis_count(cells) - 1; a >= 0; a--) {
        size_t count = 1;
        while (count * stride < cells->row_count &&
               table_at(cells, count * stride, a) != table_at(cells, 0, a)) {
            count++;
        }
        counts[a] = cells->row_count % (count * stride) == 0 ? (int)count : 1;
        stride *= (size_t)counts[a];
    }
}

static enum status draw_curve(const struct table *cells, int x, int columns, struct error *error)
{
    struct figure figure = {.kind = FIGURE_PLOTS, .plot_count = 1};
    caption_set(figure.x_label, cells->columns[x].name);
    figure.plots[0] = (struct subplot){.y_label = "share upright, with its 95 % interval",
                                       .is_share = true,
                                       .curves = {{.count = cells->row_count,
                                                   .x = cells->columns[x].values,
                                                   .y = cells_column(cells, CELL_RATE),
                                                   .low = cells_column(cells, CELL_RATE_LOW),
                                                   .high = cells_column(cells, CELL_RATE_HIGH)}},
                                       .curve_count = 1};
    return plot_print(&figure, columns, CHART_ROWS, GLYPHS_ASCII, stderr, error);
}

/* The first row has every axis at its first value, and the last row at its last. */
static struct heatmap_axis axis_of(const struct table *cells, const int *counts, int a)
{
    return (struct heatmap_axis){cells->columns[a].name, table_at(cells, 0, a),
                                 table_at(cells, cells->row_count - 1, a), counts[a]};
}

static enum status draw_picture(const struct table *cells, const int *counts, int best,
                                struct error *error)
{
    int columns = 80, rows = 24;
    terminal_size(stderr, &columns, &rows);
    columns = (int)clamp(columns - 1, 1, 120);
    int x = sweep_table_axis(cells, 0), y = sweep_table_axis(cells, 1);
    if (y < 0) {
        return x < 0 ? STATUS_OK : draw_curve(cells, x, columns, error);
    }
    struct figure figure = {
        .kind = FIGURE_TILES,
        .tiles = {axis_of(cells, counts, x), axis_of(cells, counts, y), .is_share = true}};
    struct tiles *tiles = &figure.tiles;
    caption_set(tiles->label,
                sweep_table_axis(cells, 2) >= 0 ? "best share upright" : "share upright");
    tiles->best = best < 0 ? -1 : sweep_table_tile(cells, (size_t)best, x, y, tiles);
    enum status status = sweep_table_fill(cells, x, y, table_find(cells, "rate"), tiles, error);
    if (status == STATUS_OK) {
        double each =
            clamp(floor((double)(rows - TEXT_ROWS - HEATMAP_MARGIN_ROWS) / counts[y]), 1, 2);
        rows = (int)fmin(counts[y] * each, 60) + HEATMAP_MARGIN_ROWS;
        status = plot_print(&figure, columns, rows, GLYPHS_ASCII, stderr, error);
    }
    figure_free(&figure);
    return status;
}

static void name_best(const struct table *cells, int best)
{
    if (best < 0 && cells->row_count > 1) {
        fputs("No throw landed upright.\n", stderr);
        return;
    }
    size_t row = best < 0 ? 0 : (size_t)best;
    int axes = cells_axis_count(cells);
    fputs(cells->row_count > 1 ? "Most forgiving throw:" : "Throw:", stderr);
    for (int a = 0; a < axes; a++) {
        char value[NUMBER_SIZE];
        fprintf(stderr, " %s=%s", cells->columns[a].name,
                number_format(value, table_at(cells, row, a)));
    }
    fprintf(stderr, "%s%.0f of %.0f upright (95 %% interval: %.0f to %.0f %%)\n",
            axes > 0 ? "\n  " : " ", cells_column(cells, CELL_UPRIGHT)[row],
            cells_column(cells, CELL_THROWS)[row] - cells_column(cells, CELL_UNSTABLE)[row],
            100 * cells_column(cells, CELL_RATE_LOW)[row],
            100 * cells_column(cells, CELL_RATE_HIGH)[row]);
}

enum status report_map(const struct table *cells, struct error *error)
{
    double *rates = malloc(cells->row_count * sizeof *rates);
    if (!rates) {
        return FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < cells->row_count; row++) {
        rates[row] = sweep_table_rate(cells, row);
    }
    int counts[MAX_AXES] = {0};
    count_values(cells, counts);
    int best = most_forgiving(rates, counts, cells_axis_count(cells));
    free(rates);
    enum status status = draw_picture(cells, counts, best, error);
    name_best(cells, best);
    return status;
}

void report_unstable(const struct table *cells)
{
    double throws = 0, unstable = 0;
    for (size_t row = 0; row < cells->row_count; row++) {
        throws += cells_column(cells, CELL_THROWS)[row];
        unstable += cells_column(cells, CELL_UNSTABLE)[row];
    }
    if (unstable > 0) {
        cli_note("%.0f of %.0f throws were unstable, and count in no rate; to see why, list them "
                 "with --each and run one",
                 unstable, throws);
    }
}
