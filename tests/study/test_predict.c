/* Tracks of simulated throws, whose truth is known, go through the real command. */
#include <stdio.h>
#include <stdlib.h>

#include "scenario/parameters/parameters.h"
#include "support/shell.h"
#include "support/suite.h"
#include "support/tracks.h"

#define BOTTLE "toss --set water.droplets=100 "
#define PREDICT "bottleflip predict " BOTTLE "--throws 2 -j 1 "

static const struct tracking PLAIN_TRACKING = {
    .every = 1, .point_noise = 5e-4, .angle_noise = 4e-3, .length_scale = 1, .time_scale = 1};

static struct error error;

/* `setting` is one KEY=VALUE. */
static struct flight write_track(const char *path, const char *setting, struct tracking tracking)
{
    struct scenario scene;
    struct table track = {0};
    struct flight truth;
    assert_ok(scenario_open(&scene, "toss", &error), error);
    assert_ok(scenario_assign(&scene, "water.droplets=100", &error), error);
    assert_ok(scenario_assign(&scene, setting, &error), error);
    assert_ok(track_simulate(&scene.world, tracking, &track, &truth, &error), error);
    assert_ok(table_save(&track, path, false, &error), error);
    table_free(&track);
    scenario_free(&scene);
    return truth;
}

/* Of the first row of rows.csv, counting from 1. */
static double result(int column)
{
    char command[64];
    snprintf(command, sizeof command, "sed -n 2p rows.csv | cut -d, -f%d", column);
    return strtod(assert_shell(0, command), NULL);
}

START_TEST(it_finds_the_release_and_the_flight_whatever_the_scales_and_direction)
{
    static const struct {
        double length, time;
        const char *note;
    } CASES[] = {{1, 1, "scales of length and time stand"},
                 {0.7, 1, "multiplied them by 1.4"},
                 {100, 1, "its lengths are wrong"},
                 {1, 8, "plays 8 times slower"},
                 {1, 0.5, "times faster"}};
    struct tracking tracking = PLAIN_TRACKING;
    tracking.length_scale = CASES[_i].length;
    tracking.time_scale = CASES[_i].time;
    tracking.mirror = _i % 2;
    struct flight truth = write_track("in.csv", "world.seed=5", tracking);
    assert_says(0, CASES[_i].note, PREDICT "in.csv -o rows.csv");
    assert_near(result(2), truth.release_time + 0.01, 0.015);
    assert_near(result(3), truth.release_spin, 1.5);
    assert_near(result(4), truth.touchdown_angle, 10 * DEGREE);
    assert_near(result(5), truth.touchdown_angle, 1.5 * DEGREE);
    ck_assert_double_lt(result(6), 6 * DEGREE);
}
END_TEST

/* Ice keeps its spin, so the flight is a straight line of angle against time. */
START_TEST(a_rigid_flight_is_predicted_through_a_gap_and_a_slip)
{
    struct flight truth = write_track("in.csv", "water.model=ice", PLAIN_TRACKING);
    assert_shell(
        0, "awk -F, -v OFS=, 'NR == 190 { $3 += 0.08 } NR > 150 && NR < 158 { $2 = \"NaN\" } 1' "
           "in.csv >slip.csv");
    assert_says(0, "left out 1 stray row", PREDICT "--set water.model=ice slip.csv -o rows.csv");
    assert_near(result(3), truth.release_spin, 0.2);
    ck_assert_double_lt(result(6), 3 * DEGREE);
}
END_TEST

/* As from tape that is 5 mm lower than the user says. */
START_TEST(bands_that_contradict_free_fall_are_named_and_put_right)
{
    struct flight truth = write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    assert_shell(0, "awk -F, -v OFS=, 'NR > 1 { $3 += 0.005 * sin($2); $4 -= 0.005 * cos($2) } 1' "
                    "in.csv >off.csv");
    assert_shell(0, PREDICT "off.csv --bands 4.5cm,15.5cm -o rows.csv 2>notes");
    assert_near(result(4), truth.touchdown_angle, 6 * DEGREE);
    char *heights = (char *)assert_shell(
        0, "sed -n 's/.*contradicts --bands.* at \\(.*\\) and\\(.*\\) cm.*/\\1\\2/p' notes");
    assert_near(strtod(heights, &heights), 4, 0.2);
    assert_near(strtod(heights, &heights), 15, 0.2);
    ck_assert_ptr_null(strstr(assert_shell(0, PREDICT "in.csv --bands 4cm,15cm"), "contradicts"));
}
END_TEST

START_TEST(the_chance_holds_the_tolerances_and_names_the_one_that_matters_most)
{
    write_track("in.csv", "water.model=ice", PLAIN_TRACKING);
    assert_says(0, "matters most is bottle.mass",
                "bottleflip predict toss --set water.model=ice in.csv --tolerance bottle.mass=40%");
    assert_says(0, "matters most is bands", "bottleflip predict toss --set water.model=ice in.csv");
    assert_says(2, "--tolerance bands=2: ", PREDICT "in.csv --tolerance bands=2");
    assert_says(2, "KEY=SIGMA", PREDICT "in.csv --tolerance bands");
    assert_says(2, "not measured", PREDICT "in.csv --tolerance throw.spin=1");
    assert_says(2, "no effect", PREDICT "in.csv --tolerance chain.mass=1g");
}
END_TEST

START_TEST(a_track_of_the_wrong_bottle_is_a_poor_match)
{
    write_track("in.csv", "water.fill=0.2", PLAIN_TRACKING);
    const char *said = assert_shell(0, PREDICT "in.csv --release 0.83 --bands 4cm,15cm");
    ck_assert_msg(strstr(said, "poor match") && !strstr(said, "contradicts"), "%s", said);
    assert_shell(0, PREDICT "--set water.fill=0.2 in.csv 2>notes; test $(grep -c poor notes) = 0");
}
END_TEST

START_TEST(a_clockwise_angle_and_a_base_called_x_and_y_read_as_a_plain_track)
{
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    assert_shell(0, PREDICT
                 "in.csv >rows.csv\n"
                 "awk -F, -v OFS=, -v CONVFMT=%.17g 'NR > 1 { $2 = -$2 } 1' in.csv >clockwise.csv\n"
                 "sed 1s/base_//g in.csv >plain.csv");
    assert_says(0, "mirrored x", PREDICT "clockwise.csv | cmp - rows.csv");
    assert_says(0, "as the base does", PREDICT "plain.csv | cmp - rows.csv");
}
END_TEST

/* The base then rises and falls by its turning, more than by the flight. */
START_TEST(the_touchdown_of_a_fast_spinner_is_measured_also_if_the_clip_ends_there)
{
    static const char *const SETTINGS[] = {"water.fill=0.1", "throw.spin=28"};
    struct tracking noisy = PLAIN_TRACKING;
    noisy.point_noise = 1e-3;
    struct flight truth = write_track("in.csv", SETTINGS[_i], noisy);
    char command[256];
    for (int i = 0; i < 2; i++) {
        snprintf(command, sizeof command,
                 "awk -F, 'NR == 1 || $1 < %f' in.csv >cut.csv;" PREDICT
                 "--set %s cut.csv >rows.csv",
                 truth.touchdown_time + (i ? 0.003 : 1), SETTINGS[_i]);
        assert_shell(0, command);
        assert_near(result(5), truth.touchdown_angle, 5 * DEGREE);
    }
}
END_TEST

START_TEST(the_flight_after_the_release_owes_nothing_to_the_track)
{
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    assert_shell(0, PREDICT "in.csv --tolerance bands=0 --release 0.8 -o rows.csv");
    double predicted = result(4), measured = result(5);
    assert_shell(0, "awk -F, -v OFS=, 'NR > 1 && $1 > 1 { $2 += $1 - 1 } 1' in.csv >bent.csv");
    assert_shell(0, PREDICT "bent.csv --tolerance bands=0 --release 0.8 -o rows.csv --force");
    assert_near(result(4), predicted, 2 * DEGREE); /* the table moves a little */
    ck_assert_double_gt(result(5) - measured, 10 * DEGREE);
}
END_TEST

START_TEST(the_saved_scenario_reruns_alone_and_takes_the_throwers_scatter)
{
    write_track("a.csv", "throw.spin=19", PLAIN_TRACKING);
    write_track("b.csv", "throw.spin=21", PLAIN_TRACKING);
    assert_shell(0, PREDICT "a.csv --save a.ini -o rows.csv");
    assert_shell(0, PREDICT "a.csv b.csv 2>notes | grep '^2,'; rm a.csv b.csv");
    char words[64];
    snprintf(words, sizeof words, " and %.1f deg", result(4) / DEGREE);
    assert_says(0, words, "bottleflip run a.ini -o again.csv");
    assert_says(0, "--scatter throw.spin=1.", "grep scatter notes");
    assert_shell(0, "bottleflip sweep a.ini --throws 2 -j 1 $(sed -n 's/.*for sweep://p' notes)");
}
END_TEST

START_TEST(a_track_that_starts_in_the_backswing_gets_a_warning)
{
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    ck_assert_ptr_null(strstr(assert_shell(0, PREDICT "in.csv"), "from upright"));
    assert_says(0, "deg from upright",
                "awk -F, 'NR == 1 || $1 > 0.47' in.csv >late.csv;" PREDICT "late.csv");
}
END_TEST

/* Up to the turn, at 0.5 s, the clip plays k times too fast. No velocity jumps there. */
START_TEST(a_change_of_speed_at_the_turn_of_the_backswing_is_noticed)
{
#define HURRIED(k, file)                                                                           \
    "awk -F, -v OFS=, -v k=" #k " 'NR > 1 && $1 < 0.5 { if ((NR - 2) % k) next; "                  \
    "$1 = 0.5 - (0.5 - $1) / k } 1' " file " >fast.csv;" PREDICT "fast.csv"
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    write_track("small.csv", "throw.backswing=-20deg", PLAIN_TRACKING);
    write_track("wide.csv", "throw.backswing=-60deg", PLAIN_TRACKING);
    assert_says(0, "plays too fast there", HURRIED(2, "in.csv"));
    assert_says(2, "keeps one speed", HURRIED(4, "small.csv"));
    ck_assert_ptr_null(strstr(assert_shell(0, PREDICT "in.csv small.csv wide.csv"), "too fast"));
}
END_TEST

START_TEST(a_second_throw_and_a_setting_of_the_throw_are_said_to_be_unused)
{
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    assert_shell(0, "awk -F, -v OFS=, 'NR > 1 { $1 += 3; $2 += 6.2832; print }' in.csv |"
                    "cat in.csv - >two.csv");
    assert_says(0, "only the first throw is used", PREDICT "two.csv");
    const char *said = assert_shell(0, PREDICT "in.csv --set throw.spin=9");
    ck_assert_ptr_nonnull(strstr(said, "throw.spin has no effect"));
    ck_assert_ptr_null(strstr(said, "only the first"));
}
END_TEST

/* As from a player that was paused there. The still rows are no swing. */
START_TEST(a_track_that_starts_frozen_in_flight_is_refused)
{
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    assert_says(2, "only in mid-flight",
                "awk -F, -v OFS=, 'NR == 1; NR > 1 && $1 > 0.82 { while (n < 24) "
                "print $1 - (24 - n++) / 240, $2, $3, $4; print }' in.csv >frozen.csv;" PREDICT
                "frozen.csv");
}
END_TEST

START_TEST(the_release_of_a_slowed_track_can_be_given_back)
{
    struct tracking tracking = PLAIN_TRACKING;
    tracking.time_scale = 8;
    write_track("in.csv", "world.seed=5", tracking);
    assert_shell(0, PREDICT "in.csv -o rows.csv 2>notes");
    double found = result(2);
    assert_shell(0, PREDICT "in.csv -o rows.csv --force "
                            "--release $(sed -n 's/.*takes, that is \\(.*\\) s/\\1/p' notes)");
    assert_near(result(2), found, 1e-3);
}
END_TEST

START_TEST(a_track_that_will_not_do_is_told_why)
{
    static const char *const CASES[][2] = {
        {"NR == 1 || $1 > 0.8", "it has no swing"},
        {"NR == 1 || $1 < 0.7", "it shows no flip"},
        {"NR > 1 { $4 = -$4 } 1", "y must point up"},
        {"NR > 1 && $1 > 1 { $1 = 1 + 8 * ($1 - 1) } 1", "changes in mid-throw"},
        {"NR > 1 && $1 > 1 { $1 = 1 + ($1 - 1) / 2 } 1", "speed"},
        {"NR > 1 && $1 > 0.7 { $1 = 0.7 + 4 * ($1 - 0.7) } 1", "changes in mid-throw"},
        {"NR > 1 && $1 > 0.4 { $1 = 0.4 + 4 * ($1 - 0.4) } 1", "at 0.4 s, all motion"},
        {"NR > 1 && $1 > 0.4 { $1 = 0.4 + ($1 - 0.4) / 4 } 1", "times faster. A shared"},
        {"NR > 1 { x = $3; $2 -= 1.5708; $3 = $4; $4 = -x } 1", "check the picture's rotation"},
        {"{ print $1, $2 }", "it has no x and y"},
    };
    char command[200];
    write_track("in.csv", "world.seed=5", PLAIN_TRACKING);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        snprintf(command, sizeof command, "awk -F, -v OFS=, '%s' in.csv >bad.csv; %s", CASES[i][0],
                 PREDICT "bad.csv");
        assert_says(2, CASES[i][1], command);
    }
    assert_says(
        2, "--swap", /* the cap is taken for the base */
        "awk -F, -v OFS=, 'NR > 1 { $3 -= 0.2 * sin($2); $4 += 0.2 * cos($2); $2 += 3.1416 } 1' "
        "in.csv >bad.csv;" PREDICT "bad.csv");
    assert_says(2, "a video, not a scene", "bottleflip predict a.MOV b.MOV --bands 4cm,15cm");
    assert_says(2, "one free bottle", "bottleflip predict pendulum in.csv");
}
END_TEST

START_TEST(a_path_that_will_not_do_is_told_why)
{
    assert_says(2, "needs a throw.path", "bottleflip run flip --set throw.mode=path");
    assert_says(2, "waypoint 2: '0.1 0 0.3;",
                "bottleflip run flip --set 'throw.path=0 0 0.3 0; 0.1 0 0.3; 0.2 0 0.3 1'");
    assert_says(2, "waypoint 3 must come",
                "bottleflip run flip --set 'throw.path=0 0 0.3 0; 0.1 0 0.3 0; 0.1 0 0.3 1'");
    assert_says(2, "metres and radians",
                "bottleflip run flip --set 'throw.path=0 0 0.3 0; 0.1 0 0.3 20; 0.2 0 0.3 90'");
}
END_TEST

START_TEST(a_swing_through_the_table_is_refused)
{
    assert_says(2, "needs at least", "bottleflip run " BOTTLE "--set throw.height=0.2");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(
        tests, it_finds_the_release_and_the_flight_whatever_the_scales_and_direction, 0, 5);
    tcase_add_test(tests, a_rigid_flight_is_predicted_through_a_gap_and_a_slip);
    tcase_add_test(tests, bands_that_contradict_free_fall_are_named_and_put_right);
    tcase_add_test(tests, the_chance_holds_the_tolerances_and_names_the_one_that_matters_most);
    tcase_add_test(tests, a_track_of_the_wrong_bottle_is_a_poor_match);
    tcase_add_test(tests, a_clockwise_angle_and_a_base_called_x_and_y_read_as_a_plain_track);
    tcase_add_loop_test(
        tests, the_touchdown_of_a_fast_spinner_is_measured_also_if_the_clip_ends_there, 0, 2);
    tcase_add_test(tests, the_flight_after_the_release_owes_nothing_to_the_track);
    tcase_add_test(tests, the_saved_scenario_reruns_alone_and_takes_the_throwers_scatter);
    tcase_add_test(tests, a_track_that_starts_in_the_backswing_gets_a_warning);
    tcase_add_test(tests, a_change_of_speed_at_the_turn_of_the_backswing_is_noticed);
    tcase_add_test(tests, a_second_throw_and_a_setting_of_the_throw_are_said_to_be_unused);
    tcase_add_test(tests, a_track_that_starts_frozen_in_flight_is_refused);
    tcase_add_test(tests, the_release_of_a_slowed_track_can_be_given_back);
    tcase_add_test(tests, a_track_that_will_not_do_is_told_why);
    tcase_add_test(tests, a_path_that_will_not_do_is_told_why);
    tcase_add_test(tests, a_swing_through_the_table_is_refused);
    return "predict";
}
