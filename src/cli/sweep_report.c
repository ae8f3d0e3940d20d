#include "cli/sweep_report.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "cli/shared.h"
#include "draw/chart.h"
#include "draw/heatmap.h"
#include "platform/clock.h"
#include "platform/terminal.h"
#include "study/sweep/sweep_format.h"
#include "text/number.h"

enum {
    CHART_ROWS = 14,
    TEXT_ROWS = 4, /* left for the lines under a picture, and the prompt */
};

static void write_duration(char *text, size_t size, double seconds)
{
    if (seconds < 100) {
        snprintf(text, size, "%.0f s", ceil(seconds));
    } else if (seconds < 100 * 60) {
        snprintf(text, size, "%.0f min", seconds / 60);
    } else {
        snprintf(text, size, "%.0f h %.0f min", floor(seconds / 3600),
                 floor(fmod(seconds, 3600) / 60));
    }
}

static void draw_progress(struct bar *progress)
{
    char left[32] = "?", words[96];
    int made = progress->done - progress->done_before;
    if (made > 0) {
        double pace = (clock_seconds() - progress->started) / made;
        write_duration(left, sizeof left, pace * (progress->total - progress->done));
    }
    double share = progress->total > 0 ? (double)progress->done / progress->total : 1;
    snprintf(words, sizeof words, "%3.0f%%  %d of %d throws, %s left", floor(100 * share),
             progress->done, progress->total, left);

    int columns = 80, rows = 0;
    terminal_size(stderr, &columns, &rows);
    char bar[31] = "", line[160];
    int width = (int)clamp(columns - 50, 5, sizeof bar - 1);
    memset(bar, '-', (size_t)width);
    memset(bar, '#', (size_t)(share * width));
    snprintf(line, sizeof line, "[%s] %-45s", bar, words);
    progress->length = fprintf(stderr, "\r%.*s", columns - 1, line) - 1;
    fflush(stderr);
    progress->drawn = clock_seconds();
}

struct bar bar_start(int total_throws, int done_before)
{
    struct bar progress = {.shown = terminal_is(stderr),
                           .total = total_throws,
                           .done = done_before,
                           .done_before = done_before,
                           .started = clock_seconds()};
    if (progress.shown) {
        draw_progress(&progress);
    }
    return progress;
}

void bar_count(struct bar *progress)
{
    progress->done++;
    if (progress->shown && (progress->length == 0 || clock_seconds() > progress->drawn + 0.1)) {
        draw_progress(progress);
    }
}

void bar_erase(struct bar *progress)
{
    if (progress->length > 0) {
        fprintf(stderr, "\r%*s\r", progress->length, "");
        fflush(stderr);
        progress->length = 0;
    }
}

/* The shape of a sweep, as its rows show it. */
struct grid {
    const struct sheet *cells;
    int axis_count;
    int counts[MAX_AXES], strides[MAX_AXES];
    char names[MAX_AXES][PARAMETER_NAME_SIZE];
    int shown[2], shown_count; /* the first axes that have several values */
    double *rates;             /* NAN where every throw was unstable */
    int best;
};

static void measure_grid(struct grid *grid)
{
    const struct sheet *cells = grid->cells;
    int stride = 1;
    for (int a = grid->axis_count - 1; a >= 0; a--) {
        int count = 1;
        while (count * stride < cells->rows &&
               sheet_row(cells, count * stride)[a] != sheet_row(cells, 0)[a]) {
            count++;
        }
        grid->counts[a] = cells->rows % (count * stride) == 0 ? count : 1;
        grid->strides[a] = stride;
        stride *= grid->counts[a];
    }
    for (int a = 0; a < grid->axis_count; a++) {
        const char *name = sheet_name(cells, a);
        snprintf(grid->names[a], PARAMETER_NAME_SIZE, "%.*s", (int)strcspn(name, ","), name);
        if (grid->counts[a] > 1 && grid->shown_count < 2) {
            grid->shown[grid->shown_count++] = a;
        }
    }
    for (int row = 0; row < cells->rows; row++) {
        const double *results = sheet_row(cells, row) + grid->axis_count;
        grid->rates[row] = results[CELL_UNSTABLE] < results[CELL_THROWS] ? results[CELL_RATE] : NAN;
    }
    grid->best = most_forgiving(grid->rates, grid->counts, grid->axis_count);
}

static struct heatmap_axis axis_of(const struct grid *grid, int a)
{
    int last_row = (grid->counts[a] - 1) * grid->strides[a];
    return (struct heatmap_axis){grid->names[a], sheet_row(grid->cells, 0)[a],
                                 sheet_row(grid->cells, last_row)[a], grid->counts[a]};
}

static struct heatmap_tile tile_of(const struct grid *grid, int cell)
{
    int x = grid->shown[0], y = grid->shown[1];
    return (struct heatmap_tile){cell / grid->strides[x] % grid->counts[x],
                                 cell / grid->strides[y] % grid->counts[y]};
}

/* Over any further axes, each tile shows the best rate. */
static enum status draw_heatmap(struct canvas canvas, const struct grid *grid, struct error *error)
{
    struct heatmap map = {
        .x = axis_of(grid, grid->shown[0]), .y = axis_of(grid, grid->shown[1]), .high = 1};
    int tiles = map.x.count * map.y.count;
    double *values = malloc((size_t)tiles * sizeof *values);
    if (!values) {
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < tiles; i++) {
        values[i] = NAN;
    }
    for (int cell = 0; cell < grid->cells->rows; cell++) {
        struct heatmap_tile tile = tile_of(grid, cell);
        double *value = &values[tile.y * map.x.count + tile.x];
        *value = fmax(*value, grid->rates[cell]);
    }
    struct heatmap_tile best = tile_of(grid, grid->best);
    map.label = tiles < grid->cells->rows ? "best share upright" : "share upright";
    map.values = values;
    map.best = grid->best >= 0 ? &best : NULL;
    heatmap_draw(canvas, &map);
    free(values);
    return STATUS_OK;
}

static void draw_curve(struct canvas canvas, const struct grid *grid)
{
    const double *results = cells_results(grid->cells, 0);
    struct chart_series series = {.count = (size_t)grid->cells->rows,
                                  .stride = (size_t)grid->cells->width,
                                  .x = sheet_row(grid->cells, 0) + grid->shown[0],
                                  .y = results + CELL_RATE,
                                  .low = results + CELL_RATE_LOW,
                                  .high = results + CELL_RATE_HIGH};
    chart_draw(canvas, &(struct chart){.x = {.label = grid->names[grid->shown[0]]},
                                       .y = {"share upright, with its 95 % interval", 0, 1},
                                       .series = &series,
                                       .series_count = 1});
}

static enum status draw_picture(const struct grid *grid, struct error *error)
{
    int columns = 80, rows = 24;
    terminal_size(stderr, &columns, &rows);
    int height = CHART_ROWS;
    if (grid->shown_count == 2) {
        int count = grid->counts[grid->shown[1]];
        int each =
            (int)clamp(floor((double)(rows - TEXT_ROWS - HEATMAP_MARGIN_ROWS) / count), 1, 2);
        height = (int)fmin(count * each, 60) + HEATMAP_MARGIN_ROWS;
    }
    struct canvas canvas;
    enum status status =
        canvas_create(&canvas, (int)clamp(columns - 1, 1, 120), height, GLYPHS_ASCII, error);
    if (status != STATUS_OK) {
        return status;
    }
    if (grid->shown_count == 2) {
        status = draw_heatmap(canvas, grid, error);
    } else {
        draw_curve(canvas, grid);
    }
    const char *no_colour = getenv("NO_COLOR");
    if (status == STATUS_OK) {
        bool coloured = terminal_takes_escapes(stderr) && !(no_colour && *no_colour);
        status = canvas_print(canvas, stderr, coloured, error);
    }
    canvas_free(&canvas);
    return status;
}

static void name_best(const struct grid *grid)
{
    if (grid->best < 0 && grid->cells->rows > 1) {
        fputs("No throw landed upright.\n", stderr);
        return;
    }
    int row = grid->best < 0 ? 0 : grid->best;
    fputs(grid->cells->rows > 1 ? "Most forgiving throw:" : "Throw:", stderr);
    for (int a = 0; a < grid->axis_count; a++) {
        char value[NUMBER_SIZE];
        fprintf(stderr, " %s=%s", grid->names[a],
                number_format(value, sheet_row(grid->cells, row)[a]));
    }
    const double *results = cells_results(grid->cells, row);
    fprintf(stderr, "%s%.0f of %.0f upright (95 %% interval: %.0f to %.0f %%)\n",
            grid->axis_count > 0 ? "\n  " : " ", results[CELL_UPRIGHT],
            results[CELL_THROWS] - results[CELL_UNSTABLE], 100 * results[CELL_RATE_LOW],
            100 * results[CELL_RATE_HIGH]);
}

enum status report_map(const struct sheet *cells, struct error *error)
{
    struct grid grid = {.cells = cells, .axis_count = cells_axis_count(cells)};
    grid.rates = malloc((size_t)cells->rows * sizeof *grid.rates);
    if (!grid.rates) {
        return FAIL_MEMORY(error);
    }
    measure_grid(&grid);
    enum status status = grid.shown_count > 0 ? draw_picture(&grid, error) : STATUS_OK;
    name_best(&grid);
    free(grid.rates);
    return status;
}

void report_unstable(const struct sheet *cells)
{
    int axes = cells_axis_count(cells);
    double throws = 0, unstable = 0;
    for (int row = 0; row < cells->rows; row++) {
        throws += sheet_row(cells, row)[axes + CELL_THROWS];
        unstable += sheet_row(cells, row)[axes + CELL_UNSTABLE];
    }
    if (unstable > 0) {
        cli_note("%.0f of %.0f throws were unstable, and count in no rate; to see why, list them "
                 "with --each and run one",
                 unstable, throws);
    }
}
