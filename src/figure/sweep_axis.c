#include "figure/sweep_axis.h"

#include "scenario/parameters/parameters.h"
#include "text/number.h"
#include "text/words.h"

enum {
    MOST_NUMBER_MARKS = 12,
};

static const double MOST_STEPS = 1e7;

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

enum status sweep_axis_of_tiles(struct table *sweep, int column, struct heatmap_axis *axis,
                                struct axis_marks *marks, struct error *error)
{
    TRY(table_sort(sweep, column, error));
    double *values = sweep->columns[column].values;
    const struct key *key = key_of_column(sweep->columns[column].name);
    struct spacing spacing = spacing_of(values, sweep->row_count);
    double steps = fmin(round((spacing.last - spacing.first) / spacing.least_gap), MOST_STEPS);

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
 * gap then takes less of the axis. */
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
           log(widest_ratio) / log(last / first) < 0.9 * widest / (last - first);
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
