/* From tables to curves: which columns, on which plots, under which names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "figure/figure.h"
#include "figure/sweeps.h"
#include "physics/bottle/bottle.h"
#include "text/words.h"

enum {
    DEFAULT_COLUMNS = 3,
};

struct builder {
    struct figure *figure;
    struct figure_source *sources;
    int source_count;
    const struct figure_request *request;
    const char *x;
    const char *y[MAX_CURVES];
    int y_count;
    bool has_run; /* so a fit's own copy of the model is not needed */
};

static bool all_have(const struct builder *builder, const char *name)
{
    for (int i = 0; i < builder->source_count; i++) {
        if (table_find(&builder->sources[i].table, name) < 0) {
            return false;
        }
    }
    return true;
}

/* The full name of a column that at least one table has. */
static enum status resolve(const struct builder *builder, const char *typed, const char **name,
                           struct error *error)
{
    enum status status = STATUS_BAD_INPUT;
    for (int i = builder->source_count - 1; i >= 0 && status != STATUS_OK; i--) {
        int index;
        status = table_choose(&builder->sources[i].table, typed, &index, error);
        if (status == STATUS_OK) {
            *name = builder->sources[i].table.columns[index].name;
        }
    }
    return status;
}

static enum status choose_x(struct builder *builder, struct error *error)
{
    const struct table *first = &builder->sources[0].table;
    builder->x = table_values(first, "t_s") ? "t_s" : first->columns[0].name;
    for (int i = first->column_count - 1; i >= 0 && table_is_throws(first); i--) {
        bool is_setting = strchr(first->columns[i].name, '.') && table_spread(first, i) > 0;
        builder->x = is_setting ? first->columns[i].name : builder->x;
    }
    if (builder->request->x) {
        return resolve(builder, builder->request->x, &builder->x, error);
    }
    for (int i = builder->source_count - 1; i >= 0; i--) {
        const struct table *table = &builder->sources[i].table;
        if (table_is_sweep(table) && sweep_table_axis(table, 0) < 0) {
            return FAIL(error, STATUS_BAD_INPUT, "the sweep varies nothing, so it has no curve");
        }
        if (table_is_sweep(table)) {
            builder->x = table->columns[sweep_table_axis(table, 0)].name;
        }
    }
    return STATUS_OK;
}

static bool is_worth_showing(const struct builder *builder, const struct table *table, int column)
{
    const char *name = table->columns[column].name;
    return strcmp(name, builder->x) != 0 && strcmp(name, "frame") != 0 &&
           !text_ends_with(name, "t_s") && !text_starts_with(name, "model_") &&
           all_have(builder, name) && table_spread(table, column) > 0;
}

/* A sweep's rate; a bottle's turning; each throw's touchdown; or else the first columns that
 * change. */
static void choose_default_y(struct builder *builder)
{
    static const char *const FAVOURITES[] = {"rate", "theta_rad", "omega_rad_s"};
    const struct table *first = &builder->sources[0].table;
    for (int i = 0; i < COUNT_OF(FAVOURITES); i++) {
        int column = table_find(first, FAVOURITES[i]);
        if (column >= 0 &&
            (is_worth_showing(builder, first, column) || (i == 0 && table_is_sweep(first)))) {
            builder->y[builder->y_count++] = FAVOURITES[i];
        }
    }
    if (table_is_throws(first) && table_values(first, "touchdown_angle_rad")) {
        builder->y[builder->y_count++] = "touchdown_angle_rad";
    }
    bool found = builder->y_count > 0;
    for (int i = 0; i < first->column_count && !found && builder->y_count < DEFAULT_COLUMNS; i++) {
        if (is_worth_showing(builder, first, i) &&
            !text_starts_with(first->columns[i].name, "residual_")) {
            builder->y[builder->y_count++] = first->columns[i].name;
        }
    }
}

static enum status choose_y(struct builder *builder, struct error *error)
{
    const char *typed = builder->request->y;
    if (!typed) {
        choose_default_y(builder);
        return builder->y_count > 0
                   ? STATUS_OK
                   : FAIL(error, STATUS_BAD_INPUT,
                          "no column that changes is in every file: choose with -y, or name a "
                          "measured one with --map");
    }
    if (resolve(builder, typed, &builder->y[0], error) == STATUS_OK &&
        (!strchr(typed, ',') || strchr(builder->y[0], ','))) {
        builder->y_count = 1; /* a name may hold a comma */
        return STATUS_OK;
    }
    char *names = text_copy(typed);
    enum status status = names ? STATUS_OK : FAIL_MEMORY(error);
    for (char *rest = names; rest && status == STATUS_OK;) {
        status =
            builder->y_count < MAX_CURVES
                ? resolve(builder, text_next_item(&rest), &builder->y[builder->y_count++], error)
                : FAIL(error, STATUS_BAD_INPUT, "-y takes at most %d columns", MAX_CURVES);
    }
    free(names);
    return status;
}

/* A throw that never touched down has zeros there, which are no results. */
static void forget_missing_touchdowns(struct table *throws)
{
    const double *phase = table_values(throws, "phase");
    for (int i = 0; phase && i < throws->column_count; i++) {
        struct table_column *column = &throws->columns[i];
        if (text_starts_with(column->name, "touchdown_") || text_same(column->name, "spin_ratio")) {
            for (size_t row = 0; row < throws->row_count; row++) {
                column->values[row] = phase[row] < PHASE_LANDING ? NAN : column->values[row];
            }
        }
    }
}

static enum status refuse_without_x(const struct figure_source *source, const char *x,
                                    struct error *error)
{
    if (table_is_sweep(&source->table) && key_of_column(x)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s does not vary %s, so it cannot share that axis",
                    source->name, x);
    }
    return FAIL(error, STATUS_BAD_INPUT, "%s has no column '%s': %s", source->name, x,
                key_of_column(x) ? "for counted throws, head its columns fill,throws,upright"
                                 : "name it with --map, or choose another with -x");
}

/* Shifts a measurement's clock, drops the rows out of range, and converts to degrees. */
static enum status prepare(struct builder *builder, struct figure_source *source,
                           struct error *error)
{
    const struct figure_request *request = builder->request;
    struct table *table = &source->table;
    int x = table_find(table, builder->x);
    if (x < 0) {
        return refuse_without_x(source, builder->x, error);
    }
    if (table_is_throws(table)) {
        forget_missing_touchdowns(table);
    }
    if (table_is_sweep(table) && sweep_table_is_axis(table, x)) {
        if (sweep_table_axis(table, 1) >= 0) {
            caption_set(builder->figure->title, "the best over the other varied parameters");
        }
        TRY(sweep_table_reduce(table, x, error));
    }
    double *times = table_is_ours(table) ? NULL : table_values(table, "t_s");
    for (size_t row = 0; times && row < table->row_count; row++) {
        times[row] -= request->offset;
    }
    for (int i = 0; request->degrees && i < table->column_count; i++) {
        struct label label = label_of(table->columns[i].name);
        label_use_degrees(&label, table->columns[i].values, table->row_count);
    }
    double *along = table->columns[x].values;
    figure_take_x(builder->figure, along, table->row_count, request);
    if (strcmp(builder->x, "t_s") == 0 || strcmp(builder->x, "frame") == 0) {
        moments_mark(builder->figure, table, along);
    }
    return STATUS_OK;
}

static struct label shown_label(const struct builder *builder, const char *name)
{
    struct label label = label_of(name);
    if (builder->request->degrees) {
        label_use_degrees(&label, NULL, 0);
    }
    return label;
}

static const double *sibling(const struct table *table, const char *before, const char *name,
                             const char *after)
{
    char whole[2 * CAPTION_SIZE];
    snprintf(whole, sizeof whole, "%s%s%s", before, name, after);
    return table_values(table, whole);
}

static enum status add_curve(struct subplot *plot, struct curve curve, const char *source,
                             const char *column, struct error *error)
{
    if (plot->curve_count == MAX_CURVES) {
        return FAIL(error, STATUS_BAD_INPUT, "a plot holds at most %d curves", MAX_CURVES);
    }
    bool has_point = false;
    for (size_t row = 0; row < curve.count && !has_point; row++) {
        has_point = !isnan(curve.x[row]) && !isnan(curve.y[row]);
    }
    char name[2 * CAPTION_SIZE + 2];
    snprintf(name, sizeof name, "%s%s%s", source, *source && *column ? ": " : "", column);
    caption_set(curve.name, name);
    plot->curves[plot->curve_count] = curve;
    plot->curve_count += has_point;
    return STATUS_OK;
}

/* A flight from `predict` holds the predicted column, and the measured one beside it. */
static enum status add_prediction(struct subplot *plot, struct curve predicted,
                                  const double *measured, const char *whose, struct error *error)
{
    struct curve points = {
        .style = CURVE_POINTS, .count = predicted.count, .x = predicted.x, .y = measured};
    predicted.style = CURVE_LINE;
    TRY(add_curve(plot, points, whose, "measured", error));
    return add_curve(plot, predicted, whose, "predicted", error);
}

/* `words` tells this column from others on the plot, and is empty if it is alone. */
static enum status add_column(const struct builder *builder, struct subplot *plot, const char *name,
                              const char *words, struct error *error)
{
    for (int i = 0; i < builder->source_count; i++) {
        const struct figure_source *source = &builder->sources[i];
        const struct table *table = &source->table;
        bool is_line =
            (table_is_ours(table) && !table_is_throws(table)) || text_starts_with(name, "model_");
        struct curve curve = {
            .style = table_is_sweep(table) ? CURVE_BOTH : (is_line ? CURVE_LINE : CURVE_POINTS),
            .count = table->row_count,
            .x = table_values(table, builder->x),
            .y = table_values(table, name),
            .low = sibling(table, "", name, "_low"),
            .high = sibling(table, "", name, "_high")};
        const double *model = builder->has_run ? NULL : sibling(table, "model_", name, "");
        const char *whose = builder->source_count > 1 || source->is_named ? source->name : "";
        if (!curve.low || !curve.high) {
            curve.low = curve.high = NULL;
        }
        const double *measured = sibling(table, "measured_", name, "");
        if (curve.y && measured && !*words && strcmp(builder->x, "t_s") == 0) {
            TRY(add_prediction(plot, curve, measured, whose, error));
        } else if (curve.y) {
            TRY(add_curve(plot, curve, model && !*whose ? "measured" : whose, words, error));
        }
        if (curve.y && model) {
            curve = (struct curve){.count = curve.count, .x = curve.x, .y = model};
            TRY(add_curve(plot, curve, "fitted model", words, error));
        }
    }
    return STATUS_OK;
}

/* Columns in one unit share a plot. */
static bool belong_together(const char *a, const char *b)
{
    struct label first = label_of(a);
    struct label second = label_of(b);
    return *first.unit && strcmp(first.unit, second.unit) == 0 &&
           text_starts_with(a, "residual_") == text_starts_with(b, "residual_");
}

static enum status add_plot(struct builder *builder, int first, struct error *error)
{
    struct figure *figure = builder->figure;
    if (figure->plot_count == MAX_PLOTS) {
        return FAIL(error, STATUS_BAD_INPUT, "a figure holds columns of at most %d kinds",
                    MAX_PLOTS);
    }
    const char *members[MAX_CURVES] = {builder->y[first]};
    int count = 1;
    for (int i = first + 1; i < builder->y_count; i++) {
        if (builder->y[i] && belong_together(members[0], builder->y[i])) {
            members[count++] = builder->y[i];
            builder->y[i] = NULL;
        }
    }
    struct subplot *plot = &figure->plots[figure->plot_count++];
    struct label axis = shown_label(builder, members[0]);
    if (count > 1) {
        caption_set(axis.words, label_kind(axis.unit));
    }
    label_write(plot->y_label, axis);
    plot->is_share = strcmp(members[0], "rate") == 0 && table_is_sweep(&builder->sources[0].table);

    for (int i = 0; i < count; i++) {
        struct label label = label_of(members[i]);
        TRY(add_column(builder, plot, members[i], count > 1 ? label.words : "", error));
    }
    if (plot->curve_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' has no values in that range", members[0]);
    }
    return STATUS_OK;
}

/* One sweep of two parameters is a heat map, unless -x alone asks for a curve. */
static enum status try_tiles(struct builder *builder, struct error *error)
{
    const struct figure_request *request = builder->request;
    struct table *sweep = &builder->sources[0].table;
    if (builder->source_count > 1 || !table_is_sweep(sweep) || sweep_table_axis(sweep, 1) < 0 ||
        builder->y_count > 1) {
        return STATUS_OK;
    }
    int x = table_find(sweep, builder->x);
    int y = table_find(sweep, builder->y[0]);
    int value = table_find(sweep, "rate");
    if (!sweep_table_is_axis(sweep, y)) {
        if (request->x) {
            return STATUS_OK;
        }
        value = y;
        y = sweep_table_axis(sweep, 1);
    } else if (!request->x && x == y) {
        x = sweep_table_axis(sweep, 1);
    }
    return figure_of_sweep(builder->figure, sweep, x, y, value, request->degrees, error);
}

enum status figure_of_tables(struct figure *figure, struct figure_source *sources, int count,
                             const struct figure_request *request, struct error *error)
{
    struct builder builder = {
        .figure = figure, .sources = sources, .source_count = count, .request = request};
    TRY(choose_x(&builder, error));
    TRY(choose_y(&builder, error));
    TRY(moments_cut(sources, count, request, error));
    TRY(try_tiles(&builder, error));
    if (figure->kind == FIGURE_TILES) {
        return STATUS_OK;
    }
    figure->x_low = INFINITY;
    figure->x_high = -INFINITY;
    label_write(figure->x_label, shown_label(&builder, builder.x));
    for (int i = 0; i < count; i++) {
        builder.has_run |= table_is_ours(&sources[i].table);
        TRY(prepare(&builder, &sources[i], error));
    }
    for (int i = 0; i < builder.y_count; i++) {
        TRY(builder.y[i] ? add_plot(&builder, i, error) : STATUS_OK);
    }
    return STATUS_OK;
}
