/* The figure of one or more sweeps, with what may be laid over them: counted real throws, and the
 * uniform-spread theory. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "figure/sweeps.h"
#include "physics/bottle/theory.h"
#include "table/import/import.h"

enum {
    THEORY_POINTS = 101,
};

static const char FILL[] = "water.fill", VOLUME[] = "water.volume";

struct sweep_set {
    struct figure *figure;
    struct figure_source *sources;
    int count, sweep_count;
    struct sweep_overlays overlays;
    bool is_counted[MAX_CURVES];
    const char *water; /* FILL or VOLUME, whichever a sweep varies; or NULL */
    const char *x;     /* the column along the bottom, once there are curves */
};

bool sources_have_sweep(const struct figure_source *sources, int count)
{
    bool found = false;
    for (int i = 0; i < count; i++) {
        const struct table *table = &sources[i].table;
        found |= table_is_sweep(table) || table_is_throws(table) || table_is_counts(table);
    }
    return found;
}

static void note_missing_cells(const struct figure_source *source, struct buffer *notes)
{
    const struct table *sweep = &source->table;
    const double *cells = table_values(sweep, "cells");
    if (cells && sweep->row_count > 0 && *cells > (double)sweep->row_count) {
        buffer_printf(notes, "%s lacks %.0f of its sweep's %.0f cells: %s\n", source->name,
                      *cells - (double)sweep->row_count, *cells,
                      table_values(sweep, "shards") ? "it is one shard, and 'merge' joins them all"
                                                    : "'sweep --resume' makes them");
    }
}

/* The columns `clean_rate`, `clean_rate_low` and `clean_rate_high`. */
static enum status add_clean_rates(struct table *sweep, struct error *error)
{
    const double *clean = table_values(sweep, "clean"), *throws = table_values(sweep, "throws");
    const double *unstable = table_values(sweep, "unstable");
    if (!clean || !unstable) {
        return STATUS_OK;
    }
    double *value = table_add(sweep, "clean_rate"), *low = table_add(sweep, "clean_rate_low");
    double *high = table_add(sweep, "clean_rate_high");
    if (!value || !low || !high) {
        return FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < sweep->row_count; row++) {
        double tries = throws[row] - unstable[row];
        if (clean[row] >= 0 && clean[row] <= tries && tries <= INT_MAX) {
            struct rate rate = rate_of((int)clean[row], (int)tries);
            value[row] = rate.value;
            low[row] = rate.low;
            high[row] = rate.high;
        }
    }
    return STATUS_OK;
}

static enum status take_sweep(struct sweep_set *set, struct table *sweep, struct error *error)
{
    const char *const ways[] = {FILL, VOLUME};
    for (int i = 0; i < COUNT_OF(ways) && !set->water; i++) {
        int column = table_find(sweep, ways[i]);
        set->water = column >= 0 && sweep_table_is_axis(sweep, column) ? ways[i] : NULL;
    }
    return add_clean_rates(sweep, error);
}

/* Their water is then measured as the sweep's is. */
static enum status take_counts(struct sweep_set *set, struct table *counts, struct error *error)
{
    TRY(counts_to_sweep(counts, error));
    const char *own = counts->columns[0].name;
    bool is_volume = strcmp(own, VOLUME) == 0;
    if (!set->water || strcmp(own, set->water) == 0 || !(is_volume || strcmp(own, FILL) == 0)) {
        return STATUS_OK;
    }
    double capacity = set->overlays.capacity, *values = counts->columns[0].values;
    if (capacity == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "it gives %s, and the sweep varies %s: say what the bottle holds, as in "
                    "--capacity 500ml",
                    is_volume ? "volumes" : "fills", set->water);
    }
    for (size_t row = 0; row < counts->row_count; row++) {
        if (is_volume && values[row] > capacity * (1 + 1e-9)) {
            return FAIL(error, STATUS_BAD_INPUT, "%g ml is more than --capacity",
                        values[row] * 1e6);
        }
        values[row] = is_volume ? values[row] / capacity : values[row] * capacity;
    }
    return table_rename(counts, 0, set->water, error);
}

/* Counts and the theory have only one axis, which then goes along the bottom. */
static enum status prepare(struct sweep_set *set, struct figure_request *request,
                           struct buffer *notes, struct error *error)
{
    for (int i = 0; i < set->count; i++) {
        set->is_counted[i] = table_is_counts(&set->sources[i].table);
        if (!set->is_counted[i] && table_is_sweep(&set->sources[i].table)) {
            set->sweep_count++;
            note_missing_cells(&set->sources[i], notes);
            enum status status = table_restore_axes(&set->sources[i].table, error);
            TRY(EXPLAINED(status, error, "%s: ", set->sources[i].name));
            TRY(take_sweep(set, &set->sources[i].table, error));
        }
    }
    for (int i = 0; i < set->count; i++) {
        struct table *table = &set->sources[i].table;
        enum status status = set->is_counted[i] ? take_counts(set, table, error) : STATUS_OK;
        TRY(EXPLAINED(status, error, "%s: ", set->sources[i].name));
        request->x = set->is_counted[i] && !request->x ? table->columns[0].name : request->x;
    }
    if (set->overlays.mass_ratio > 0) {
        request->x = request->x ? request->x : set->water;
        request->y = request->y ? request->y : "rate,spin_ratio";
    }
    return STATUS_OK;
}

/* The source that a curve shows, and that column's name; -1 if there is none. */
static int source_of(const struct sweep_set *set, const double *values, const char **name)
{
    for (int i = 0; i < set->count; i++) {
        const struct table *table = &set->sources[i].table;
        for (int column = 0; column < table->column_count; column++) {
            if (table->columns[column].values == values) {
                *name = table->columns[column].name;
                return i;
            }
        }
    }
    return -1;
}

/* Where lucky bounces count, a thin dashed line shows the rate without them. */
static void add_clean_curve(struct subplot *plot, struct curve *upright, const struct table *sweep)
{
    const double *clean = table_values(sweep, "clean_rate");
    bool differs = false;
    for (size_t row = 0; clean && row < sweep->row_count; row++) {
        differs |= clean[row] < upright->y[row] - 0.02;
    }
    if (!differs || plot->curve_count == MAX_CURVES) {
        return;
    }
    struct curve *curve = &plot->curves[plot->curve_count++];
    *curve = (struct curve){.style = CURVE_DASHED,
                            .count = upright->count,
                            .x = upright->x,
                            .y = clean,
                            .colour = COLOURS[(upright - plot->curves) % COUNT_OF(COLOURS)]};
    char name[2 * CAPTION_SIZE];
    snprintf(name, sizeof name, "%s%sno lucky bounce", upright->name, *upright->name ? ": " : "");
    caption_set(curve->name, name);
    if (!*upright->name) {
        caption_set(upright->name, "upright, 95 % interval");
    }
}

static enum status add_theory(struct sweep_set *set, struct subplot *plot, struct error *error)
{
    struct figure *figure = set->figure;
    double *x = table_add(&figure->theory, "x"), *y = table_add(&figure->theory, "y");
    TRY(x && y ? STATUS_OK : FAIL_MEMORY(error));
    double full = strcmp(set->x, VOLUME) == 0 ? set->overlays.theory_capacity * 1e6 : 1;
    bool is_logarithmic = figure->x_marks.count > 0;
    for (int i = 0; i < THEORY_POINTS; i++) {
        double along = figure->x_low + (figure->x_high - figure->x_low) * i / (THEORY_POINTS - 1);
        double fill = (is_logarithmic ? pow(10, along) : along) / full;
        double ratio = fill > 1 ? NAN : uniform_spread_spin_ratio(fill, set->overlays.mass_ratio);
        TRY(table_add_row(&figure->theory, (double[]){along, ratio}, error));
    }
    if (!*plot->curves[0].name) {
        caption_set(plot->curves[0].name, "simulation");
    }
    struct curve *curve = &plot->curves[plot->curve_count++];
    *curve = (struct curve){.count = THEORY_POINTS,
                            .x = figure->theory.columns[0].values,
                            .y = figure->theory.columns[1].values};
    snprintf(curve->name, sizeof curve->name, "uniform spread, M = %.3g", set->overlays.mass_ratio);
    return STATUS_OK;
}

/* Returns the plot of the spin ratio, or NULL. */
static struct subplot *finish_curves(struct sweep_set *set)
{
    struct subplot *of_spin = NULL;
    for (int p = 0; p < set->figure->plot_count; p++) {
        struct subplot *plot = &set->figure->plots[p];
        for (int i = 0, count = plot->curve_count; i < count; i++) {
            const char *name = "";
            int source = source_of(set, plot->curves[i].y, &name);
            if (source >= 0 && set->is_counted[source]) {
                plot->curves[i].style = CURVE_POINTS;
            } else if (strcmp(name, "rate") == 0 && set->sweep_count == 1) {
                add_clean_curve(plot, &plot->curves[i], &set->sources[source].table);
            }
            plot->is_share |= strcmp(name, "clean_rate") == 0;
            of_spin = strcmp(name, "spin_ratio") == 0 && count < MAX_CURVES ? plot : of_spin;
        }
    }
    return of_spin;
}

static void arrange_x(struct sweep_set *set)
{
    struct figure *figure = set->figure;
    for (int i = 0; i < set->count; i++) {
        struct table *table = &set->sources[i].table;
        sweep_axis_label(set->x, table_values(table, set->x), table->row_count, false);
    }
    double ends[] = {figure->x_low, figure->x_high};
    struct label label = sweep_axis_label(set->x, ends, 2, false);
    if (ends[1] != figure->x_high) {
        label_write(figure->x_label, label);
    }
    figure->x_low = ends[0];
    figure->x_high = ends[1];
    sweep_axis_of_curves(figure, set->sources, set->count, set->x);
}

enum status figure_of_sweeps(struct figure *figure, struct figure_source *sources, int count,
                             struct figure_request request, struct sweep_overlays overlays,
                             struct buffer *notes, struct error *error)
{
    struct sweep_set set = {figure, sources, count, .overlays = overlays, .x = ""};
    TRY(prepare(&set, &request, notes, error));
    TRY(figure_of_tables(figure, sources, count, &request, error));
    struct subplot *of_spin = finish_curves(&set);
    if (figure->plot_count > 0 && source_of(&set, figure->plots[0].curves[0].x, &set.x) >= 0 &&
        strchr(set.x, '.')) {
        arrange_x(&set);
    }
    if (overlays.mass_ratio == 0) {
        return STATUS_OK;
    }
    if (!of_spin || !set.water || strcmp(set.x, set.water) != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--theory gives spin_ratio against water.fill or water.volume: sweep one of "
                    "those, and draw that");
    }
    return add_theory(&set, of_spin, error);
}
