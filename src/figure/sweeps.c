#include "figure/sweeps.h"

#include <stdlib.h>
#include <string.h>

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

struct ranked_row {
    double x;
    double rate; /* -1 if every throw was unstable */
    size_t row;
};

static int by_x_then_best(const void *first, const void *second)
{
    const struct ranked_row *a = first;
    const struct ranked_row *b = second;
    if (a->x != b->x) {
        return a->x < b->x ? -1 : 1;
    }
    if (a->rate != b->rate) {
        return a->rate > b->rate ? -1 : 1;
    }
    return (a->row > b->row) - (a->row < b->row);
}

/* The rows that have an x, sorted; from malloc. */
static struct ranked_row *rank_rows(const struct table *sweep, int x, size_t *count)
{
    const double *throws = table_values(sweep, "throws");
    const double *unstable = table_values(sweep, "unstable");
    const double *rates = table_values(sweep, "rate");
    struct ranked_row *rows = malloc(sweep->row_count * sizeof *rows);
    *count = 0;
    for (size_t row = 0; rows && row < sweep->row_count; row++) {
        bool known = rates[row] >= 0 && (!unstable || unstable[row] < throws[row]);
        if (!isnan(sweep->columns[x].values[row])) {
            rows[(*count)++] =
                (struct ranked_row){sweep->columns[x].values[row], known ? rates[row] : -1, row};
        }
    }
    if (rows) {
        qsort(rows, *count, sizeof *rows, by_x_then_best);
    }
    return rows;
}

enum status sweep_table_reduce(struct table *sweep, int x, struct error *error)
{
    size_t count;
    struct ranked_row *rows = rank_rows(sweep, x, &count);
    double *kept = malloc(sweep->row_count * sizeof *kept);
    size_t kept_count = 0;
    for (int i = 0; rows && kept && i < sweep->column_count; i++) {
        kept_count = 0;
        for (size_t j = 0; j < count; j++) {
            if (j == 0 || rows[j].x != rows[j - 1].x) {
                bool known = rows[j].rate >= 0 || i == x;
                kept[kept_count++] = known ? sweep->columns[i].values[rows[j].row] : NAN;
            }
        }
        memcpy(sweep->columns[i].values, kept, kept_count * sizeof *kept);
    }
    enum status status = rows && kept ? STATUS_OK : FAIL_MEMORY(error);
    sweep->row_count = kept_count;
    free(rows);
    free(kept);
    return status;
}

/* An unfinished sweep lacks some values, so the least gap gives the step. */
static struct tile_axis axis_through(const struct ranked_row *rows, size_t count)
{
    struct tile_axis axis = {rows[0].x, rows[count - 1].x, 1};
    double step = INFINITY;
    for (size_t j = 1; j < count; j++) {
        if (rows[j].x > rows[j - 1].x) {
            step = fmin(step, rows[j].x - rows[j - 1].x);
        }
    }
    axis.count += (int)fmin(round((axis.last - axis.first) / step), MOST_TILES);
    return axis;
}

static int place_on(struct tile_axis axis, double value)
{
    double share = (value - axis.first) / (axis.last - axis.first);
    return (int)round(fmin(fmax(share, 0), 1) * (axis.count - 1));
}

static enum status fill_tiles(struct tiles *tiles, const struct ranked_row *rows, size_t count,
                              const double *y, const double *values, struct error *error)
{
    size_t tile_count = (size_t)tiles->x.count * (size_t)tiles->y.count;
    if ((double)tile_count > MOST_TILES) {
        return FAIL(error, STATUS_BAD_INPUT, "the sweep's cells do not lie on a grid");
    }
    tiles->values = malloc(tile_count * sizeof *tiles->values);
    if (!tiles->values) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < tile_count; i++) {
        tiles->values[i] = NAN;
    }
    /* Backwards, so that the best rate is written last. */
    for (size_t j = count; j-- > 0;) {
        size_t row = rows[j].row;
        if (rows[j].rate >= 0 && !isnan(y[row])) {
            int tile = place_on(tiles->y, y[row]) * tiles->x.count + place_on(tiles->x, rows[j].x);
            tiles->values[tile] = values[row];
        }
    }
    return STATUS_OK;
}

static void label_axis(char caption[CAPTION_SIZE], const char *name, bool degrees,
                       struct tile_axis *axis)
{
    struct label label = label_of(name);
    double ends[] = {axis->first, axis->last};
    if (degrees) {
        label_use_degrees(&label, ends, 2);
    }
    *axis = (struct tile_axis){ends[0], ends[1], axis->count};
    label_write(caption, label);
}

enum status figure_of_sweep(struct figure *figure, const struct table *sweep, int x, int y,
                            int value, bool degrees, struct error *error)
{
    struct tiles *tiles = &figure->tiles;
    const struct table_column *columns = sweep->columns;
    if (x == y || !(table_spread(sweep, x) > 0) || !(table_spread(sweep, y) > 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "a heat map needs two parameters that vary");
    }
    size_t counts[2];
    struct ranked_row *by_x = rank_rows(sweep, x, &counts[0]);
    struct ranked_row *by_y = rank_rows(sweep, y, &counts[1]);
    enum status status = by_x && by_y ? STATUS_OK : FAIL_MEMORY(error);
    if (status == STATUS_OK) {
        tiles->x = axis_through(by_x, counts[0]);
        tiles->y = axis_through(by_y, counts[1]);
        status =
            fill_tiles(tiles, by_x, counts[0], columns[y].values, columns[value].values, error);
    }
    free(by_x);
    free(by_y);
    if (status != STATUS_OK) {
        return status;
    }
    figure->kind = FIGURE_TILES;
    tiles->is_share = strcmp(columns[value].name, "rate") == 0;
    tiles->best = -1;
    label_axis(figure->x_label, columns[x].name, degrees, &tiles->x);
    label_axis(figure->y_label, columns[y].name, degrees, &tiles->y);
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
