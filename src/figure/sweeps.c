#include "figure/sweeps.h"

#include <stdlib.h>
#include <string.h>

#include "figure/sweep_axis.h"

static const double MOST_TILES = 1e7;

bool sweep_table_is_axis(const struct table *sweep, int column)
{
    return column < table_find(sweep, "throws");
}

int sweep_table_axis(const struct table *sweep, int nth)
{
    for (int i = 0; sweep_table_is_axis(sweep, i); i++) {
        if (table_spread(sweep, i) > 0 && nth-- == 0) {
            return i;
        }
    }
    return -1;
}

double sweep_table_rate(const struct table *sweep, size_t row)
{
    const double *unstable = table_values(sweep, "unstable");
    double rate = table_values(sweep, "rate")[row];
    bool is_known = rate >= 0 && (!unstable || unstable[row] < table_values(sweep, "throws")[row]);
    return is_known ? rate : NAN;
}

/* Any known rate beats an unknown one. */
static bool is_better(double rate, double other)
{
    return !isnan(rate) && !(rate <= other);
}

enum status sweep_table_reduce(struct table *sweep, int x, struct error *error)
{
    TRY(table_sort(sweep, x, error));
    const double *along = sweep->columns[x].values;
    size_t kept = 0;
    for (size_t start = 0, end = 0; start < sweep->row_count && !isnan(along[start]); start = end) {
        size_t best = start;
        for (; end < sweep->row_count && along[end] == along[start]; end++) {
            best =
                is_better(sweep_table_rate(sweep, end), sweep_table_rate(sweep, best)) ? end : best;
        }
        bool is_known = !isnan(sweep_table_rate(sweep, best));
        for (int i = 0; i < sweep->column_count; i++) {
            sweep->columns[i].values[kept] = is_known || i == x ? table_at(sweep, best, i) : NAN;
        }
        kept++;
    }
    sweep->row_count = kept;
    return STATUS_OK;
}

static int place_on(struct heatmap_axis axis, double value)
{
    double share = (value - axis.first) / (axis.last - axis.first);
    return (int)round(fmin(fmax(share, 0), 1) * (axis.count - 1));
}

int sweep_table_tile(const struct table *sweep, size_t row, int x, int y, const struct tiles *tiles)
{
    return place_on(tiles->y, table_at(sweep, row, y)) * tiles->x.count +
           place_on(tiles->x, table_at(sweep, row, x));
}

/* Gives each tile the column `value`; over any further axes, that of the best rate. */
static enum status fill_tiles(const struct table *sweep, int x, int y, int value,
                              struct tiles *tiles, struct error *error)
{
    size_t count = (size_t)tiles->x.count * (size_t)tiles->y.count;
    if ((double)count > MOST_TILES) {
        return FAIL(error, STATUS_BAD_INPUT, "the sweep's cells do not lie on a grid");
    }
    tiles->values = malloc(2 * count * sizeof *tiles->values);
    if (!tiles->values) {
        return FAIL_MEMORY(error);
    }
    double *best_rates = tiles->values + count;
    for (size_t i = 0; i < count; i++) {
        tiles->values[i] = best_rates[i] = NAN;
    }
    for (size_t row = 0; row < sweep->row_count; row++) {
        int tile = sweep_table_tile(sweep, row, x, y, tiles);
        double rate = sweep_table_rate(sweep, row);
        bool has_place = !isnan(table_at(sweep, row, x)) && !isnan(table_at(sweep, row, y));
        if (has_place && is_better(rate, best_rates[tile])) {
            best_rates[tile] = rate;
            tiles->values[tile] = table_at(sweep, row, value);
        }
    }
    return STATUS_OK;
}

static enum status make_axis(struct table *sweep, int column, bool degrees,
                             char caption[CAPTION_SIZE], struct heatmap_axis *axis,
                             struct axis_marks *marks, struct error *error)
{
    const struct table_column *along = &sweep->columns[column];
    label_write(caption, sweep_axis_label(along->name, along->values, sweep->row_count, degrees));
    TRY(sweep_axis_of_tiles(sweep, column, axis, marks, error));
    axis->label = caption;
    return STATUS_OK;
}

enum status figure_of_sweep(struct figure *figure, struct table *sweep, int x, int y, int value,
                            bool degrees, struct error *error)
{
    struct tiles *tiles = &figure->tiles;
    const struct table_column *columns = sweep->columns;
    if (x == y || !(table_spread(sweep, x) > 0) || !(table_spread(sweep, y) > 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "a heat map needs two parameters that vary");
    }
    TRY(make_axis(sweep, y, degrees, figure->y_label, &tiles->y, &figure->y_marks, error));
    TRY(make_axis(sweep, x, degrees, figure->x_label, &tiles->x, &figure->x_marks, error));
    TRY(fill_tiles(sweep, x, y, value, tiles, error));
    figure->kind = FIGURE_TILES;
    tiles->is_share =
        strcmp(columns[value].name, "rate") == 0 || strcmp(columns[value].name, "clean_rate") == 0;
    tiles->best = -1;
    struct label label = label_of(columns[value].name);
    if (degrees) {
        label_use_degrees(&label, tiles->values, (size_t)tiles->x.count * (size_t)tiles->y.count);
    }
    if (sweep_table_axis(sweep, 2) >= 0) {
        caption_set(figure->title, "the best over the other varied parameters");
    }
    label_write(tiles->label, label);
    return STATUS_OK;
}
