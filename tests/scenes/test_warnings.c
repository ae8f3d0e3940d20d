/* What is said of a setting with no effect, a tiny step and a theory that fails.
 */
#include <stdio.h>
#include <string.h>

#include "physics/step.h"
#include "scenario/parameters/parameters.h"
#include "scenario/scenario.h"
#include "scenario/warnings.h"
#include "support/scenes.h"
#include "support/suite.h"

/* `said` is the whole of what is said. */
static const struct {
    const char *file, *set[2], *vary, *said;
} CASES[] = {
    {"bottle.profile = 0 0.03 0.2 0.03",
     {"bottle.radius=80mm"},
     .said = "bottle.radius has no effect while bottle.shape is profile\n"},
    {"water.fill = 0.2\nchain.stiffness = 10",
     .said = "mine, line 2: chain.stiffness has no effect while water.model is fluid\n"},
    {"air.density = 0",
     {"air.wind=2", "air.wind=3"},
     .said = "air.wind has no effect while air.density is 0\n"},
    {"base = flip",
     {"water.fill=0.2", "water.volume=150ml"},
     .said = "water.fill has no effect, as a later water.volume replaces it\n"},
    {"bottle.profile = 0 0.03 0.2 0.03\nbottle.shape = pet",
     .said = "mine, line 1: bottle.profile has no effect while bottle.shape is pet\n"},
    {"water.fill = 0.2\nwater.fill = 0.4",
     {"throw.up=2"},
     .said = "mine, line 1: water.fill has no effect, as a later water.fill replaces it\n"},
    {"base = flip", {"throw.angle=5rad"}, .said = ""},

    {"chain.stiffness = 10", {"water.model=chain"}, .said = ""},
    {"chain.stiffness = 10", .vary = "water.model=fluid,chain", .said = ""},
    {"pool.level = 1\n[actions]\n1 s = set pool.density = 1000", .said = ""},
    {"bottle.radius = 3 cm", {"bottle.preset=330ml", "bottle.mass=20kg"}, .said = ""},
    {"base = float", {"pool.density=0", "throw.angle=3.14"}, .said = ""},
    {"base = flip", {"world.tilt=5deg", "throw.angle=2"}, "table.tilt=0:5deg:11", ""},
};

static void assert_says(struct scenario *scenario, const char *said)
{
    struct buffer lines = {0};
    strcpy(scenario->name, "mine");
    scenario_warnings(scenario, &lines);
    ck_assert_str_eq(buffer_text(&lines), said);
    buffer_free(&lines);
    scenario_free(scenario);
}

START_TEST(a_doubtful_setting_is_named_once_and_a_sound_one_never)
{
    struct scenario scenario;
    struct error error;
    assert_ok(scenario_parse(&scenario, CASES[_i].file, "mine.ini", &error), error);
    for (int i = 0; i < 2 && CASES[_i].set[i]; i++) {
        assert_ok(given_assign(&scenario, CASES[_i].set[i], &error), error);
    }
    if (CASES[_i].vary) {
        assert_ok(given_vary(&scenario, CASES[_i].vary, &error), error);
    }
    assert_says(&scenario, CASES[_i].said);
}

START_TEST(no_scene_and_no_recording_of_one_draws_a_warning)
{
    for (int i = 0; i < builtin_count(); i++) {
        struct scenario scenario;
        struct error error;
        assert_ok(scenario_parse(&scenario, builtin_text(builtin_name(i)), "", &error), error);
        struct buffer shown = {0}, saved = {0};
        scenario_write(&scenario, SCENARIO_COMMENTED, &shown);
        assert_ok(scenario_assign(&scenario, "planet.constant=1", &error), error);
        assert_ok(scenario_assign(&scenario, "pool.level=1", &error), error);
        scenario_write(&scenario, SCENARIO_COMPLETE, &saved);
        scenario_free(&scenario);
        assert_ok(scenario_parse(&scenario, buffer_text(&shown), "", &error), error);
        assert_says(&scenario, "");
        assert_ok(scenario_parse(&scenario, buffer_text(&saved), "", &error), error);
        assert_says(&scenario, "");
        buffer_free(&shown);
        buffer_free(&saved);
    }
}

static struct totals totals_after(const char *scene, const char *settings, const char *change)
{
    struct session *session = play_scene(scene, "%s %s", settings, change);
    play_until(session, 0.5);
    struct totals totals = world_totals(session_world(session));
    session_destroy(session);
    return totals;
}

START_TEST(a_number_that_is_said_to_have_no_effect_has_none)
{
    static const char *const SCENES[][2] = {{"flip", "water.model=ice"},
                                            {"flip", "water.model=none air.density=0"},
                                            {"pendulum", "bottle.held=yes"},
                                            {"bounce", "air.density=0"}};
    struct session *session = play_scene(SCENES[_i][0], "%s", SCENES[_i][1]);
    const struct scenario *scenario = session_settings(session);
    struct totals before = totals_after(SCENES[_i][0], SCENES[_i][1], "");
    int tried = 0;
    for (struct parameter each = {0}; parameter_next(scenario, &each);) {
        if (each.key->type == PARAMETER_NUMBER && parameter_is_idle(scenario, each)) {
            char name[PARAMETER_NAME_SIZE], change[2 * PARAMETER_NAME_SIZE];
            double value = 0.7 * unless_auto(parameter_number(scenario, each), 0) + 1e-4;
            snprintf(change, sizeof change, "%s=%g", parameter_name(scenario, each, name),
                     clamp(value, each.key->low, each.key->high));
            struct totals after = totals_after(SCENES[_i][0], SCENES[_i][1], change);
            ck_assert_msg(totals_energy(&after) == totals_energy(&before), "%s", change);
            tried++;
        }
    }
    ck_assert_int_gt(tried, 10);
    session_destroy(session);
}

START_TEST(a_tiny_step_is_put_down_to_its_cause)
{
    static const char *const STEPS[][3] = {
        {"flip", "water.model=balls balls.radius=2mm balls.restitution=0.1", "balls.radius"},
        {"flip", "water.model=chain chain.stiffness=1e7", "chain.stiffness"},
        {"spring", "under_coil.stiffness=1e8", "a spring"},
        {"bounce", "world.dt=1e-5", "world.dt"},
        {"bounce", "world.fps=1e6", NULL},
        {"flip", "water.model=balls", NULL},
        {"flip", "water.droplets=40 water.viscosity=1000", NULL},
    };
    struct session *session = play_scene(STEPS[_i][0], "%s", STEPS[_i][1]);
    char text[160] = "";
    bool tiny = step_size_is_tiny(session_world(session), text, sizeof text);
    ck_assert_msg(STEPS[_i][2] ? tiny && strstr(text, STEPS[_i][2]) : !tiny, "'%s'", text);
    session_destroy(session);
}

START_TEST(theory_is_shown_only_where_it_holds)
{
    static const char *const THEORIES[][5] = {
        {"float", "draught", "water.model=ice box.mass=1.9", "water.model=ice box.mass=2.2",
         "the box sinks"},
        {"float", "bottle", "water.model=ice", "water.model=ice bottle.mass=0.5", "sinks or tips"},
        {"pendulum", "period", "throw.spin=7", "throw.spin=10", "wide swing"},
        {"pendulum", "top", "throw.spin=1", "throw.spin=7", "wide swing"},
        {"incline", "wheel", "water.model=ice world.tilt=56deg", "water.model=ice world.tilt=57deg",
         "the disc slips"},
        {"spring", "critical", "critical.x=0.1", "critical.mass=3", "not critical"},
        {"orbit", "period", "satellite.vy=9900", "satellite.vy=10100", "it escapes"},
    };
    const char *const *row = THEORIES[_i];
    for (int beyond = 0; beyond <= 1; beyond++) {
        struct session *session = play_scene(row[0], "%s", row[2 + beyond]);
        play_frame(session);
        struct comparison comparison = comparison_named(session, row[1]);
        char line[200];
        comparison_describe(comparison, line, sizeof line);
        ck_assert_msg(isfinite(comparison.theory) == !beyond, "%s", line);
        ck_assert_msg((strstr(line, row[4]) != NULL) == beyond, "%s", line);
        session_destroy(session);
    }
}

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_doubtful_setting_is_named_once_and_a_sound_one_never, 0,
                        COUNT_OF(CASES));
    tcase_add_test(tests, no_scene_and_no_recording_of_one_draws_a_warning);
    tcase_add_loop_test(tests, a_number_that_is_said_to_have_no_effect_has_none, 0, 4);
    tcase_add_loop_test(tests, a_tiny_step_is_put_down_to_its_cause, 0, 7);
    tcase_add_loop_test(tests, theory_is_shown_only_where_it_holds, 0, 7);
    return "warnings";
}
