/* The six questions of a study: the commands that answer each, and what their results say. */
#include <stdlib.h>

#include "base/maths.h"
#include "cli/measurement.h"
#include "cli/study/study.h"
#include "figure/sweeps.h"
#include "scenario/sections.h"
#include "text/file.h"

enum {
    FEW_DROPLETS = 200, /* for comparing cases */
    SEEDS = 1000000000,
};

static const double TOLERANCES_OFF = 3; /* the most by which a measurement is likely to be wrong */
static const double LEAST_SCALE = 0.25, MOST_SCALE = 8; /* of the hand's scatter, for --counts */

static struct rate rate_at(const struct table *cells, size_t row)
{
    return (struct rate){cells_column(cells, CELL_RATE)[row],
                         cells_column(cells, CELL_RATE_LOW)[row],
                         cells_column(cells, CELL_RATE_HIGH)[row]};
}

struct words {
    char text[40];
};

static struct words words_of(struct rate rate)
{
    struct words words;
    snprintf(words.text, sizeof words.text, "%.0f %% (%.0f to %.0f)", 100 * rate.value,
             100 * rate.low, 100 * rate.high);
    return words;
}

static bool overlap(struct rate a, struct rate b)
{
    return a.low <= b.high && b.low <= a.high;
}

/* The row with the highest rate; or the lowest, if `sign` is -1. */
static size_t extreme_row(const struct table *cells, int sign)
{
    size_t best = sign > 0 ? 0 : cells->row_count - 1; /* so that equals give two rows */
    for (size_t row = 0; row < cells->row_count; row++) {
        best = sign * rate_at(cells, row).value > sign * rate_at(cells, best).value ? row : best;
    }
    return best;
}

static void summarise(struct study *study, const char *name, struct rate rate)
{
    buffer_printf(&study->summary, "%s,", name);
    csv_add_numbers(&study->summary, (double[]){rate.value, rate.low, rate.high}, 3);
}

static void summarise_value(struct study *study, const char *name, double value)
{
    summarise(study, name, (struct rate){round_to_digits(value, 12), NAN, NAN});
}

static int few_droplets(const struct study *study)
{
    return (int)fmin(study->scene->world.bottles[0].water.droplets, FEW_DROPLETS);
}

/* Begins a sweep that compares cases. */
static void compare(struct study *study, const char *scene, double scale, int throws)
{
    step_add(study, "sweep %s --set water.droplets=%d --throws %d", scene, few_droplets(study),
             throws);
    step_add_scatter(study, scale);
}

static void compare_fills(struct study *study, double scale, int throws, bool is_frozen)
{
    compare(study, "bottle.ini", scale, throws);
    step_add(study, "--vary water.fill=%s", study->effort->fills);
    step_add_search(study, study->effort->tries * (is_frozen ? 2 : 1), is_frozen);
}

/* The share of the counted throws that would land if the sweep were their hand, by straight lines
 * between its fills. */
static double expected_rate(const struct table *counts, const struct table *cells)
{
    const double *fills = cells->columns[0].values, *rates = cells_column(cells, CELL_RATE);
    double upright = 0, all = 0;
    for (size_t row = 0, at = 0; row < counts->row_count; row++) {
        double fill = table_at(counts, row, 0), throws = table_at(counts, row, 1);
        while (at + 2 < cells->row_count && fills[at + 1] < fill) {
            at++;
        }
        double along = clamp((fill - fills[at]) / (fills[at + 1] - fills[at]), 0, 1);
        upright += throws * (rates[at] + along * (rates[at + 1] - rates[at]));
        all += throws;
    }
    return upright / all;
}

static enum status scale_hand(struct study *study, double scale, const char *name,
                              struct error *error)
{
    compare_fills(study, scale, study->effort->throws / 2, false);
    step_add(study, "--reuse fill.csv");
    return step_sweep(study, name, 8, error);
}

/* Doubles or halves the scatter until as many land as were counted, and then interpolates. */
static enum status explain_counts(struct study *study, struct error *error)
{
    int throws = 0, upright = 0;
    for (size_t row = 0; row < study->counts.row_count; row++) {
        throws += (int)table_at(&study->counts, row, 1);
        upright += (int)table_at(&study->counts, row, 2);
    }
    struct rate counted = rate_of(upright, throws);
    double scale = 1, rate = expected_rate(&study->counts, &study->fills), before = rate;
    double factor = rate > counted.value ? 2 : 0.5;
    while ((rate > counted.value) == (factor > 1) && scale > LEAST_SCALE && scale < MOST_SCALE) {
        char name[40];
        scale *= factor;
        snprintf(name, sizeof name, "scatter-%g.csv", scale);
        TRY(scale_hand(study, scale, name, error));
        before = rate;
        rate = expected_rate(&study->counts, &study->cells);
    }
    if ((rate > counted.value) == (factor > 1) || rate == before) {
        page_say(study, "fill", "You landed %s. No scatter of %g to %g times explains that.\n",
                 words_of(counted).text, LEAST_SCALE, MOST_SCALE);
        return STATUS_OK;
    }
    double rates[] = {counted.value, counted.high, counted.low}, scales[3];
    for (int i = 0; i < 3; i++) {
        double steps_back = (rates[i] - rate) / (before - rate);
        scales[i] = round_to_digits(scale * portable_exp(-steps_back * portable_log(factor)), 2);
    }
    summarise(study, "scatter_scale", (struct rate){scales[0], scales[1], scales[2]});
    page_say(study, "fill", "You landed %s, which means %g times the scatter (%g to %g).\n",
             words_of(counted).text, scales[0], scales[1], scales[2]);
    TRY(scale_hand(study, scales[0], "your-hand.csv", error));
    step_add(
        study,
        "plot your-hand.csv counts.csv --label 'simulated, scatter x %g' --label 'your throws'",
        scales[0]);
    return step_figure(study, "counts.svg", error);
}

static enum status ask_fill(struct study *study, struct error *error)
{
    const struct effort *effort = study->effort;
    compare_fills(study, 1, effort->throws, false);
    TRY(step_sweep(study, "fill.csv", 25, error));
    TRY(table_copy(&study->fills, &study->cells, study->cells.row_count, error));
    compare_fills(study, 1, 2 * effort->throws, true);
    step_add(study, "--set water.model=ice");
    TRY(step_sweep(study, "ice.csv", 5, error));

    const struct table *water = &study->fills, *ice = &study->cells;
    const double *fills = water->columns[0].values;
    size_t best = extreme_row(water, 1), frozen = extreme_row(ice, 1), first = best, last = best;
    while (first > 0 && overlap(rate_at(water, first - 1), rate_at(water, best))) {
        first--;
    }
    while (last + 1 < water->row_count && overlap(rate_at(water, last + 1), rate_at(water, best))) {
        last++;
    }
    page_say(study, "fill",
             "A fill of %.0f %% does best; the spin falls to %.2f of itself in flight.\n",
             100 * fills[best], cells_column(water, CELL_SPIN_RATIO)[best]);
    if (first < last) {
        page_say(study, "fill", "Within luck, fills of %.0f to %.0f %% do as well.\n",
                 100 * fills[first], 100 * fills[last]);
    }
    page_say(study, "fill", "At its best, water lands %s and ice %s.\n",
             words_of(rate_at(water, best)).text, words_of(rate_at(ice, frozen)).text);
    summarise(study, "ice_rate", rate_at(ice, frozen));
    bool has_counts = study->counts.row_count > 0;
    step_add(study, "plot fill.csv ice.csv %s--label water --label ice%s",
             has_counts ? "counts.csv " : "", has_counts ? " --label 'your throws'" : "");
    TRY(step_figure(study, "fill.svg", error));
    step_add(study,
             "plot fill.csv ice.csv -y spin_ratio --theory bottle.ini --label water --label ice");
    TRY(step_figure(study, "spin.svg", error));
    return has_counts ? explain_counts(study, error) : STATUS_OK;
}

static enum status save_scene(const struct study *study, const struct scenario *scene,
                              const char *name, struct error *error)
{
    struct buffer text = {0};
    scenario_write(scene, SCENARIO_COMMENTED, &text);
    enum status status = study_write(study, name, &text, error);
    buffer_free(&text);
    return status;
}

/* Even the best throw can fall. best.ini gets the first fresh seed with which it does not. */
static enum status save_best(struct study *study, struct error *error)
{
    struct sweep_plan plan = {.scenario = study->scene, .throws = 1};
    struct trial trial = {0};
    for (int i = 0; i < 8 && trial.outcome.phase != PHASE_UPRIGHT; i++) {
        study->scene->world.seed = (study->scene->world.seed + 1) % SEEDS;
        TRY(trial_start(&trial, &plan, 0, 0, error));
        while (!trial_is_over(&trial)) {
            TRY(trial_advance(&trial, error));
        }
    }
    return save_scene(study, study->scene, "best.ini", error);
}

/* Gives the scene the values that a search chose. */
static enum status adopt_best(struct study *study, const struct table *cells, size_t row,
                              struct error *error)
{
    for (int at = cells_find(cells, CELL_BEST); at < cells_find(cells, CELL_CLEAN); at++) {
        TRY(scenario_set_number(study->scene, cells->columns[at].name, table_at(cells, row, at),
                                error));
    }
    return STATUS_OK;
}

static enum status ask_throw(struct study *study, struct error *error)
{
    const struct effort *effort = study->effort;
    const struct table *cells = &study->cells;
    struct scenario *scene = study->scene;
    size_t best = extreme_row(&study->fills, 1);
    double fill = table_at(&study->fills, best, 0);
    double millilitres = round_to_digits(1e6 * fill * study->capacity, 3);
    char volume[40];
    snprintf(volume, sizeof volume, "water.volume=%gml", millilitres);
    TRY(scenario_assign(scene, volume, error));
    TRY(adopt_best(study, &study->fills, best, error));

    /* Finer water has another best throw. A new seed keeps the rating's throws fresh. */
    scene->world.seed = (scene->world.seed + 1) % SEEDS;
    TRY(save_scene(study, scene, "coarse.ini", error));
    step_add(study, "sweep coarse.ini --throws %d", effort->final_throws);
    step_add_scatter(study, 1);
    step_add_search(study, effort->final_tries, false);
    TRY(step_sweep(study, "throw.csv", 34, error));
    TRY(adopt_best(study, cells, 0, error));
    TRY(save_best(study, error));

    const struct throw_spec *throw = &scene->world.bottles[0].throw;
    summarise(study, "rate", rate_at(cells, 0));
    summarise_value(study, "water.fill", fill);
    summarise_value(study, "water.volume", 1e-6 * millilitres);
    summarise_value(study, "throw.angle", throw->angle);
    summarise_value(study, "throw.spin", throw->spin);
    summarise_value(study, "throw.up", throw->up);
    summarise_value(study, "throw.forward", throw->forward);
    summarise_value(study, "throw.height", throw->height);
    page_say(study, "throw", "Pour in %g ml, and swing it up to %.0f cm above the table.\n",
             millilitres, 100 * throw->height);
    page_say(study, "throw",
             "Let go at %.0f deg, with %.1f rad/s, %.2f m/s up and %.2f m/s forward.\n",
             throw->angle / DEGREE, throw->spin, throw->up, throw->forward);
    page_say(study, "throw", "That lands %s of %d fresh throws.\n",
             words_of(rate_at(cells, 0)).text, effort->final_throws);
    step_add_scatter(study, 1);
    buffer_add_buffer(page_slot(study, "scatter"), &study->line);
    buffer_truncate(&study->line, 0);
    step_add(study, "run best.ini --columns all");
    TRY(step_run(study, "flip.csv", 0.2, error));
    step_add(study, "plot --strobe best.ini");
    return step_figure(study, "strobe.svg", error);
}

/* The stretch of touchdown angles in which the landings outnumber the falls by the most. */
static enum status find_window(struct study *study, struct table *throws, struct error *error)
{
    char path[PATH_SIZE];
    TRY(sweep_read(throws, study_path(study, "touchdowns.csv", path), error));
    double *leans = table_values(throws, "touchdown_angle_rad");
    for (size_t row = 0; row < throws->row_count; row++) {
        leans[row] = leans[row] == 0 ? NAN : wrap_angle(leans[row]) / DEGREE;
    }
    TRY(table_sort(throws, table_find(throws, "touchdown_angle_rad"), error));
    leans = table_values(throws, "touchdown_angle_rad");
    const double *phases = table_values(throws, "phase");
    size_t first = 0, count = 0;
    int most = 0, lead = 0;
    for (size_t row = 0, start = 0; row < throws->row_count && !isnan(leans[row]); row++) {
        start = lead > 0 ? start : row;
        lead = (lead > 0 ? lead : 0) + (phases[row] == PHASE_UPRIGHT ? 1 : -1);
        if (lead > most) {
            most = lead;
            first = start;
            count = row + 1 - start;
        }
    }
    if (count < 2) {
        page_say(study, "why",
                 "Too few of these throws stood to show a window of touchdown angles.\n");
        return STATUS_OK;
    }
    double spin =
        values_quantile(table_values(throws, "touchdown_spin_rad_s") + first, (int)count, 0.5);
    page_say(study, "why",
             "It stands if it comes down %+.0f to %+.0f deg past upright: %d of %zu did.\nIts spin "
             "is then about %.1f rad/s, or %.0f deg/s.\n",
             leans[first], leans[first + count - 1], ((int)count + most) / 2, count, spin,
             spin / DEGREE);
    step_add(study, "--to %.0f", 1.7 * fabs(spin) / DEGREE); /* not one that clipped the table */
    summarise(study, "window_rad",
              (struct rate){NAN, leans[first] * DEGREE, leans[first + count - 1] * DEGREE});
    return STATUS_OK;
}

static enum status ask_why(struct study *study, struct error *error)
{
    step_add(study, "movie best.ini --plot omega %s", study->effort->movie);
    TRY(step_figure(study, "flip.gif", error));
    step_add(study, "plot --energy flip.csv --from release");
    TRY(step_figure(study, "energy.svg", error));
    compare(study, "best.ini", 2, 2 * study->effort->throws);
    step_add(study, "--each touchdowns.csv");
    TRY(step_sweep(study, "window.csv", 2.5, error));
    table_free(&study->cells);
    step_add(study, "plot --phase touchdowns.csv --scene best.ini --degrees");
    TRY(find_window(study, &study->cells, error));
    return step_figure(study, "window.svg", error);
}

/* A surface would not replace what the user has measured on their own table. */
static enum status save_without_table(const struct study *study, struct error *error)
{
    struct parameter surface;
    struct scenario scene;
    TRY(parameter_find(study->scene, "table.surface", &surface, error));
    TRY(scenario_copy(&scene, study->scene, error));
    for (const char *const *key = surface.key->preset->keys; *key; key++) {
        preset_spare(&scene, parameter_beside(surface, *key), false);
    }
    scene.world.table.surface.kinetic_friction = AUTO;
    enum status status = parameter_set(&scene, surface, "wood", error);
    status = status == STATUS_OK ? save_scene(study, &scene, "on-wood.ini", error) : status;
    scenario_free(&scene);
    return status;
}

/* Names the best and the worst case of the last sweep: a surface, or a height. */
static void contrast(struct study *study, const char *thing)
{
    const struct table *cells = &study->cells;
    size_t rows[] = {extreme_row(cells, 1), extreme_row(cells, -1)};
    bool is_close = overlap(rate_at(cells, rows[0]), rate_at(cells, rows[1]));
    page_say(study, "table", is_close ? "No %s stands out:" : "The %s matters:", thing);
    for (int i = 0; i < 2; i++) {
        char height[20];
        snprintf(height, sizeof height, "%.0f cm", 100 * table_at(cells, rows[i], 0));
        const char *surface =
            sweep_choice_name(cells->columns[0].name, table_at(cells, rows[i], 0));
        page_say(study, "table", i == 0 ? " %s lands %s, and" : " %s %s.\n",
                 surface ? surface : height, words_of(rate_at(cells, rows[i])).text);
    }
}

static enum status ask_table(struct study *study, struct error *error)
{
    const struct effort *effort = study->effort;
    TRY(save_without_table(study, error));
    compare(study, "on-wood.ini", 1, effort->throws);
    step_add(study, "--vary table.surface=wood,mat,carpet,towel");
    double angle = study->scene->world.bottles[0].throw.angle / DEGREE;
    step_add(study, "--tries %d --best throw.angle=%.0fdeg:%.0fdeg", effort->tries / 3, angle - 15,
             angle + 15);
    TRY(step_sweep(study, "surface.csv", 7, error));
    contrast(study, "surface");
    step_add(study, "plot surface.csv");
    TRY(step_figure(study, "surface.svg", error));

    compare(study, "best.ini", 1, effort->throws);
    step_add(study, "--vary throw.height=%.2g:%.2g:%d", 2 * study->height, 5 * study->height,
             effort->heights);
    step_add_search(study, effort->tries, false);
    TRY(step_sweep(study, "height.csv", 8, error));
    contrast(study, "height");
    step_add(study, "plot height.csv");
    return step_figure(study, "height.svg", error);
}

/* What a wrong measurement does. */
struct effect {
    const struct tolerance *tolerance;
    double points[2]; /* of the rate, if the true value is lower or higher */
    double degrees;   /* of the touchdown angle, either way */
    double rank;
};

static int by_rank(const void *a, const void *b)
{
    const struct effect *first = a, *second = b;
    if (first->rank == second->rank) {
        return first->tolerance < second->tolerance ? -1 : 1;
    }
    return first->rank > second->rank ? -1 : 1;
}

static enum status try_tolerance(struct study *study, const struct tolerance *tolerance,
                                 struct rate usual, double share, struct effect *effect,
                                 struct error *error)
{
    struct parameter parameter;
    TRY(parameter_find(study->scene, tolerance->name, &parameter, error));
    double off = TOLERANCES_OFF * tolerance->sigma, value = tolerance->value;
    double least = value > 0 ? fmax(parameter.key->low, value / 4) : parameter.key->low;
    double most =
        parameter_is(parameter, "water", "volume") ? 0.99 * study->capacity : parameter.key->high;
    char name[PARAMETER_NAME_SIZE + 8];
    snprintf(name, sizeof name, "%s.csv", tolerance->name);
    compare(study, "coarse.ini", 1, study->effort->trust_throws);
    step_add(study, "--vary %s=%.6g,%.6g", tolerance->name, fmax(value - off, least),
             fmin(value + off, most));
    TRY(step_sweep(study, name, share, error));
    const double *angles = cells_column(&study->cells, CELL_TOUCHDOWN_ANGLE);
    *effect = (struct effect){tolerance, .degrees = fabs(angles[1] - angles[0]) / 2 / DEGREE};
    for (size_t row = 0; row < 2; row++) {
        effect->points[row] = round(100 * (rate_at(&study->cells, row).value - usual.value));
    }
    /* A change that luck could give says less than the touchdown angle does. */
    double points = fmax(fabs(effect->points[0]), fabs(effect->points[1]));
    effect->rank = effect->degrees + (points > 50 * (usual.high - usual.low) ? 1000 * points : 0);
    return STATUS_OK;
}

/* It throws coarse.ini, which is aimed for few droplets. */
static enum status ask_measure(struct study *study, struct error *error)
{
    struct tolerances tolerances;
    struct effect effects[MAX_TOLERANCES];
    TRY(cli_tolerances(study->arguments, study->scene, &tolerances, error));
    if (tolerances.count == 0) {
        page_say(study, "measure", "Every --tolerance is 0, so no measurement can be better.\n");
        return STATUS_OK;
    }
    compare(study, "coarse.ini", 1, study->effort->trust_throws);
    TRY(step_sweep(study, "as-measured.csv", 1, error));
    struct rate usual = rate_at(&study->cells, 0);
    for (int i = 0; i < tolerances.count; i++) {
        TRY(try_tolerance(study, &tolerances.at[i], usual, 7.0 / tolerances.count, &effects[i],
                          error));
    }
    qsort(effects, (size_t)tolerances.count, sizeof *effects, by_rank);

    page_say(study, "luck", "%.0f", 50 * (usual.high - usual.low));
    page_say(study, "tolerances", "rate, points  touchdown  measurement, and its tolerance\n");
    struct buffer csv = {0};
    buffer_add(&csv, "parameter,truly less,truly more\n");
    for (const struct effect *at = effects; at < effects + tolerances.count; at++) {
        const char *words = at->tolerance->words ? at->tolerance->words : at->tolerance->name;
        if (at == effects) {
            page_say(study, "measure",
                     "Measure with most care %s.\nIf that is %g tolerances off, the touchdown "
                     "moves by %.0f deg.\n",
                     words, TOLERANCES_OFF, at->degrees);
        }
        page_say(study, "tolerances", "%+5.0f %+5.0f %7.1f deg  %s, %.2g %%\n", at->points[0],
                 at->points[1], at->degrees, words,
                 100 * at->tolerance->sigma / fabs(at->tolerance->value));
        csv_add_text(&csv, words);
        buffer_add_char(&csv, ',');
        csv_add_numbers(&csv, at->points, 2);
    }
    enum status status = study_write(study, "tolerance.csv", &csv, error);
    buffer_free(&csv);
    TRY(status);
    step_add(study, "plot --bars tolerance.csv --xlabel 'change in the landing rate (points)'");
    return step_figure(study, "tolerance.svg", error);
}

/* Puts what the command prints on the page. */
static enum status quote(struct study *study, const char *name, double share, struct error *error)
{
    char path[PATH_SIZE];
    TRY(step_run(study, name, share, error));
    return file_read(study_path(study, name, path), MEBIBYTE, "a report", page_slot(study, name),
                     error);
}

static enum status ask_trust(struct study *study, struct error *error)
{
    const struct effort *effort = study->effort;
    const struct table *cells = &study->cells;
    int droplets = study->scene->world.bottles[0].water.droplets;
    step_add(study, "sweep best.ini --vary water.droplets=%s --throws %d", effort->droplets,
             effort->trust_throws);
    step_add_scatter(study, 1);
    TRY(step_sweep(study, "droplets.csv", 11, error));
    struct rate best = rate_at(cells, extreme_row(cells, 1)),
                worst = rate_at(cells, extreme_row(cells, -1));
    page_say(study, "trust", "From %.0f to %.0f droplets the rate is %.0f to %.0f %%, %s.\n",
             table_at(cells, 0, 0), table_at(cells, cells->row_count - 1, 0), 100 * worst.value,
             100 * best.value,
             overlap(best, worst) ? "which luck can explain" : "so it is not converged");
    if (study->unstable > 0) {
        page_say(study, "trust", "%d throws were unstable, and count in no rate.\n",
                 study->unstable);
    }
    page_say(study, "droplets", "%d droplets. Searches and comparisons used %d", droplets,
             few_droplets(study));
    step_add(study, "plot droplets.csv");
    TRY(step_figure(study, "droplets.svg", error));
    step_add(study, "check best.ini --throws 0");
    TRY(quote(study, "check.txt", 1, error));
    step_add(study, "show best.ini --measures");
    return quote(study, "measures.txt", 0, error);
}

enum status study_answer(struct study *study, struct error *error)
{
    buffer_add(&study->summary, "name,value,low,high\n");
    TRY(ask_fill(study, error));
    TRY(ask_throw(study, error));
    TRY(ask_why(study, error));
    TRY(ask_table(study, error));
    TRY(ask_measure(study, error));
    return ask_trust(study, error);
}
