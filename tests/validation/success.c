/* How often a swung flip lands, against the fill. People adapt their throw to the bottle, so each
 * fill gets its own best throw, which an unsteady hand then repeats. */
#include "study/sweep/search.h"
#include "validation/cases.h"

enum {
    FILLS = 9,
    THROWS = 200,
};

/* From the repository ChuckBV/Y19-03-4h-stem-expts: landings at 80, 120 ... 440 ml. */
static const int REAL_LANDINGS[] = {3, 21, 48, 40, 34, 35, 23, 15, 20, 5};
static const int REAL_THROWS = 120;
static const double REAL_CAPACITY = 480; /* ml */

static void ignore_throw(void *context)
{
    (void)context;
}

static bool never_stop(void *context)
{
    (void)context;
    return false;
}

/* The search is that of `sweep --best`. Its winner is rated on fresh throws. */
static struct tally best_swing(const struct scenario *scenario, double best[MAX_AXES])
{
    static const char *const RANGES[] = {"throw.angle=90deg:150deg", "throw.spin=12:30",
                                         "throw.up=0.6:2.6"};
    struct sweep_plan plan = plan_throws(scenario, THROWS, true);
    struct error error;
    for (int i = 0; i < COUNT_OF(RANGES); i++) {
        require(plan_add_search(&plan, RANGES[i], &error), &error);
    }
    require(search_best(&plan, 0, (struct search_client){NULL, ignore_throw, never_stop}, 1, best,
                        &error),
            &error);
    struct sweep_plan winner = plan_of_cell(&plan, 0, best);
    return count_landings(&winner);
}

static double add_rate(struct report *report, double fill, int landed, int throws)
{
    struct rate rate = rate_of(landed, throws);
    curve_add(report, "%.3f %.3f %.3f %.3f", fill, rate.value, rate.low, rate.high);
    return rate.value;
}

void validate_success(struct report *report, int droplets)
{
    curve_open(report, "success");
    double rates[FILLS];
    int peak = 0;
    for (int i = 0; i < FILLS; i++) {
        double fill = 0.1 * (i + 1);
        struct scenario scenario;
        open_scene(&scenario, "toss", "water.droplets=%d water.fill=%g", droplets / 20, fill);
        double best[MAX_AXES];
        struct tally tally = best_swing(&scenario, best);
        scenario_free(&scenario);
        rates[i] = add_rate(report, fill, tally.upright, tally.throws - tally.unstable);
        peak = rates[i] > rates[peak] ? i : peak;
        row_begin("Success at fill %.1f: %.0f degrees, %.1f rad/s, %.2f m/s", fill,
                  best[0] / DEGREE, best[1], best[2]);
        row_shown(NAN, rates[i]);
    }

    curve_break(report);
    int real_peak = 0;
    for (int i = 0; i < COUNT_OF(REAL_LANDINGS); i++) {
        add_rate(report, (80 + 40 * i) / REAL_CAPACITY, REAL_LANDINGS[i], REAL_THROWS);
        real_peak = REAL_LANDINGS[i] > REAL_LANDINGS[real_peak] ? i : real_peak;
    }
    curve_close(report);

    row_begin("Success from a swing, the best fill");
    row_between(MUST_PASS, (80 + 40 * real_peak) / REAL_CAPACITY, 0.1 * (peak + 1), 0.25, 0.45);
    row_begin("Success at fill 0.1, over the best");
    row_at_most(MUST_PASS, NAN, rates[0] / rates[peak], 0.5);
    row_begin("Success at fill 0.9, over the best");
    row_at_most(MUST_PASS, NAN, rates[FILLS - 1] / rates[peak], 0.5);
}
