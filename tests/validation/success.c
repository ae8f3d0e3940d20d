/* How often a flip lands, against the fill. People adapt their throw to the bottle, so each fill
 * gets its own best throw, which an unsteady hand then repeats. */
#include "study/sweep/plan.h"
#include "study/sweep/runner.h"
#include "study/sweep/trial.h"
#include "validation/cases.h"

enum {
    FILLS = 9,
    AIMING_SPINS = 16,
    NEARBY_SPINS = 7,
    SEARCH_THROWS = 12,
    FINAL_THROWS = 100,
};

static const double LAUNCH_SPEEDS[] = {2.0, 2.5, 3.0};   /* m/s */
static const double SLOWEST_SPIN = 6, FASTEST_SPIN = 36; /* rad/s */
static const double NEARBY = 0.15;                       /* share of the spin, either way */
static const char *const SCATTER[] = {"throw.spin=5%", "throw.up=3%", "throw.angle=5deg"};

/* From the repository ChuckBV/Y19-03-4h-stem-expts: landings at 80, 120 ... 440 ml. */
static const int REAL_LANDINGS[] = {3, 21, 48, 40, 34, 35, 23, 15, 20, 5};
static const int REAL_THROWS = 120;
static const double REAL_CAPACITY = 480; /* ml */

struct attempt {
    double up, spin;
    struct tally tally;
};

static void set(struct scenario *scenario, const char *name, double value)
{
    struct error error;
    require(scenario_set_number(scenario, name, value, &error), &error);
}

static enum status count_throw(void *context, struct planned_throw throw,
                               const struct outcome *outcome, struct error *error)
{
    (void)error;
    tally_add(&((struct attempt *)context)[throw.cell].tally, outcome);
    return STATUS_OK;
}

/* Makes `throws` throws at each of `count` spins. A lone throw is not scattered. */
static void try_spins(struct scenario *scenario, double up, double low, double high, int count,
                      int throws, struct attempt *attempts)
{
    struct error error;
    set(scenario, "throw.up", up);
    struct sweep_plan plan = {.scenario = scenario, .throws = throws};
    char axis[100];
    snprintf(axis, sizeof axis, "throw.spin=%.2f:%.2f:%d", low, high, count);
    require(plan_add_axis(&plan, axis, &error), &error);
    for (int i = 0; throws > 1 && i < COUNT_OF(SCATTER); i++) {
        require(plan_add_scatter(&plan, SCATTER[i], &error), &error);
    }
    for (int i = 0; i < count; i++) {
        attempts[i] = (struct attempt){up, axis_value(&plan.axes[0], i), {0}};
    }
    struct runner_client client = {&plan, attempts, .take = count_throw};
    require(runner_run(client, 1, &error), &error);
}

/* The least spin that brings the bottle down after one whole turn. */
static double aim(struct scenario *scenario, double up)
{
    struct attempt tried[AIMING_SPINS];
    try_spins(scenario, up, SLOWEST_SPIN, FASTEST_SPIN, AIMING_SPINS, 1, tried);
    for (int i = 1; i < AIMING_SPINS; i++) {
        double short_by = 2 * PI - tried[i - 1].tally.angle_sum;
        double over_by = tried[i].tally.angle_sum - 2 * PI;
        if (over_by >= 0) {
            return tried[i].spin -
                   (tried[i].spin - tried[i - 1].spin) * over_by / (over_by + short_by);
        }
    }
    return FASTEST_SPIN;
}

/* The winner of a search is partly lucky, so it is thrown again with fresh random numbers. */
static struct attempt best_throw(struct scenario *scenario)
{
    struct attempt best = {.tally.upright = -1};
    set(scenario, "world.seed", 1);
    for (int i = 0; i < COUNT_OF(LAUNCH_SPEEDS); i++) {
        double spin = aim(scenario, LAUNCH_SPEEDS[i]);
        struct attempt tried[NEARBY_SPINS];
        try_spins(scenario, LAUNCH_SPEEDS[i], spin * (1 - NEARBY), spin * (1 + NEARBY),
                  NEARBY_SPINS, SEARCH_THROWS, tried);
        for (int j = 0; j < NEARBY_SPINS; j++) {
            best = tried[j].tally.upright > best.tally.upright ? tried[j] : best;
        }
    }
    set(scenario, "world.seed", 1001);
    try_spins(scenario, best.up, best.spin, best.spin, 1, FINAL_THROWS, &best);
    return best;
}

static double add_rate(struct report *report, double fill, int landed, int throws)
{
    struct rate rate = rate_of(landed, throws);
    curve_add(report, "%.3f %.3f %.3f %.3f", fill, rate.value, rate.low, rate.high);
    return rate.value;
}

/* The default throw from an unsteady hand, at two resolutions. Both get the same 200 throws. */
void validate_scatter(struct report *report, int droplets)
{
    static const int DROPLETS[] = {200, 2000}, THROWS = 200;
    (void)report;
    (void)droplets;
    double percent[COUNT_OF(DROPLETS)];
    for (int i = 0; i < COUNT_OF(DROPLETS); i++) {
        struct scenario scenario;
        open_flip(&scenario);
        scenario.world.bottles[0].water.droplets = DROPLETS[i];
        struct throw_spec aimed = scenario.world.bottles[0].throw;
        struct attempt made;
        try_spins(&scenario, aimed.up, aimed.spin, aimed.spin, 1, THROWS, &made);
        scenario_free(&scenario);
        percent[i] = 100.0 * made.tally.upright / THROWS;
        row_begin("Landing rate of %d scattered throws, %d droplets (%%)", THROWS, DROPLETS[i]);
        if (i == 0) {
            row_shown(NAN, percent[0]);
        } else {
            row_within(MUST_PASS, percent[0], percent[i], 10);
        }
    }
}

void validate_success(struct report *report, int droplets)
{
    struct scenario scenario;
    open_flip(&scenario);
    scenario.world.bottles[0].water.droplets = droplets / 20;

    curve_open(report, "success");
    double rates[FILLS];
    int peak = 0;
    for (int i = 0; i < FILLS; i++) {
        double fill = 0.1 * (i + 1);
        set(&scenario, "water.fill", fill);
        struct attempt best = best_throw(&scenario);
        rates[i] = add_rate(report, fill, best.tally.upright, FINAL_THROWS - best.tally.unstable);
        peak = rates[i] > rates[peak] ? i : peak;
        row_begin("Success at fill %.1f, thrown at %.1f m/s and %.1f rad/s", fill, best.up,
                  best.spin);
        row_shown(NAN, rates[i]);
    }
    scenario_free(&scenario);

    curve_break(report);
    int real_peak = 0;
    for (int i = 0; i < COUNT_OF(REAL_LANDINGS); i++) {
        add_rate(report, (80 + 40 * i) / REAL_CAPACITY, REAL_LANDINGS[i], REAL_THROWS);
        real_peak = REAL_LANDINGS[i] > REAL_LANDINGS[real_peak] ? i : real_peak;
    }
    curve_close(report);

    row_begin("Success, the best fill");
    row_between(MUST_PASS, (80 + 40 * real_peak) / REAL_CAPACITY, 0.1 * (peak + 1), 0.2, 0.45);
    row_begin("Success at fill 0.1, over the best");
    row_at_most(MUST_PASS, NAN, rates[0] / rates[peak], 0.5);
    row_begin("Success at fill 0.9, over the best");
    row_at_most(MUST_PASS, NAN, rates[FILLS - 1] / rates[peak], 0.5);
}
