/* A preset never replaces what the user gave, and a bare number is never taken for an absurd one.
 */
#include <stdio.h>
#include <stdlib.h>

#include "scenario/parameters/parameters.h"
#include "support/seat.h"
#include "support/shell.h"

static struct error error;

static double number_of(const struct scenario *scenario, const char *name)
{
    struct parameter parameter;
    assert_ok(parameter_find(scenario, name, &parameter, &error), error);
    return parameter_number(scenario, parameter);
}

static void save_and_read(struct scenario *scenario, enum scenario_style style)
{
    struct buffer text = {0};
    scenario_write(scenario, style, &text);
    scenario_free(scenario);
    assert_ok(scenario_parse(scenario, buffer_text(&text), "saved", &error), error);
    buffer_free(&text);
}

/* Some give the very value that the scene had, which must stay all the same. */
static const struct {
    const char *scene, *preset, *own, *kept, *set;
    double kept_value, set_value;
} CASES[] = {
    {"flip", "bottle.preset=330ml", "bottle.mass=10g", "bottle.mass", "bottle.height", 0.01, 0.15},
    {"flip", "bottle.preset=1.5l", "bottle.mass=20g", "bottle.mass", "bottle.radius", 0.02, 0.045},
    {"flip", "bottle.preset=330ml", "bottle.profile=0 3cm; 228mm 1cm", "bottle.height",
     "bottle.mass", 0.228, 0.015},
    {"flip", "table.surface=mat", "table.friction=0.5", "table.friction", "table.stiffness", 0.5,
     30000},
    {"bounce", "table.surface=towel", "table.friction=0", "table.friction", "table.restitution", 0,
     0.1},
    {"slosh", "bottle.preset=550ml", "bottle.mass=1g", "bottle.mass", "bottle.height", 0.001, 0.22},
};

START_TEST(a_given_value_stays_in_any_order_and_through_a_recording)
{
    for (int way = 0; way < 4; way++) {
        struct scenario scenario;
        const char *settings[] = {CASES[_i].own, CASES[_i].preset};
        assert_ok(scenario_open(&scenario, CASES[_i].scene, &error), error);
        assert_ok(scenario_assign(&scenario, settings[way % 2], &error), error);
        if (way >= 2) {
            save_and_read(&scenario, SCENARIO_COMPLETE);
        }
        assert_ok(scenario_assign(&scenario, settings[1 - way % 2], &error), error);
        save_and_read(&scenario, SCENARIO_COMMENTED);
        assert_near(number_of(&scenario, CASES[_i].kept), CASES[_i].kept_value, 0);
        assert_near(number_of(&scenario, CASES[_i].set), CASES[_i].set_value, 0);
        scenario_free(&scenario);
    }
}
END_TEST

START_TEST(a_file_gives_values_and_a_saved_one_only_what_it_was_given)
{
    assert_shell(0, "printf '[bottle]\\nmass = 9 g\\npreset = 1.5l\\n' >a.ini\n"
                    "bottleflip show a.ini -o b.ini; grep '^preset = 1.5l' b.ini\n"
                    "bottleflip show b.ini --set bottle.preset=330ml >c.ini\n"
                    "grep '^mass = 0.009 ' c.ini; grep '^# height = 0.15 ' c.ini\n"
                    "bottleflip show \"$ROOT\"/tests/format2/recordings/toss.ini "
                    "--set bottle.preset=330ml | grep '^# mass = 0.015 '");
    assert_says(0, "bottle.preset has no effect",
                "bottleflip show flip --set 'bottle.profile=0 3cm; 20cm 3cm' "
                "--set bottle.mass=9g --set bottle.preset=330ml >d.ini");
}
END_TEST

START_TEST(a_session_spares_them_and_so_does_its_rerun)
{
    struct scenario scenario;
    struct session *session;
    assert_ok(scenario_parse(&scenario, "base = slosh\nwater.model = ice", "", &error), error);
    for (int rerun = 0; rerun < 2; rerun++) {
        assert_ok(session_create(&scenario, (struct session_options){0}, &session, &error), error);
        scenario_free(&scenario);
        const char *const settings[][2] = {
            {"bottle.mass", "18kg"}, {"bottle.preset", "1.5l"}, {"bottle.preset", "330ml"}};
        for (int i = 0; !rerun && i < COUNT_OF(settings); i++) {
            assert_ok(session_set(session, settings[i][0], settings[i][1], &error), error);
        }
        const struct bottle_spec *bottle = session_world(session)->spec.bottles;
        ck_assert(bottle->mass == 18 && bottle->vessel.height == 0.15);
        ck_assert_double_eq(number_of(session_settings(session), "bottle.preset"), 0);
        assert_ok(scenario_copy(&scenario, session_scenario(session), &error), error);
        save_and_read(&scenario, SCENARIO_COMPLETE);
        session_destroy(session);
    }
    scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *key, *bare, *likely, *si;
} ABSURD[] = {
    {"bottle.mass", "18", "g", "kg"},         {"throw.angle", "90", "deg", "rad"},
    {"throw.angle", "7", "deg", "rad"},       {"world.tilt", "-3", "deg", "rad"},
    {"throw.height", "25", "cm", "m"},        {"bottle.radius", "3.2", "cm", "m"},
    {"water.volume", "150", "ml", "m^3"},     {"bottle.inertia", "900", "g cm^2", "kg m^2"},
    {"bottle.foot_radius", "2.5", "cm", "m"}, {"throw.spin", "180", "deg/s", "rad/s"},
    {"throw.angle", "5", "deg", "rad"},       {"throw.angle", "-4.5", "deg", "rad"},
};

START_TEST(an_absurd_bare_number_is_refused_and_either_unit_is_taken)
{
    struct scenario scenario;
    char likely[32], si[32], file[80];
    snprintf(likely, sizeof likely, "%s%s", ABSURD[_i].bare, ABSURD[_i].likely);
    snprintf(si, sizeof si, "%s%s", ABSURD[_i].bare, ABSURD[_i].si);
    snprintf(file, sizeof file, "format = 2\n%s = %s", ABSURD[_i].key, ABSURD[_i].bare);
    ck_assert_int_eq(scenario_parse(&scenario, strchr(file, '\n'), "a", &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, likely) && strstr(error.message, si), "%s", error.message);

    assert_ok(scenario_parse(&scenario, file, "old", &error), error);
    double value = strtod(ABSURD[_i].bare, NULL);
    assert_near(number_of(&scenario, ABSURD[_i].key), value, 0);
    assert_ok(scenario_set(&scenario, ABSURD[_i].key, likely, &error), error);
    assert_ok(scenario_set(&scenario, ABSURD[_i].key, si, &error), error);
    assert_ok(scenario_set_number(&scenario, ABSURD[_i].key, value, &error), error);
    save_and_read(&scenario, SCENARIO_COMPLETE);
    save_and_read(&scenario, SCENARIO_COMMENTED);
    assert_near(number_of(&scenario, ABSURD[_i].key), value, 0);
    scenario_free(&scenario);
}
END_TEST

START_TEST(an_action_needs_its_unit_too_unless_it_was_stored)
{
    assert_says(
        2, "a.ini:2: world.tilt: 5 needs a unit",
        "printf '[actions]\\nframe 1 = set world.tilt = 5\\n' >a.ini; bottleflip show a.ini");
    assert_says(0, "world.tilt = 5 rad",
                "(echo format = 2; cat a.ini) >b.ini; bottleflip show b.ini | tail -n 1");
}
END_TEST

START_TEST(in_a_recording_the_preset_and_its_values_can_be_edited)
{
    struct scenario scenario;
    assert_shell(0, "bottleflip run flip --set water.model=ice --time 0 -o a.csv\n"
                    "sed -i 's/= 500ml/= 330ml/; s/^mass = 0.02 /mass = 0.022 /' a.ini");
    assert_ok(scenario_open(&scenario, "a.ini", &error), error);
    assert_near(number_of(&scenario, "bottle.height"), 0.15, 0);
    assert_ok(scenario_assign(&scenario, "bottle.preset=1.5l", &error), error);
    assert_near(number_of(&scenario, "bottle.height"), 0.315, 0);
    assert_near(number_of(&scenario, "bottle.mass"), 0.022, 0);
    scenario_free(&scenario);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, a_given_value_stays_in_any_order_and_through_a_recording, 0,
                        COUNT_OF(CASES));
    tcase_add_test(tests, a_file_gives_values_and_a_saved_one_only_what_it_was_given);
    tcase_add_test(tests, a_session_spares_them_and_so_does_its_rerun);
    tcase_add_loop_test(tests, an_absurd_bare_number_is_refused_and_either_unit_is_taken, 0,
                        COUNT_OF(ABSURD));
    tcase_add_test(tests, an_action_needs_its_unit_too_unless_it_was_stored);
    tcase_add_test(tests, in_a_recording_the_preset_and_its_values_can_be_edited);
    return "presets and units";
}
