#include "study/convergence.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "physics/water/grid.h"
#include "study/fit/probe.h"
#include "study/parallel.h"
#include "study/sweep/runner.h"

enum {
    STATE_COLUMNS = 6, /* of the first body: its position, angle and their rates */
};

/* What a student could tell apart on a video, near enough. Splashing water is held to less than
 * rigid bodies are. */
static const double ANGLE_TOLERANCE = 5;    /* degrees */
static const double RATIO_TOLERANCE = 0.03; /* of the spin at release */
static const double RATE_TOLERANCE = 0.1;   /* of all throws */
static const double DRY_SHARE = 0.01, WET_SHARE = 0.05;
/* Droplets never quite rest, so a bottle that should be still jitters by about this much, in SI. */
static const double WET_ANGULAR = 0.01, WET_LINEAR = 1e-4;

/* The columns that stand for a scene without a verdict, and the range that each has covered. */
struct watch {
    int count;
    int columns[STATE_COLUMNS + 1];
    double lowest[STATE_COLUMNS + 1], highest[STATE_COLUMNS + 1];
};

struct refinement_work {
    const struct scenario *scenario;
    struct convergence *study;
    struct session *given; /* the first run, kept for the others to look at */
};

static int droplets_in(const struct world_spec *spec)
{
    int droplets = 0;
    for (int i = 0; i < spec->bottle_count; i++) {
        const struct water_spec *water = &spec->bottles[i].water;
        droplets += water->model == CONTENTS_FLUID && water->fill > 0 ? water->droplets : 0;
    }
    return droplets;
}

static bool is_on_grid(const struct bottle *bottle)
{
    return bottle->contents && bottle->model == CONTENTS_FLUID;
}

static double cell_size(const struct bottle *bottle)
{
    return grid_around(&bottle->vessel, bottle->water_volume, bottle->spec->water.droplets).spacing;
}

/* A grid has a least number of cells across, so its water may fill more cells than it has droplets.
 * Twice those droplets could then give the very same grid. */
static int finer_droplets(const struct bottle *bottle)
{
    double droplets = bottle->spec->water.droplets;
    if (is_on_grid(bottle)) {
        double h = cell_size(bottle);
        droplets = fmax(droplets, round(bottle->water_volume / (h * h * h)));
    }
    return (int)fmin(2 * droplets, 2.0 * MAX_DROPLETS);
}

/* `given` is the world of the scenario as given. */
static void refine(struct world_spec *spec, enum refinement refinement, const struct world *given,
                   double step)
{
    if (refinement == HALF_STEP) {
        spec->dt = step / 2 * (1 + 1e-9); /* so that rounding cannot add a step to each frame */
    } else if (refinement == DOUBLE_DROPLETS) {
        for (int i = 0; i < spec->bottle_count; i++) {
            struct water_spec *water = &spec->bottles[i].water;
            if (water->model == CONTENTS_FLUID) {
                water->droplets = finer_droplets(&given->bottles[i]);
            }
        }
        spec->dt /= portable_cbrt(2); /* with their spacing; AUTO stays AUTO */
    } else if (refinement == OTHER_SEED) {
        spec->seed ^= 1;
    }
}

/* The state of the first body that moves; in a held bottle, that of its water. */
static void choose_columns(struct watch *watch, const struct world *world)
{
    static const char *const OF_BODY[] = {"x_m",    "y_m",         "theta_rad", "vx_m_s",
                                          "vy_m_s", "omega_rad_s", "energy_j",  NULL};
    static const char *const OF_WATER[] = {"water_x_m", "water_y_m", "energy_j", NULL};
    bool is_held = world->bottle_count > 0 && world->spec.bottles[0].held;
    for (const char *const *name = is_held ? OF_WATER : OF_BODY; *name; name++) {
        struct probe probe;
        struct error not_in_this_scene;
        if (probe_find(world, *name, &probe, &not_in_this_scene) == STATUS_OK) {
            watch->lowest[watch->count] = INFINITY;
            watch->highest[watch->count] = -INFINITY;
            watch->columns[watch->count++] = probe.column;
        }
    }
}

static void observe(struct watch *watch, const struct session *session)
{
    struct reading reading = session_reading(session);
    for (int i = 0; i < watch->count; i++) {
        double value = column_read(&reading, watch->columns[i]);
        watch->lowest[i] = fmin(watch->lowest[i], value);
        watch->highest[i] = fmax(watch->highest[i], value);
    }
}

static void add_quantity(struct refined_run *run, const char *name, const char *unit, double value,
                         double tolerance)
{
    struct convergence_measure *quantity = &run->quantities[run->quantity_count++];
    snprintf(quantity->label, sizeof quantity->label, "%s%s%s", name, *unit ? ", " : "", unit);
    quantity->value = value;
    quantity->tolerance = tolerance;
}

static void measure_flight(struct refined_run *run, const struct bottle *bottle)
{
    struct outcome outcome = outcome_of(bottle);
    double known = outcome.touched ? 1 : NAN;
    double time = known * bottle->flight.touchdown_time;
    run->phase = outcome.phase;
    add_quantity(run, "touchdown time", "s", time, 2 * DRY_SHARE * time);
    add_quantity(run, "touchdown angle", "degrees", known * outcome.touchdown_angle / DEGREE,
                 ANGLE_TOLERANCE);
    add_quantity(run, "spin ratio", "", known * outcome.spin_ratio, RATIO_TOLERANCE);
}

/* A quantity that ends near zero is judged by the range that it has covered. */
static void measure_scene(struct refined_run *run, const struct session *session,
                          const struct watch *watch)
{
    const double rounding = 1e-6;
    double share = run->droplets > 0 ? WET_SHARE : DRY_SHARE;
    struct reading reading = session_reading(session);
    for (int i = 0; i < watch->count; i++) {
        char name[COLUMN_NAME_SIZE], label[QUANTITY_LABEL_SIZE];
        snprintf(label, sizeof label, "last %s",
                 column_name(reading.world, watch->columns[i], name));
        double value = column_read(&reading, watch->columns[i]);
        double scale = fmax(watch->highest[i] - watch->lowest[i], fabs(value));
        double jitter = run->droplets == 0 ? 0 : (strstr(name, "_rad") ? WET_ANGULAR : WET_LINEAR);
        add_quantity(run, label, "", value, share * scale + jitter + rounding);
    }
    const struct comparisons *comparisons = session_comparisons(session);
    for (int i = 0; i < comparisons_count(comparisons); i++) {
        struct comparison comparison = comparisons_get(comparisons, i);
        double scale = fmax(fabs(comparison.measured), fabs(comparison.theory));
        add_quantity(run, comparison.label, comparison.unit, comparison.measured,
                     share * scale + rounding);
    }
}

static void observe_drift(struct refined_run *run, const struct world *world, double *at_release)
{
    const struct bottle *bottle = world->bottles;
    if (world->bottle_count == 0 || !is_on_grid(bottle) || bottle->flight.phase != PHASE_FLIGHT) {
        return;
    }
    if (isnan(*at_release)) {
        *at_release = world_body_totals(world, 0).angular_momentum;
    }
    if (bottle->flight.release_spin != 0) {
        run->drift = fmax(run->drift, fabs(bottle->contents->drift / *at_release));
    }
}

static enum status follow(struct refined_run *run, struct session *session, bool is_throw)
{
    struct watch watch = {0};
    const struct world *world = session_world(session);
    if (!is_throw) {
        choose_columns(&watch, world);
    }
    for (int i = world->bottle_count - 1; i >= 0; i--) {
        run->cell = is_on_grid(&world->bottles[i]) ? cell_size(&world->bottles[i]) : run->cell;
    }
    double at_release = NAN;
    while (!session_is_finished(session)) {
        observe(&watch, session);
        observe_drift(run, session_world(session), &at_release);
        enum status status = session_advance(session, &run->error);
        run->step = fmin(run->step, session_world(session)->clock.dt);
        TRY(status);
    }
    if (is_throw) {
        measure_flight(run, &session_world(session)->bottles[0]);
    } else {
        measure_scene(run, session, &watch);
    }
    return STATUS_OK;
}

static void make_run(struct refinement_work *work, enum refinement refinement)
{
    struct refined_run *run = &work->study->runs[refinement];
    run->made = true;
    run->step = run->drift = NAN;
    struct scenario scenario;
    run->status = scenario_copy(&scenario, work->scenario, &run->error);
    if (run->status != STATUS_OK) {
        return;
    }
    if (refinement != AS_GIVEN) {
        refine(&scenario.world, refinement, session_world(work->given),
               work->study->runs[AS_GIVEN].step);
    }
    run->droplets = droplets_in(&scenario.world);
    if (work->study->is_throw) {
        scenario.record.last = AUTO_INTEGER; /* a recording ends where its own throw did */
    }

    struct session *session = NULL;
    run->status = session_create(&scenario, (struct session_options){0}, &session, &run->error);
    scenario_free(&scenario);
    if (run->status == STATUS_OK) {
        run->status = follow(run, session, work->study->is_throw);
    }
    if (refinement == AS_GIVEN) {
        work->given = session;
    } else {
        session_destroy(session);
    }
}

static void make_refined_run(void *work, int job)
{
    make_run(work, (enum refinement)(HALF_STEP + job));
}

enum status convergence_study(const struct scenario *scenario, struct convergence *study,
                              struct error *error)
{
    *study = (struct convergence){.is_throw = scenario_is_throw(scenario) &&
                                              is_auto(scenario->scene.length)};
    struct refinement_work work = {scenario, study, NULL};
    const struct refined_run *given = &study->runs[AS_GIVEN];
    make_run(&work, AS_GIVEN);
    if (given->status == STATUS_OK) {
        parallel_run(given->droplets > 0 ? REFINEMENT_COUNT - 1 : 1, make_refined_run, &work);
        study->finer_droplets =
            study->is_throw ? finer_droplets(session_world(work.given)->bottles) : 0;
    }
    session_destroy(work.given);
    /* A grid also has a greatest number of cells. One that stayed as it was proves nothing. */
    struct refined_run *finer = &study->runs[DOUBLE_DROPLETS];
    if (finer->status == STATUS_OK && finer->cell > 0 && finer->cell >= given->cell) {
        finer->status = FAIL(&finer->error, STATUS_BAD_INPUT,
                             "the grid is as fine as it can be for so little water in this vessel");
    }
    for (const struct refined_run *run = given; run < study->runs + REFINEMENT_COUNT; run++) {
        if (run->status == STATUS_FAILED || given->status != STATUS_OK) {
            *error = run->error;
            return run->status;
        }
    }
    return STATUS_OK;
}

struct landing_count {
    struct tally *tally;
    void (*progress)(void *context, int done, int total);
    void *context;
    int done, total;
};

static enum status count_landing(void *context, struct planned_throw throw,
                                 const struct outcome *outcome, struct error *error)
{
    (void) throw;
    (void)error;
    struct landing_count *count = context;
    tally_add(count->tally, outcome);
    count->progress(count->context, ++count->done, count->total);
    return STATUS_OK;
}

enum status convergence_count_landings(struct convergence *study, const struct sweep_plan *plan,
                                       int jobs,
                                       void (*progress)(void *context, int done, int total),
                                       void *context, struct error *error)
{
    const struct refined_run *finer = &study->runs[DOUBLE_DROPLETS];
    int columns = finer->made && finer->status == STATUS_OK ? 3 : 2;
    struct landing_count count = {NULL, progress, context, .total = columns * plan->throws};
    for (int r = AS_GIVEN; r < columns; r++) {
        struct scenario scenario;
        TRY(scenario_copy(&scenario, plan->scenario, error));
        scenario.world.step_divisor = r == HALF_STEP ? 4 : 1;
        if (r == DOUBLE_DROPLETS) {
            scenario.world.bottles[0].water.droplets = study->finer_droplets;
        }
        struct sweep_plan refined = *plan;
        refined.scenario = &scenario;
        count.tally = &study->runs[r].landings;
        enum status status = runner_run(
            (struct runner_client){&refined, &count, .take = count_landing}, jobs, error);
        scenario_free(&scenario);
        TRY(status);
    }
    return STATUS_OK;
}

bool convergence_rate_moves(const struct convergence *study, enum refinement refinement)
{
    const struct tally *given = &study->runs[AS_GIVEN].landings;
    const struct tally *refined = &study->runs[refinement].landings;
    return refined->throws > 0 &&
           abs(refined->upright - given->upright) > RATE_TOLERANCE * given->throws;
}

bool convergence_moves(const struct convergence *study, enum refinement refinement, int quantity)
{
    const struct convergence_measure *given = &study->runs[AS_GIVEN].quantities[quantity];
    double refined = study->runs[refinement].quantities[quantity].value;
    return isnan(refined) != isnan(given->value) || fabs(refined - given->value) > given->tolerance;
}

bool convergence_differs(const struct convergence *study, enum refinement refinement)
{
    const struct refined_run *run = &study->runs[refinement];
    bool differs = run->status != STATUS_OK || convergence_rate_moves(study, refinement);
    for (int i = 0; i < run->quantity_count; i++) {
        differs |= convergence_moves(study, refinement, i);
    }
    return run->made && differs;
}

bool convergence_verdict_holds(const struct convergence *study)
{
    const struct refined_run *given = &study->runs[AS_GIVEN];
    int agreeing = given->phase == PHASE_UPRIGHT ? given->landings.upright
                                                 : given->landings.throws - given->landings.upright;
    bool holds = agreeing >= (1 - RATE_TOLERANCE) * given->landings.throws;
    for (const struct refined_run *run = study->runs; run < study->runs + REFINEMENT_COUNT; run++) {
        holds &= !run->made || run->status != STATUS_OK || run->phase == given->phase;
    }
    return holds;
}
