/* Expressions, against signals whose answers are known. */
#include <string.h>

#include "scenario/parameters/parameters.h"
#include "support/suite.h"

static struct scenario scenario;
static struct world world; /* only its parameters and its clock */

static enum status compile(const char *text, struct comparisons **comparisons, struct error *error)
{
    TRY(scenario_parse(&scenario, "[body.bob]\nmass = 2\n[compare.it]", "test", error));
    TRY(scenario_set(&scenario, "it.measure", text, error));
    world = (struct world){.spec = scenario.world};
    return comparisons_create(&scenario, (struct reading){.world = &world}, comparisons, error);
}

static void free_scenario(void)
{
    scenario_free(&scenario);
}

#define RING "3 + 2 * exp(-0.7 * t_s) * cos(9 * t_s + 0.4)"

static double watch_until(struct comparisons *comparisons, int frame)
{
    while (world.clock.frame < frame) {
        world.clock.time = (double)++world.clock.frame / 240;
        comparisons_observe(comparisons, (struct reading){.world = &world});
    }
    return comparisons_get(comparisons, 0).measured;
}

/* After four seconds. */
static const struct {
    const char *text;
    double value, tolerance;
} ANSWERS[] = {
    {"1 + 2 * 3 - 4 / 8", 6.5, 0},
    {"10 - 3 - 2", 5, 0},
    {"-2^2 + 2^3^2 + 2**-1", 508.5, 0},
    {"(-2)^3 + 9^0.5 + 0^1.5", -5, 1e-14},
    {"6 − 2 × −1", 8, 0},
    {"g = 2; G = 3; g = g * G; g + Bob.Mass", 8, 0},
    {"origin = 1; android = 0; origin or android and 0", 1, 0},
    {"(1 < 2) + (2 <= 2) + (1 > 2) + (1 >= 2) + (3 == 3) + not(0)", 4, 0},
    {"sin(30 * deg) + cos(pi) + tan(pi / 4) + tanh(0)", 0.5, 1e-14},
    {"asin(0.5) + acos(0.5) + atan(1) + atan2(1, -1)", 1.5 * PI, 1e-14},
    {"ln(exp(2)) + sqrt(16) + hypot(3, 4) + abs(-1) + sign(-7) + floor(2.9)", 13, 1e-14},
    {"min(1, 2) + max(10, 20) + if(0, 1, 100) + either(bob.inertia, 1000)", 1121, 0},
    {"", AUTO, 0},
    {"1 / 0", AUTO, 0},
    {"max(sqrt(-1), ln(0))", AUTO, 0},
    {"if(t_s > 5, 1)", AUTO, 0},
    {"period(1)", AUTO, 0},
    {"first(if(t_s >= 1, t_s)) + latest(if(t_s <= 2, t_s))", 3, 0},
    {"previous(floor(t_s / 1.5))", 1, 0},
    {"highest(t_s) - lowest(t_s - 1) + mean(t_s) + elapsed", 11, 1e-12},
    {"slope(3 * t_s) + rate(rate(t_s^2))", 5, 1e-9},
    {"crossing(1.2345 - t_s, 2 * t_s)", 2.469, 1e-12},
    {"peak(7 - (t_s - 1.2345)^2)", 7, 1e-12},
    {"amplitude(5 + 2 * sin(9 * t_s))", 2, 1e-6},
    {"period(" RING ")", 2 * PI / 9, 1e-6},
    {"decay(" RING ")", 0.7, 1e-6},
    {"period(sin(9 * t_s) + 0.02 * sin(500 * t_s))", 2 * PI / 9, 2e-3},
};

START_TEST(it_gives_the_answer)
{
    struct comparisons *comparisons = NULL;
    struct error error;
    assert_ok(compile(ANSWERS[_i].text, &comparisons, &error), error);
    double value = watch_until(comparisons, 960);
    if (isnan(ANSWERS[_i].value)) {
        ck_assert_double_nan(value);
    } else {
        assert_near(value, ANSWERS[_i].value, ANSWERS[_i].tolerance);
    }
    comparisons_destroy(comparisons);
}
END_TEST

static const char *const MISTAKES[][2] = {
    {"2 *", "compare.it.measure: expected a number, a name or '(' at the end"},
    {"2 pi", "expected an operator before 'pi'"},
    {"sqrt(2", "')' at the end"},
    {"(2))", "before ')'"},
    {"9,81", "a decimal point, not a comma"},
    {"sqr(2)", "did you mean 'sqrt'"},
    {"log(2)", "'ln'"},
    {"max(1)", "max takes 2 arguments, not 1"},
    {"if(1, 2, 3, 4, 5)", "takes 3 arguments, not 5"},
    {"rod.mass", "no numeric parameter is named 'rod.mass'"},
    {"omega = 2; omeg", "did you mean 'omega'"},
    {"m = 2", "';' and the result"},
};

START_TEST(a_mistake_is_named)
{
    struct comparisons *comparisons = NULL;
    struct error error;
    ck_assert_int_eq(compile(MISTAKES[_i][0], &comparisons, &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, MISTAKES[_i][1]), "%s", error.message);
}
END_TEST

START_TEST(a_disturbance_restarts_meters_and_a_snapshot_undoes_it)
{
    struct comparisons *comparisons = NULL;
    struct error error;
    assert_ok(compile("bob.mass * 100 + first(t_s) + 10 * keep(if(t_s <= 0.5, t_s))", &comparisons,
                      &error),
              error);
    ck_assert_double_eq(watch_until(comparisons, 239), 205);
    unsigned char snapshot[4096];
    comparisons_archive(comparisons, &(struct archive){.save_to = snapshot});
    world.spec.bodies[0].mass = 3;
    comparisons_disturb(comparisons, &scenario, &world);
    ck_assert_double_eq(watch_until(comparisons, 480), 306);
    comparisons_archive(comparisons, &(struct archive){.load_from = snapshot});
    ck_assert_double_eq(watch_until(comparisons, 500), 205);
    comparisons_destroy(comparisons);
}
END_TEST

START_TEST(a_comparison_reads_as_one_line)
{
    char line[200];
    comparison_describe((struct comparison){"p", "period", "s", 0.679101, 0.679312, NULL}, line,
                        200);
    ck_assert_str_eq(line, "period: theory 0.679101 s, measured 0.679312 s (+0.03 %)");
    comparison_describe((struct comparison){"m", "miss", "", 0, AUTO, NULL}, line, 200);
    ck_assert_str_eq(line, "miss: theory 0, measured unknown");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_scenario);
    tcase_add_loop_test(tests, it_gives_the_answer, 0, COUNT_OF(ANSWERS));
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(MISTAKES));
    tcase_add_test(tests, a_disturbance_restarts_meters_and_a_snapshot_undoes_it);
    tcase_add_test(tests, a_comparison_reads_as_one_line);
    return "expressions";
}
