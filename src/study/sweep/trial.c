#include "study/sweep/trial.h"

#include "physics/step.h"

bool scenario_is_throw(const struct scenario *scenario)
{
    const struct world_spec *world = &scenario->world;
    return world->bottle_count > 0 && world->table.present && !world->bottles[0].held;
}

struct outcome outcome_of(const struct bottle *bottle)
{
    const struct flight *flight = &bottle->flight;
    struct outcome outcome = {.phase = flight->phase, .touched = flight->touched};
    if (flight->touched) {
        outcome.touchdown_angle = flight->touchdown_angle;
        outcome.touchdown_spin = flight->touchdown_spin;
        outcome.touchdown_speed = flight->touchdown_speed;
        outcome.tipped = flight->greatest_lean > bottle->tipping_heights.tipping_lean;
        if (flight->release_spin != 0) {
            outcome.spin_ratio = flight->touchdown_spin / flight->release_spin;
        }
    }
    return outcome;
}

void trial_end(struct trial *trial)
{
    session_destroy(trial->session);
    trial->session = NULL;
}

static enum status end_badly(struct trial *trial, enum status status)
{
    trial_end(trial);
    trial->outcome.unstable = status == STATUS_UNSTABLE;
    trial->outcome.refused = status == STATUS_BAD_THROW;
    return trial->outcome.unstable || trial->outcome.refused ? STATUS_OK : status;
}

enum status trial_start(struct trial *trial, const struct sweep_plan *plan, int cell, int attempt,
                        struct error *error)
{
    *trial = (struct trial){0};
    struct scenario scenario;
    struct throw_settings settings;
    TRY(plan_throw(plan, cell, attempt, &scenario, &settings, error));
    trial->has_actions = scenario.script.count + scenario.timeline.count > 0;
    scenario.compare_count = 0; /* nobody reads them */
    struct session_options options = {.world = {.is_disposable = true}};
    enum status status = session_create(&scenario, options, &trial->session, error);
    scenario.compare_count = plan->scenario->compare_count;
    scenario_free(&scenario);
    return status == STATUS_OK ? status
                               : end_badly(trial, settings_blame(&settings, status, error));
}

enum status trial_advance(struct trial *trial, struct error *error)
{
    enum status status = session_advance(trial->session, error);
    if (status != STATUS_OK) {
        return end_badly(trial, status);
    }
    const struct world *world = session_world(trial->session);
    trial->outcome = outcome_of(&world->bottles[0]);

    /* A kick that is still to come could undo any verdict. */
    enum phase phase = trial->has_actions ? PHASE_HELD : verdict_if_certain(world, world->bottles);
    if (phase_is_verdict(phase)) {
        trial->outcome.phase = phase;
    }
    if (phase_is_verdict(phase) || session_is_finished(trial->session)) {
        trial_end(trial);
    }
    return STATUS_OK;
}

void tally_add(struct tally *tally, const struct outcome *outcome)
{
    tally->throws++;
    if (outcome->unstable) {
        tally->unstable++;
        return;
    }
    tally->upright += outcome->phase == PHASE_UPRIGHT;
    tally->clean += outcome_is_clean(outcome);
    tally->undecided += !phase_is_verdict(outcome->phase) && !outcome->refused;
    tally->refused += outcome->refused;
    tally->touched += outcome->touched;
    tally->angle_sum += outcome->touchdown_angle;
    tally->spin_ratio_sum += outcome->spin_ratio;
}

/* The rates along each axis, weighted by the inverse square of their distance. */
static double support_of(const double *rates, const int *counts, int axis_count, int cell)
{
    const int reach = 8;
    double support = 0;
    int stride = 1;
    for (int a = axis_count - 1; a >= 0; stride *= counts[a--]) {
        int index = cell / stride % counts[a];
        for (int step = -reach; step <= reach; step++) {
            bool inside = step != 0 && index + step >= 0 && index + step < counts[a];
            if (inside && !isnan(rates[cell + step * stride])) {
                support += rates[cell + step * stride] / square(step);
            }
        }
    }
    return support;
}

int most_forgiving(const double *rates, const int *counts, int axis_count)
{
    int cells = 1;
    for (int a = 0; a < axis_count; a++) {
        cells *= counts[a];
    }
    int best = -1;
    double best_rate = 0, best_support = INFINITY;
    for (int cell = 0; cell < cells; cell++) {
        if (rates[cell] >= best_rate) {
            double support = support_of(rates, counts, axis_count, cell);
            if (rates[cell] > best_rate || support > best_support) {
                best = cell;
                best_rate = rates[cell];
                best_support = support;
            }
        }
    }
    return best;
}
