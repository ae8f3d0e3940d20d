/* How often a flip lands, against the fill. People adapt their throw to the bottle, so each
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

/* Where the best throw is sought; each list ends with NULL. */
static const char *const SWING[] = {"throw.angle=90deg:150deg", "throw.spin=12:30",
                                    "throw.up=0.6:2.6", NULL};
static const char *const RELEASE[] = {"throw.spin=6:36", "throw.up=2:3", NULL};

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
static struct rate best_rate(const char *scene, const char *const *ranges, double fill,
                             int droplets)
{
    struct scenario scenario;
    open_scene(&scenario, scene, "water.droplets=%d water.fill=%g", droplets, fill);
    struct sweep_plan plan = plan_throws(&scenario, THROWS, true);
    struct error error;
    for (; *ranges; ranges++) {
        require(plan_add_search(&plan, *ranges, &error), &error);
    }
    double best[MAX_AXES];
    require(search_best(&plan, 0, (struct search_client){NULL, ignore_throw, never_stop}, 1, best,
                        &error),
            &error);
    struct sweep_plan winner = plan_of_cell(&plan, 0, best);
    struct tally tally = count_landings(&winner);
    scenario_free(&scenario);
    struct rate rate = rate_of(tally.upright, THROWS);
    row_begin("`%s`, success at fill %.1f", scene, fill);
    row_shown(NAN, rate.value);
    return rate;
}

static void add_rate(struct report *report, double fill, struct rate rate)
{
    curve_add(report, "%.3f %.3f %.3f %.3f", fill, rate.value, rate.low, rate.high);
}

/* `least` is the least fill that may be the best. */
static void validate_fills(struct report *report, const char *scene, const char *const *ranges,
                           int droplets, double least)
{
    struct rate rates[FILLS];
    int peak = 0;
    for (int i = 0; i < FILLS; i++) {
        rates[i] = best_rate(scene, ranges, 0.1 * (i + 1), droplets);
        add_rate(report, 0.1 * (i + 1), rates[i]);
        peak = rates[i].value > rates[peak].value ? i : peak;
    }
    curve_break(report);
    row_begin("`%s`, the fill that lands most often", scene);
    row_between(MUST_PASS, 160 / REAL_CAPACITY, 0.1 * (peak + 1), least, 0.45);
    row_begin("`%s`, success at fill 0.1 over the best", scene);
    row_at_most(MUST_PASS, NAN, rates[0].value / rates[peak].value, 0.5);
    row_begin("`%s`, success at fill 0.9 over the best", scene);
    row_at_most(KNOWN_MISS, NAN, rates[FILLS - 1].value / rates[peak].value, 0.5);
}

void validate_success(struct report *report, int droplets)
{
    curve_open(report, "success");
    validate_fills(report, "toss", SWING, droplets / 20, 0.25);
    validate_fills(report, "flip", RELEASE, droplets / 20, 0.2);
    for (int i = 0; i < COUNT_OF(REAL_LANDINGS); i++) {
        add_rate(report, (80 + 40 * i) / REAL_CAPACITY, rate_of(REAL_LANDINGS[i], REAL_THROWS));
    }
    curve_close(report);
}
