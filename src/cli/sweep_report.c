/* What a person sees of a sweep's result, all on stderr. */

#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/display.h"
#include "figure/sweeps.h"
#include "platform/terminal.h"
#include "study/sweep/sweep_format.h"
#include "text/number.h"

enum {
    CHART_ROWS = 14,
    MOST_LISTED = 25, /* cells of a search */
    TEXT_ROWS = 5,    /* left for the lines under a picture, and the prompt */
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

static enum status draw_curve(struct figure *figure, struct figure_source *source, int columns,
                              struct error *error)
{
    struct figure_request request = {.from = NAN, .to = NAN};
    struct buffer notes = {0}; /* a whole sweep has none */
    enum status status =
        figure_of_sweeps(figure, source, 1, request, (struct sweep_overlays){0}, &notes, error);
    buffer_free(&notes);
    TRY(status);
    struct subplot *plot = &figure->plots[0];
    caption_set(plot->y_label,
                plot->curve_count > 1 ? "share" : "share upright, with its 95 % interval");
    return plot_print(figure, columns, CHART_ROWS, GLYPHS_ASCII, stderr, error);
}

/* Its axes go by their keys, which the user has just typed. */
static enum status draw_map(struct figure *figure, struct table *cells, int best, int columns,
                            int rows, struct error *error)
{
    int x = sweep_table_axis(cells, 0), y = sweep_table_axis(cells, 1);
    TRY(figure_of_sweep(figure, cells, x, y, cells_find(cells, CELL_RATE), false, error));
    struct tiles *tiles = &figure->tiles;
    caption_set(tiles->label, *figure->title ? "best share upright" : "share upright");
    *figure->title = '\0';
    tiles->x.label = strstr(figure->x_label, "(ml)") ? figure->x_label : cells->columns[x].name;
    tiles->y.label = strstr(figure->y_label, "(ml)") ? figure->y_label : cells->columns[y].name;
    const double *numbers = cells_column(cells, CELL_NUMBER);
    for (size_t row = 0; row < cells->row_count; row++) {
        tiles->best =
            numbers[row] == best + 1 ? sweep_table_tile(cells, row, x, y, tiles) : tiles->best;
    }
    int count = tiles->y.count;
    double each = clamp(floor((double)(rows - TEXT_ROWS - HEATMAP_MARGIN_ROWS) / count), 1, 2);
    rows = (int)fmin(count * each, 60) + HEATMAP_MARGIN_ROWS;
    return plot_print(figure, columns, rows, GLYPHS_ASCII, stderr, error);
}

/* A figure changes its table, so it gets a copy. */
static enum status draw_picture(const struct table *cells, int best, struct error *error)
{
    int columns = 80, rows = 24;
    terminal_size(stderr, &columns, &rows);
    columns = (int)clamp(columns - 1, 1, 120);
    struct figure figure = {0};
    struct figure_source copy = {0};
    enum status status = table_copy(&copy.table, cells, cells->row_count, error);
    if (status == STATUS_OK) {
        status = sweep_table_axis(cells, 1) < 0
                     ? draw_curve(&figure, &copy, columns, error)
                     : draw_map(&figure, &copy.table, best, columns, rows, error);
    }
    figure_free(&figure);
    table_free(&copy.table);
    return status;
}

/* As --set takes them. Only a parameter's name has a dot. */
static void print_settings(const struct table *cells, size_t row)
{
    for (int column = 0; column < cells->column_count; column++) {
        char number[NUMBER_SIZE];
        const char *key = cells->columns[column].name;
        double value = table_at(cells, row, column);
        if (strchr(key, '.')) {
            const char *name = sweep_choice_name(key, value);
            fprintf(stderr, " %s=%s", key, name ? name : number_format(number, value));
        }
    }
}

static void print_rate(const struct table *cells, size_t row)
{
    fprintf(stderr, "%.0f of %.0f upright (95 %% interval: %.0f to %.0f %%)\n",
            cells_column(cells, CELL_UPRIGHT)[row],
            cells_column(cells, CELL_THROWS)[row] - cells_column(cells, CELL_UNSTABLE)[row],
            100 * cells_column(cells, CELL_RATE_LOW)[row],
            100 * cells_column(cells, CELL_RATE_HIGH)[row]);
}

static void name_best(const struct table *cells, int best)
{
    if (best < 0 && cells->row_count > 1) {
        fputs("No throw landed upright.\n", stderr);
        return;
    }
    size_t row = best < 0 ? 0 : (size_t)best;
    fputs(cells->row_count > 1 ? "Most forgiving throw:" : "Throw:", stderr);
    print_settings(cells, row);
    fputs(cells_axis_count(cells) > 0 || cells_column(cells, CELL_BEST) ? "\n  " : " ", stderr);
    print_rate(cells, row);
}

static double sum_of(const struct table *cells, enum cell_column column)
{
    const double *values = cells_column(cells, column);
    double sum = 0;
    for (size_t row = 0; row < cells->row_count; row++) {
        sum += values[row];
    }
    return sum;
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
    bool has_picture = sweep_table_axis(cells, 0) >= 0 &&
                       sum_of(cells, CELL_UNSTABLE) < sum_of(cells, CELL_THROWS);
    enum status status = has_picture ? draw_picture(cells, best, error) : STATUS_OK;
    bool lists_searches =
        cells_column(cells, CELL_BEST) && cells->row_count > 1 && cells->row_count <= MOST_LISTED;
    for (size_t row = 0; lists_searches && row < cells->row_count; row++) {
        print_settings(cells, row);
        fputs(": ", stderr);
        print_rate(cells, row);
    }
    double upright = sum_of(cells, CELL_UPRIGHT);
    if (cells_column(cells, CELL_CLEAN) && upright > 0) {
        double clean = sum_of(cells, CELL_CLEAN);
        fprintf(stderr,
                "Upright in all: %.0f clean, and %.0f by a lucky bounce from past tipping.\n",
                clean, upright - clean);
    }
    name_best(cells, best);
    return status;
}

void report_range_ends(const struct table *cells, const struct sweep_axis *range)
{
    const double *best = table_values(cells, range->name);
    double margin = 0.02 * (range->last - range->first);
    int count = 0;
    for (size_t row = 0; best && row < cells->row_count; row++) {
        count += best[row] < range->first + margin || best[row] > range->last - margin;
    }
    if (count > 0) {
        cli_note("in %d of %zu cells the best %s is at an end of its range: widen --best", count,
                 cells->row_count, range->name);
    }
}

void report_unstable(const struct table *cells)
{
    double throws = sum_of(cells, CELL_THROWS), unstable = sum_of(cells, CELL_UNSTABLE);
    if (unstable > 0) {
        cli_note("%.0f of %.0f throws were unstable, and count in no rate; to see why, list them "
                 "with --each and run one",
                 unstable, throws);
    }
}
