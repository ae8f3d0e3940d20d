/* What every scene must have, the scenes with water, and the manual's word on the format. The
 * water's accuracy at full resolution is for `make validate`. */
#include <stdio.h>
#include <string.h>

#include "scenario/expression/expression.h"
#include "scenario/scenario.h"
#include "support/scenes.h"
#include "support/shell.h"
#include "support/suite.h"
#include "text/file.h"
#include "text/words.h"

static struct session *start(const char *text, const char *origin)
{
    struct scenario scenario;
    struct session *session = NULL;
    struct error error;
    assert_ok(scenario_parse(&scenario, text, origin, &error), error);
    for (int i = 0; i < scenario.world.bottle_count; i++) {
        scenario.world.bottles[i].water.droplets = 60;
    }
    assert_ok(session_create(&scenario, (struct session_options){0}, &session, &error), error);
    scenario_free(&scenario);
    return session;
}

START_TEST(every_scene_says_what_to_watch_and_runs_alike_under_any_name)
{
    const char *name = builtin_name(_i);
    struct session *session = start(builtin_text(name), name);
    struct session *renamed = start(builtin_text(name), "renamed");
    const struct scene_spec *scene = &session_settings(session)->scene;
    ck_assert(scene->title[0] && scene->watch[0]);
    ck_assert_uint_le(strlen(scene->watch), 78); /* it fits a row of 80 columns */
    ck_assert(comparisons_count(session_comparisons(session)) > 0 ||
              session_awaits_verdict(session));

    char plots[SENTENCE_SIZE];
    memcpy(plots, scene->plots, sizeof plots);
    for (int frame = 0; frame < 10; frame++) {
        play_frame(session);
        play_frame(renamed);
    }
    ck_assert_double_eq(column_now(session, "energy_j"), column_now(renamed, "energy_j"));
    for (char *column = strtok(plots, ", "); column; column = strtok(NULL, ", ")) {
        ck_assert_double_eq(column_now(session, column), column_now(renamed, column));
    }
    session_destroy(session);
    session_destroy(renamed);
}
END_TEST

/* The core is never told a scene's name. Nor may it guess one from a part's. */
START_TEST(the_core_compares_no_name_with_a_fixed_word)
{
    shell_enter();
    assert_shell(
        1, "grep -rE '(str[a-z]*cmp|strstr|memcmp|find_body) *\\([^;]*\"' \"$ROOT/src/physics\"");
    assert_shell(1, "grep -r '#include \"scenario/' \"$ROOT/src/physics\"");
    shell_leave();
}
END_TEST

START_TEST(water_takes_the_spin_of_a_flip_and_ice_does_not)
{
    struct session *session = play_scene("flip", _i ? "water.model=ice air.density=0" : " ");
    play_to_end(session);
    const struct flight *flight = &session_world(session)->bottles[0].flight;
    ck_assert(flight->touched);
    if (_i) {
        assert_near(flight->touchdown_spin / flight->release_spin, 1, 1e-12);
    } else {
        ck_assert_double_lt(flight->touchdown_spin / flight->release_spin, 0.5);
        ck_assert_int_eq(flight->phase, PHASE_UPRIGHT);
    }
    session_destroy(session);
}
END_TEST

START_TEST(the_swing_on_the_physics_page_lands)
{
    shell_enter();
    assert_says(0, "toss: upright", "grep '^bottleflip run' \"$ROOT/docs/physics.md\" | sh");
    shell_leave();
}
END_TEST

START_TEST(water_sloshes_at_its_first_frequency)
{
    struct session *session = play_scene("slosh", "water.droplets=1000");
    assert_near(column_now(session, "x_m"), 0, 1e-3);
    play_until(session, 1);
    double omega = sqrt(1.841 * 9.81 / 0.04 * tanh(1.841 * 0.045 / 0.04));
    assert_comparison(session, "frequency", omega, omega * 0.03);
    session_destroy(session);
}
END_TEST

/* Martin and Moyce's points, once our lead of 0.2 in T is taken off. */
START_TEST(a_dam_breaks_as_measured)
{
    const double width = 0.05715, times[] = {1.219, 1.997, 2.547, 3.345, 4.034};
    const double fronts[] = {1.474, 2.292, 2.995, 4.134, 4.944};
    struct session *session = play_scene("dam", "%s", "");
    assert_near(column_now(session, "x_m"), 3.2 * width, 1e-12);
    assert_near(column_now(session, "water_front_m") / width, 1, 0.1);
    assert_near(column_now(session, "water_top_m") / width, 2, 0.15);
    for (int i = 0; i < COUNT_OF(times); i++) {
        play_until(session, (times[i] - 0.2) / sqrt(2 * 9.81 / width));
        assert_near(column_now(session, "water_front_m") / width, fronts[i], 0.1 * fronts[i]);
    }
    session_destroy(session);
}
END_TEST

START_TEST(two_bottles_keep_their_totals_through_the_hit)
{
    const char *const models[] = {"fluid", "ice", "chain", "balls"};
    struct session *session = play_scene(
        "pair", "water.left.model=%s water.right.model=%s left.droplets=100 right.droplets=100",
        models[_i], models[_i]);
    struct totals before = world_totals(session_world(session));
    double right_before = column_now(session, "right_momentum_x_kg_m_s");
    play_until(session, 0.6);
    struct totals after = world_totals(session_world(session));
    ck_assert_double_gt(column_now(session, "right_momentum_x_kg_m_s") - right_before, 0.02);
    assert_near(vec2_length(vec2_sub(after.momentum, before.momentum)), 0, 1e-6);
    /* The water's drift is corrected in flight, but not during the hit. */
    assert_near(after.angular_momentum / before.angular_momentum, 1, _i == 0 ? 1e-3 : 1e-4);
    session_destroy(session);
}
END_TEST

START_TEST(a_part_filled_bottle_floats_by_archimedes)
{
    struct session *session = play_scene("float", "water.droplets=60 scene.length=3");
    play_to_end(session);
    assert_comparison(session, "bottle", 0.4 * 0.18 + 0.1 / (1000 * PI * square(0.0325)), 1e-3);
    assert_near(column_now(session, "theta_rad"), 0, 0.1);
    session_destroy(session);
}
END_TEST

/* With plain minus signs. */
static struct buffer read_manual(void)
{
    struct buffer source = {0}, manual = {0};
    struct error error;
    assert_ok(file_read("man/bottleflip.5", MEBIBYTE, "a manual", &source, &error), error);
    for (const char *c = source.bytes; *c; c++) {
        if (c[0] != '\\' || c[1] != '-') {
            buffer_add_char(&manual, *c);
        }
    }
    buffer_free(&source);
    ck_assert_ptr_nonnull(manual.bytes);
    return manual;
}

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strstr(at + 1, word));) {
        if (at[-1] == ' ' && strchr(" \n", at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

START_TEST(the_manual_lists_every_function)
{
    struct buffer manual = read_manual();
    const char *expressions = strstr(manual.bytes, "\n.SH EXPRESSIONS");
    ck_assert_ptr_nonnull(expressions);
    for (const struct function *function = FUNCTIONS; function->name; function++) {
        ck_assert_msg(!is_letter(function->name[0]) || has_word(expressions, function->name),
                      "man/bottleflip.5 lacks the function %s", function->name);
    }
    buffer_free(&manual);
}
END_TEST

/* Swings of 0.1 rad are slower than small ones by under 0.1 %. */
START_TEST(the_example_in_the_manual_runs)
{
    shell_enter();
    assert_shell(0, "sed -n '/^[.]EX/,/^[.]EE/p' \"$ROOT/man/bottleflip.5\" |"
                    "sed -e '/^[.]E/d' -e 's/\\\\-/-/g' -e 's/\\\\e$/\\\\/' > coupled.ini");
    assert_says(0, "opposed: theory", "bottleflip run coupled.ini --compare -o swing.csv");
    struct session *session = play_scene("coupled.ini", " ");
    play_to_end(session);
    assert_comparison(session, "together", 2 * PI * sqrt(1.0032 / 9.81), 1.5e-3);
    assert_comparison(session, "opposed", 2 * PI * sqrt(1.0032 / 12.81), 1.5e-3);
    session_destroy(session);
    shell_leave();
}
END_TEST

START_TEST(the_exercise_on_integrators_is_set_solved_and_marked)
{
    shell_enter();
    assert_shell(0, "block() { sed -n '/^## Recipe: set/,$p' \"$ROOT/docs/scenes.md\" |"
                    "    sed -n '/^```'$1'$/,/^```$/p' | grep -v '^```'; }\n"
                    "block ini > oscillator.ini; block sh > recipe.sh; sh -e recipe.sh > marks");
    assert_shell(1, "grep edited marks");
    assert_says(0, "rk4-10ms.csv was edited",
                "echo 0 >> rk4-10ms.csv; sed -n '/^for table/,$p' recipe.sh | sh 2> errors");
    shell_leave();
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_scene_says_what_to_watch_and_runs_alike_under_any_name, 0,
                        builtin_count());
    tcase_add_test(tests, the_core_compares_no_name_with_a_fixed_word);
    tcase_add_loop_test(tests, water_takes_the_spin_of_a_flip_and_ice_does_not, 0, 2);
    tcase_add_test(tests, the_swing_on_the_physics_page_lands);
    tcase_add_test(tests, water_sloshes_at_its_first_frequency);
    tcase_add_test(tests, a_dam_breaks_as_measured);
    tcase_add_loop_test(tests, two_bottles_keep_their_totals_through_the_hit, 0, 4);
    tcase_add_test(tests, a_part_filled_bottle_floats_by_archimedes);
    tcase_add_test(tests, the_manual_lists_every_function);
    tcase_add_test(tests, the_example_in_the_manual_runs);
    tcase_add_test(tests, the_exercise_on_integrators_is_set_solved_and_marked);
    return "built-in scenes and the manual";
}
