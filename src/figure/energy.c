/* Where a run's energy went, as a stack whose top stays level. */
#include <stdio.h>

#include "figure/figure.h"
#include "session/session.h"
#include "text/words.h"

enum {
    KEPT_SHARES = 3, /* the first ones below; the rest are losses */
};

/* From the bottom of the stack up. */
static const struct {
    const char *column, *name, *colour;
} SHARES[] = {
    {"potential_j", "potential", "#009e73"},
    {"shell_kinetic_j", "kinetic, shell", "#e69f00"},
    {"water_kinetic_j", "kinetic, water", "#0072b2"},
    {"lost_water_j", "lost in water (remainder)", "#b5d9f0"},
    {"lost_table_j", "lost to table", "#d9c7a8"},
    {"lost_air_j", "lost to air", "#888888"},
};

/* The first bottle's column. Its sums come before any other body's, so the first "NAME_elastic_j"
 * gives its prefix. Of the columns with and without that, the bottle's is the later: the other is
 * the world's sum, or that of a body with a name like `shell`. */
static double *values_of(const struct table *run, const char *name)
{
    for (int i = 0; i < run->column_count; i++) {
        const char *heading = run->columns[i].name;
        if (text_ends_with(heading, "_elastic_j")) {
            char whole[COLUMN_NAME_SIZE];
            snprintf(whole, sizeof whole, "%.*s%s", (int)(strlen(heading) - strlen("elastic_j")),
                     heading, name);
            return table_values(run, table_find(run, whole) > table_find(run, name) ? whole : name);
        }
    }
    return NULL;
}

bool energy_is_in(const struct table *run)
{
    bool has_all = values_of(run, "t_s") && values_of(run, "frame") && values_of(run, "elastic_j");
    for (int i = 0; i < COUNT_OF(SHARES); i++) {
        has_all = has_all && values_of(run, SHARES[i].column);
    }
    return has_all;
}

static enum status record(struct table *run, struct session *session,
                          const struct column_list *columns, struct error *error)
{
    for (int i = 0; i < columns->count; i++) {
        char name[COLUMN_NAME_SIZE];
        column_name(session_world(session), columns->at[i], name);
        TRY(table_add(run, name) ? STATUS_OK : FAIL_MEMORY(error));
    }
    for (;;) {
        struct reading reading = session_reading(session);
        TRY(table_reserve_row(run, error));
        for (int i = 0; i < run->column_count; i++) {
            run->columns[i].values[run->row_count] = column_read(&reading, columns->at[i]);
        }
        run->row_count++;
        if (session_is_finished(session)) {
            return STATUS_OK;
        }
        TRY(session_advance(session, error));
    }
}

enum status energy_record(struct table *run, const struct scenario *scenario, struct error *error)
{
    if (scenario->world.bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s has no bottle: plot its run with -y kinetic,potential,energy",
                    scenario->name);
    }
    struct session *session;
    TRY(session_create(scenario, (struct session_options){0}, &session, error));
    struct column_list columns;
    enum status status = column_list_create(&columns, &scenario->world, COLUMNS_ALL, error);
    status = status == STATUS_OK ? record(run, session, &columns, error) : status;
    column_list_free(&columns);
    session_destroy(session);
    return status;
}

/* Counts from the lowest of the run, so that the stack stands on zero, and takes in the energy of
 * squeezed water. */
static void level_potential(const struct table *run)
{
    double *potential = values_of(run, "potential_j");
    const double *elastic = values_of(run, "elastic_j");
    double lowest = INFINITY;
    for (size_t row = 0; row < run->row_count; row++) {
        lowest = fmin(lowest, potential[row]);
    }
    for (size_t row = 0; row < run->row_count; row++) {
        potential[row] += elastic[row] - lowest;
    }
}

/* A reset takes the time back, so a run of several throws is drawn against its frames. */
static const char *clock_of(const struct table *run)
{
    const double *times = table_values(run, "t_s");
    for (size_t row = 1; row < run->row_count; row++) {
        if (times[row] < times[row - 1]) {
            return "frame";
        }
    }
    return "t_s";
}

static enum status stack(struct subplot *plot, struct table *run, struct error *error)
{
    const double *below = NULL;
    for (struct curve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        double *low = table_add(run, "stack_low"), *high = table_add(run, "stack_high");
        if (!low || !high) {
            return FAIL_MEMORY(error);
        }
        for (size_t row = 0; row < run->row_count; row++) {
            low[row] = below ? below[row] : 0;
            high[row] = low[row] + curve->y[row];
        }
        curve->style = CURVE_AREA;
        curve->low = low;
        curve->high = below = high;
    }
    return STATUS_OK;
}

enum status figure_of_energy(struct figure *figure, struct figure_source *run,
                             const struct figure_request *request, bool as_lines,
                             struct error *error)
{
    struct table *table = &run->table;
    const char *clock = clock_of(table);
    double *x = table_values(table, clock);
    level_potential(table);
    TRY(moments_cut(run, 1, request, error));
    figure->x_low = INFINITY;
    figure->x_high = -INFINITY;
    figure_take_x(figure, x, table->row_count, request);
    if (!(figure->x_low < figure->x_high)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s has under two rows in that range", run->name);
    }
    moments_mark(figure, table, x);
    label_write(figure->x_label, label_of(clock));

    figure->plot_count = as_lines ? 2 : 1;
    for (int i = 0; i < COUNT_OF(SHARES); i++) {
        struct subplot *plot = &figure->plots[as_lines && i >= KEPT_SHARES];
        struct curve *curve = &plot->curves[plot->curve_count++];
        *curve = (struct curve){.count = table->row_count,
                                .x = x,
                                .y = values_of(table, SHARES[i].column),
                                .colour = SHARES[i].colour};
        caption_set(curve->name, SHARES[i].name);
        caption_set(plot->y_label, "energy (J)");
    }
    return as_lines ? STATUS_OK : stack(&figure->plots[0], table, error);
}
