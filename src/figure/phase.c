/* The phase diagram of landings: each throw's angle and spin at touchdown, by its verdict, and the
 * boundary that theory gives for a rigid bottle. */
#include <stdio.h>

#include "figure/figure.h"
#include "physics/bottle/theory.h"
#include "platform/files.h"
#include "scenario/parameters/parameters.h"
#include "scenario/upgrade.h"

enum {
    LEANS = 180, /* points on each side of upright */
};

static const double FASTEST_SPIN = 1000; /* stands for no limit, rad/s */
static const double MARGIN = 0.05;       /* round the points, as a share of their range */

static const struct {
    enum phase phase;
    const char *name, *colour;
} VERDICTS[] = {
    {PHASE_UPRIGHT, "upright", "#0072b2"},
    {PHASE_FALLEN, "fallen", "#e69f00"},
    {PHASE_ON_CAP, "on cap", "#009e73"},
    {PHASE_LANDING, "undecided", "#999999"},
};

static enum status require_columns(const struct figure_source *throws, struct error *error)
{
    const struct table *table = &throws->table;
    if (!table_is_throws(table)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s does not list throws: --phase takes the file of `sweep --each`",
                    throws->name);
    }
    static const char *const NEEDED[] = {"phase", "touchdown_angle_rad", "touchdown_spin_rad_s",
                                         "touchdown_speed_m_s"};
    for (int i = 0; i < COUNT_OF(NEEDED); i++) {
        if (!table_values(table, NEEDED[i])) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s has no column %s, which --phase needs: run its sweep again",
                        throws->name, NEEDED[i]);
        }
    }
    return STATUS_OK;
}

/* Among the throws that touched down: a value that one of them had. It reorders the rows. */
static enum status find_median(struct table *throws, int column, double *median,
                               struct error *error)
{
    TRY(table_sort(throws, column, error));
    const double *phase = table_values(throws, "phase");
    size_t touched = 0;
    for (size_t row = 0; row < throws->row_count; row++) {
        touched += phase[row] >= PHASE_LANDING;
    }
    for (size_t row = 0, seen = 0; row < throws->row_count; row++) {
        if (phase[row] >= PHASE_LANDING && seen++ == touched / 2) {
            *median = table_at(throws, row, column);
            return STATUS_OK;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "none of the throws touched down");
}

/* The scenario's first bottle, frozen, with the median of each setting in the file. */
static enum status freeze(struct table *throws, struct scenario *scenario,
                          struct rocking_block *block, bool *is_rigid, struct error *error)
{
    if (scenario->world.bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s has no bottle", scenario->name);
    }
    for (int i = 0; i < throws->column_count; i++) {
        double median;
        const char *name = throws->columns[i].name;
        if (strchr(name, '.') && !upgrade_retires(scenario, 0, name)) {
            TRY(find_median(throws, i, &median, error));
            TRY(scenario_set_number(scenario, throws->columns[i].name, median, error));
        }
    }
    enum contents_model model = scenario->world.bottles[0].water.model;
    for (int i = 0; i < scenario->world.bottle_count; i++) {
        struct bottle_spec *bottle = &scenario->world.bottles[i];
        bottle->water.model = bottle->water.model == CONTENTS_NONE ? CONTENTS_NONE : CONTENTS_ICE;
        bottle->throw = (struct throw_spec){.height = AUTO};
    }
    struct world *world;
    TRY(world_create(&scenario->world, (struct world_options){0}, &world, error));
    *block = rocking_block_of(&world->bottles[0], world->spec.gravity);
    *is_rigid = (model == CONTENTS_NONE || model == CONTENTS_ICE) &&
                isinf(world->bottles[0].base.stiffness);
    world_destroy(world);
    return STATUS_OK;
}

static void widen(double *low, double *high, double least)
{
    double margin = fmax(MARGIN * (*high - *low), least);
    *low -= margin;
    *high += margin;
}

/* The rows are in the order of their phases. `unit` is that of the axes, in radians. */
static void add_points(struct figure *figure, struct table *throws,
                       const struct figure_request *request, double unit)
{
    struct subplot *plot = &figure->plots[0];
    const double *phase = table_values(throws, "phase");
    double *lean = table_values(throws, "touchdown_angle_rad");
    double *spin = table_values(throws, "touchdown_spin_rad_s");
    for (int i = 0; i < COUNT_OF(VERDICTS); i++) {
        size_t first = 0;
        while (first < throws->row_count && phase[first] != (double)VERDICTS[i].phase) {
            first++;
        }
        size_t end = first;
        for (; end < throws->row_count && phase[end] == (double)VERDICTS[i].phase; end++) {
            spin[end] /= unit;
            lean[end] = wrap_angle(lean[end]) / unit;
            plot->y_low = fmin(plot->y_low, lean[end]);
            plot->y_high = fmax(plot->y_high, lean[end]);
        }
        figure_take_x(figure, spin + first, end - first, request);
        struct curve *curve = &plot->curves[plot->curve_count];
        *curve = (struct curve){.style = CURVE_POINTS,
                                .count = end - first,
                                .x = spin + first,
                                .y = lean + first,
                                .colour = VERDICTS[i].colour};
        caption_set(curve->name, VERDICTS[i].name);
        plot->curve_count += end > first;
    }
}

/* For each rim: out from upright along the lower limit of spin, and back along the upper one. */
static enum status trace_boundary(struct table *line, const struct rocking_block *block,
                                  vec2 velocity, double unit, struct error *error)
{
    if (!table_add(line, "spin") || !table_add(line, "lean")) {
        return FAIL_MEMORY(error);
    }
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < 2 * LEANS; i++) {
            bool is_out = i < LEANS;
            double lean = side * (1e-9 + (is_out ? i : 2 * LEANS - 1 - i)) * PI / 2 / LEANS;
            struct spin_range safe = rocking_safe_spins(block, lean, velocity);
            double spin = clamp(is_out ? safe.low : safe.high, -FASTEST_SPIN, FASTEST_SPIN);
            TRY(table_add_row(line, (double[]){spin / unit, lean / unit}, error));
        }
        TRY(table_add_row(line, (double[]){NAN, NAN}, error));
    }
    return STATUS_OK;
}

enum status figure_of_phase(struct figure *figure, struct figure_source *throws,
                            struct scenario *scenario, const struct figure_request *request,
                            struct buffer *notes, struct error *error)
{
    struct table *table = &throws->table;
    struct rocking_block block;
    double speed;
    TRY(require_columns(throws, error));
    TRY(find_median(table, table_find(table, "touchdown_speed_m_s"), &speed, error));
    bool is_rigid = false;
    TRY(freeze(table, scenario, &block, &is_rigid, error));

    /* Loose contents fall on after the shell has stopped, and a soft base spreads the blow over its
     * rim. Then the fall adds little spin. */
    speed = is_rigid ? speed : 0;
    double forward = clamp(scenario->world.bottles[0].throw.forward, -speed, speed);
    vec2 velocity = {forward, -sqrt(square(speed) - square(forward))};

    /* The picture holds at least the tipping angles. */
    double unit = request->degrees ? DEGREE : 1;
    double tipping = portable_atan2(block.radius, block.height);
    struct subplot *plot = &figure->plots[figure->plot_count++];
    *plot = (struct subplot){.y_low = -1.5 * tipping / unit, .y_high = 1.5 * tipping / unit};
    figure->x_low = unless_auto(request->from, INFINITY);
    figure->x_high = unless_auto(request->to, -INFINITY);
    TRY(table_sort(table, table_find(table, "phase"), error));
    add_points(figure, table, request, unit);
    if (!(figure->x_low <= figure->x_high)) {
        return FAIL(error, STATUS_BAD_INPUT, "no throw touched down with a spin in that range");
    }
    widen(&figure->x_low, &figure->x_high, 0.5 / unit);
    widen(&plot->y_low, &plot->y_high, 0);

    struct table *line = &figure->theory;
    TRY(trace_boundary(line, &block, velocity, unit, error));
    struct curve *region = &plot->curves[plot->curve_count++];
    *region = (struct curve){.style = CURVE_REGION,
                             .count = line->row_count,
                             .x = line->columns[0].values,
                             .y = line->columns[1].values,
                             .colour = "#0072b2"};
    snprintf(region->name, sizeof region->name, "theory for %.60s%s",
             path_last_part(scenario->name), is_rigid ? "" : ", no blow");
    caption_set(figure->x_label,
                request->degrees ? "spin at touchdown (deg/s)" : "spin at touchdown (rad/s)");
    caption_set(plot->y_label,
                request->degrees ? "lean at touchdown (deg)" : "lean at touchdown (rad)");
    buffer_printf(notes,
                  "the theory is for the bottle of %s, frozen, with its centre at %.0f mm and a "
                  "tipping angle of %.1f degrees",
                  scenario->name, block.height * 1e3, tipping / DEGREE);
    return STATUS_OK;
}
