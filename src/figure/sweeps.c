#include "figure/sweeps.h"

#include <stdlib.h>
#include <string.h>

#include "text/number.h"

enum {
    MOST_NUMBER_MARKS = 12,
};

static const double MOST_TILES = 1e7;

static const char *choice_name(const struct key *key, double value)
{
    if (key && key->type == PARAMETER_SWITCH) {
        return value != 0 ? "yes" : "no";
    }
    bool is_named = key && key->type == PARAMETER_CHOICE && value == floor(value) && value >= 0 &&
                    value < key_choice_count(key);
    return is_named ? key->choices[(int)value] : NULL;
}

const char *sweep_choice_name(const char *parameter, double value)
{
    return choice_name(key_of_column(parameter), value);
}

struct label sweep_axis_label(const char *parameter, double *values, size_t count, bool degrees)
{
    struct label label = label_of(parameter);
    if (degrees) {
        label_use_degrees(&label, values, count);
    }
    if (text_same(label.unit, "m^3")) {
        caption_set(label.unit, "ml");
        for (size_t i = 0; i < count; i++) {
            values[i] *= 1e6;
        }
    }
    return label;
}

/* `name` is NULL for a number. */
static void add_mark(struct axis_marks *marks, double at, const char *name, double value)
{
    char number[NUMBER_SIZE];
    if (marks->count < MAX_MARKS) {
        marks->at[marks->count] = at;
        text_copy_into(marks->labels[marks->count++], LABEL_SIZE,
                       name ? name : number_format_rounded(number, value, 4));
    }
}

/* Of sorted values, with any NAN last. */
struct spacing {
    int count; /* of distinct values */
    double first, last, least_gap;
    bool is_on_grid; /* every gap is a multiple of the least */
};

static struct spacing spacing_of(const double *values, size_t count)
{
    struct spacing spacing = {1, values[0], values[0], INFINITY, true};
    for (size_t i = 1; i < count; i++) {
        if (values[i] > spacing.last) {
            spacing.least_gap = fmin(spacing.least_gap, values[i] - spacing.last);
            spacing.last = values[i];
            spacing.count++;
        }
    }
    for (size_t i = 1; i < count; i++) {
        double steps = (values[i] - spacing.first) / spacing.least_gap;
        spacing.is_on_grid &= !(fabs(steps - round(steps)) > 1e-3);
    }
    return spacing;
}

/* Gives the column's distinct values a tile each, in order. If the tiles are not evenly spaced
 * numbers, the column then holds their indices, and `marks` their labels. Sorts the table. */
static enum status sweep_axis_of_tiles(struct table *sweep, int column, struct heatmap_axis *axis,
                                       struct axis_marks *marks, struct error *error)
{
    TRY(table_sort(sweep, column, error));
    double *values = sweep->columns[column].values;
    const struct key *key = key_of_column(sweep->columns[column].name);
    struct spacing spacing = spacing_of(values, sweep->row_count);
    double steps = fmin(round((spacing.last - spacing.first) / spacing.least_gap), MOST_TILES);

    /* An unfinished sweep may lack whole rows of tiles, which then stay empty. */
    const double *cells = table_values(sweep, "cells");
    double room = cells ? *cells / (double)sweep->row_count * spacing.count : spacing.count;
    if (spacing.is_on_grid && steps < room && !choice_name(key, spacing.first)) {
        *axis = (struct heatmap_axis){NULL, spacing.first, spacing.last, (int)steps + 1};
        return STATUS_OK;
    }
    int every = 1 + (spacing.count - 1) / MOST_NUMBER_MARKS, tile = -1;
    double value = NAN;
    for (size_t row = 0; row < sweep->row_count && !isnan(values[row]); row++) {
        if (values[row] != value) {
            value = values[row];
            if (++tile % every == 0) {
                add_mark(marks, tile, choice_name(key, value), value);
            }
        }
        values[row] = tile;
    }
    *axis = (struct heatmap_axis){NULL, 0, tile, tile + 1};
    return STATUS_OK;
}

/* Whether sorted values span a factor of 8 or more, and lie more evenly as logarithms: their widest
 * gap then takes clearly less of the axis. */
static bool is_logarithmic(const double *values, size_t count)
{
    double first = NAN, last = NAN, widest = 0, widest_ratio = 1;
    for (size_t i = 0; i < count; i++) {
        widest = fmax(widest, values[i] - last);
        widest_ratio = fmax(widest_ratio, values[i] / last);
        first = fmin(first, values[i]);
        last = fmax(last, values[i]);
    }
    return first > 0 && last >= 8 * first &&
           log(widest_ratio) / log(last / first) < 0.8 * widest / (last - first);
}

/* At powers of ten; over a short range at 2 and 5 times them too. The ends are logarithms. */
static void mark_decades(struct axis_marks *marks, double low, double high)
{
    static const double DIGITS[] = {1, 2, 5};
    int every = 1 + (int)(high - low) / MOST_NUMBER_MARKS;
    for (int power = (int)floor(low); power <= high + 1e-9; power += every) {
        for (int i = 0; i < (high - low < 2.5 ? COUNT_OF(DIGITS) : 1); i++) {
            double at = power + log10(DIGITS[i]);
            if (at > low - 1e-9 && at < high + 1e-9) {
                add_mark(marks, at, NULL, DIGITS[i] * pow(10, power));
            }
        }
    }
}

/* Returns whether any row had that choice. */
static bool move_choice(struct figure_source *sources, int count, const char *parameter, int choice,
                        int place)
{
    bool found = false;
    for (int i = 0; i < count; i++) {
        double *values = table_values(&sources[i].table, parameter);
        for (size_t row = 0; row < sources[i].table.row_count; row++) {
            found |= values[row] == choice;
            values[row] = values[row] == choice ? place : values[row];
        }
    }
    return found;
}

/* The choices that were tried stand side by side. Nothing lies between two, so no line joins them.
 */
static void mark_choices(struct figure *figure, struct figure_source *sources, int count,
                         const char *parameter)
{
    int place = 0;
    for (int choice = (int)figure->x_low; choice <= figure->x_high; choice++) {
        if (move_choice(sources, count, parameter, choice, place)) {
            add_mark(&figure->x_marks, place++, sweep_choice_name(parameter, choice), choice);
        }
    }
    figure->x_low = -0.5;
    figure->x_high = place - 0.5;
    for (struct subplot *plot = figure->plots; plot < figure->plots + figure->plot_count; plot++) {
        plot->curve_count -= plot->curves[plot->curve_count - 1].style == CURVE_DASHED;
        for (int i = 0; i < plot->curve_count; i++) {
            plot->curves[i].style = CURVE_POINTS;
        }
    }
}

void sweep_axis_of_curves(struct figure *figure, struct figure_source *sources, int count,
                          const char *parameter)
{
    const struct key *key = key_of_column(parameter);
    if (choice_name(key, figure->x_low) && choice_name(key, figure->x_high)) {
        mark_choices(figure, sources, count, parameter);
        return;
    }
    const struct table *first = &sources[0].table;
    if (!(figure->x_low > 0) || !is_logarithmic(table_values(first, parameter), first->row_count)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        double *values = table_values(&sources[i].table, parameter);
        for (size_t row = 0; row < sources[i].table.row_count; row++) {
            values[row] = log10(values[row]);
        }
    }
    figure->x_low = log10(figure->x_low);
    figure->x_high = log10(figure->x_high);
    mark_decades(&figure->x_marks, figure->x_low, figure->x_high);
}

bool sweep_table_is_axis(const struct table *sweep, int column)
{
    return column < table_find(sweep, "throws") && strchr(sweep->columns[column].name, '.');
}

int sweep_table_axis(const struct table *sweep, int nth)
{
    for (int i = 0; i < sweep->column_count; i++) {
        if (sweep_table_is_axis(sweep, i) && table_spread(sweep, i) > 0 && nth-- == 0) {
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
