/* Commands and library calls that ran in release 1.0, where today's defaults would refuse them. */
#include <stdio.h>
#include <stdlib.h>

#include "base/status.h"
#include "bottleflip.h"
#include "support/shell.h"
#include "support/suite.h"

#define ICE "--set water.model=ice --set scene.length=0.05 "
#define SWING ICE "--set throw.mode=swing "
#define LOW SWING "--set throw.height=0.2 "
#define SWEEP "bottleflip sweep flip -j 1 "

static const char *const KEEPS_THE_OLD_HAND[][2] = {
    {"clear the table", "bottleflip run flip " LOW},
    {"clear the table", "bottleflip run flip " LOW "--set water.solver=sph"},
    {"that angle and spin", "bottleflip run flip " SWING "--set throw.spin=-15"},
    {"throw.swing_time", "bottleflip run flip " SWING "--set throw.swing_time=0.4"},
    {"clear the table", "bottleflip show flip -o in.ini; bottleflip run in.ini " LOW},
    {"clear the table", "bottleflip run flip " ICE "-o in.csv; bottleflip run in.ini " LOW},
    {"clear the table", "echo 'throw.mode = swing' >in.ini; bottleflip run in.ini " LOW},
};

START_TEST(a_swing_with_no_named_hand_keeps_the_old_one_where_it_must)
{
    char command[400];
    snprintf(command, sizeof command, "%s -o a.csv 2>&1 | grep 'keeps the old hand'",
             KEEPS_THE_OLD_HAND[_i][1]);
    assert_says(0, KEEPS_THE_OLD_HAND[_i][0], command);
    assert_shell(0, "grep -q '^hand = cubic' a.ini; bottleflip run a.ini | cmp a.csv");
}
END_TEST

START_TEST(the_choice_follows_the_last_setting)
{
    assert_says(0, "hand = pull",
                "printf '[throw]\\nmode = swing\\nheight = 0.2\\n' >low.ini\n"
                "bottleflip show low.ini --set throw.height=0.6 | grep ^hand");
}
END_TEST

static const char *const NAMES_THE_PULL[] = {
    "bottleflip run toss " LOW,
    "bottleflip run flip " LOW "--set throw.hand=pull",
    "bottleflip run flip " LOW "--set throw.backswing=-0.5",
    "bottleflip show flip " SWING "-o in.ini; bottleflip run in.ini " LOW,
    "bottleflip sweep toss " ICE "--vary throw.height=0.2:0.6:2",
    SWEEP LOW "--vary throw.hand=pull,cubic",
};

START_TEST(a_named_pull_never_passes_through_the_table)
{
    assert_says(2, "through the table", NAMES_THE_PULL[_i]);
}
END_TEST

/* Between these heights the real water and the trial's ice could disagree. */
START_TEST(no_height_near_the_least_is_refused)
{
    assert_shell(0, "swing='--set throw.mode=swing --set water.droplets=40 --set water.solver=sph "
                    "--set water.fill=0.9 --time 0'\n"
                    "least=$(bottleflip run flip $swing --set throw.hand=pull "
                    "--set throw.height=0.1 2>&1 | sed 's/.*at least \\([0-9.]*\\).*/\\1/')\n"
                    "for mm in -3 -2 -1 1 3; do\n"
                    "  height=$(awk \"BEGIN { print $least + $mm / 1000 }\")\n"
                    "  bottleflip run flip $swing --set throw.height=$height >log\n"
                    "done");
}
END_TEST

/* In each, the scenario's own throw is one that the pull can make. */
static const char *const LEAVES_THE_PULLS_RANGE[] = {
    SWING "--vary throw.height=0.6:0.2:3",
    SWING "--vary throw.spin=20:4:3",
    SWING "--scatter throw.height=0.08 --throws 12",
    SWING "--scatter throw.swing_time=5% --throws 2",
    ICE "--set throw.height=0.2 --vary throw.mode=release:swing:2",
};

START_TEST(one_hand_makes_a_whole_sweep)
{
    char command[600];
    snprintf(command, sizeof command,
             "grid='%s'\n" SWEEP "$grid -o a.csv 2>log; grep 'old hand' log\n" SWEEP
             "$grid --set throw.hand=cubic 2>log | cmp a.csv\n" SWEEP
             "$grid --shard 1/2 -o 1.csv 2>log\n" SWEEP "$grid --shard 2/2 -o 2.csv 2>log\n"
             "bottleflip merge 1.csv 2.csv 2>log | cmp a.csv",
             LEAVES_THE_PULLS_RANGE[_i]);
    assert_says(0, "for the whole sweep: flip keeps the old hand", command);
}
END_TEST

START_TEST(a_sweep_that_the_pull_can_make_gets_it)
{
    assert_shell(0, SWEEP SWING "--vary throw.height=0.5:0.6:2 -o a.csv 2>log\n" SWEEP SWING
                                "--vary throw.height=0.5:0.6:2 --set throw.hand=pull | cmp a.csv");
}
END_TEST

START_TEST(the_swing_time_can_be_fitted)
{
    const char *said = assert_shell(
        0, "swing='--set water.model=ice --set throw.mode=swing'\n"
           "bottleflip run flip $swing --set throw.swing_time=0.3 --time 0.6 >a.csv 2>log\n"
           "bottleflip fit flip a.csv $swing --free throw.swing_time --offset 0 2>log | tail -n 1 "
           "| cut -d, -f2");
    assert_near(strtod(said, NULL), 0.3, 0.01);
}
END_TEST

START_TEST(the_library_keeps_the_old_hand_too)
{
    struct bf_world *world;
    struct bf_error error;
    const char *settings[] = {"water.model=ice", "throw.mode=swing", "throw.height=0.2", NULL};
    ck_assert_int_eq(bf_world_open("flip", settings, &world, &error), BF_OK);
    ck_assert_double_eq(bf_world_read(world, "throw.hand", NULL), 1);
    bf_world_close(world);
    ck_assert_int_eq(bf_world_open("toss", settings, &world, &error), BF_BAD_INPUT);

    settings[2] = NULL;
    ck_assert_int_eq(bf_world_open("flip", settings, &world, &error), BF_OK);
    ck_assert_double_eq(bf_world_read(world, "throw.hand", NULL), 0);
    ck_assert(!_i || bf_world_advance(world, &error) == BF_OK);
    ck_assert_int_eq(bf_world_set(world, "throw.height", "0.2", &error), BF_OK);
    ck_assert_int_eq(bf_world_reset(world, &error), BF_OK);
    ck_assert_double_eq(bf_world_read(world, "throw.hand", NULL), 1);
    ck_assert_double_eq(bf_world_read(world, "throw.height", NULL), 0.2);
    bf_world_close(world);
}
END_TEST

/* A body at rest with no gravity, so its kinetic energy is 0 and the shell's is not. */
#define BESIDE(body)                                                                               \
    "printf 'base = flip\\nworld.gravity = 0\\n[body." body "]\\nx = 1\\ny = 1\\n' >" body ".ini;" \
    "bottleflip run " body ".ini " ICE "--columns all -o " body "-run.csv 2>log\n"
#define NO_REPEATS(body) "test -z \"$(head -n 1 " body "-run.csv | tr , '\\n' | sort | uniq -d)\"\n"

START_TEST(a_body_keeps_its_columns_whatever_its_name)
{
    assert_shell(0, BESIDE("ball") BESIDE("shell") BESIDE("bottle_shell") NO_REPEATS("shell")
                        NO_REPEATS("bottle_shell"));
    assert_shell(0, "sed 1d ball-run.csv >rows; sed 1d shell-run.csv | cmp rows\n"
                    "head -n 1 shell-run.csv | grep ',shell_kinetic_j,.*,bottle_shell_kinetic_j,'");
    assert_shell(0, "for run in ball-run.csv shell-run.csv shell-run.ini bottle_shell-run.csv "
                    "bottle_shell-run.ini; do\n"
                    "  bottleflip plot --energy $run -o a.gp --force; grep '^[0-9]' a.gp | cksum\n"
                    "done >sums; test $(sort -u sums | wc -l) = 1");
    assert_shell(0, "printf '[body.shell]\\nx = 2\\ny = 1\\n' >>bottle_shell.ini\n"
                    "bottleflip run bottle_shell.ini " ICE
                    "--columns all -o both-run.csv\n" NO_REPEATS("both"));
}
END_TEST

#define OLD_SWEEP                                                                                  \
    "printf 'format = 1\\nbase = flip\\n' >old.ini; grid='" ICE "--vary throw.spin=8:12:3'\n"

START_TEST(merge_says_how_to_make_a_shard_that_release_1_never_began)
{
    assert_says(2, "a copy of the first line of 1.csv, and use --resume",
                OLD_SWEEP "bottleflip sweep old.ini $grid --shard 1/2 -o 1.csv\n" SWEEP
                          "$grid --shard 2/2 -o 2.csv; bottleflip merge 1.csv 2.csv");
    assert_shell(0,
                 OLD_SWEEP "head -n 1 1.csv >2.csv\n" SWEEP "$grid --shard 2/2 --resume -o 2.csv\n"
                           "bottleflip sweep old.ini $grid -o whole.csv\n"
                           "bottleflip merge 1.csv 2.csv | cmp whole.csv");
}
END_TEST

START_TEST(an_old_sweep_goes_on_with_no_warning_about_todays_scene)
{
    assert_shell(0, OLD_SWEEP
                 "grid=\"$grid --set water.model=fluid --set water.droplets=40 "
                 "--set water.sound=8 "
                 "--set throw.mode=swing --set throw.height=0.2\"\n"
                 "bottleflip sweep old.ini $grid -o whole.csv; head -n 2 whole.csv >a.csv\n" SWEEP
                 "$grid --resume -o a.csv 2>log; cmp a.csv whole.csv\n"
                 "test -z \"$(grep -e 'no effect' -e 'old hand' log)\"");
}
END_TEST

START_TEST(the_phase_diagram_says_how_to_renew_a_list_in_format_1)
{
    assert_says(2, "run its sweep again into new files",
                OLD_SWEEP "bottleflip sweep old.ini $grid --each each.csv >log 2>&1\n"
                          "bottleflip plot --phase each.csv");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, a_swing_with_no_named_hand_keeps_the_old_one_where_it_must, 0,
                        COUNT_OF(KEEPS_THE_OLD_HAND));
    tcase_add_test(tests, the_choice_follows_the_last_setting);
    tcase_add_loop_test(tests, a_named_pull_never_passes_through_the_table, 0,
                        COUNT_OF(NAMES_THE_PULL));
    tcase_add_test(tests, no_height_near_the_least_is_refused);
    tcase_add_loop_test(tests, one_hand_makes_a_whole_sweep, 0, COUNT_OF(LEAVES_THE_PULLS_RANGE));
    tcase_add_test(tests, a_sweep_that_the_pull_can_make_gets_it);
    tcase_add_test(tests, the_swing_time_can_be_fitted);
    tcase_add_loop_test(tests, the_library_keeps_the_old_hand_too, 0, 2);
    tcase_add_test(tests, a_body_keeps_its_columns_whatever_its_name);
    tcase_add_test(tests, merge_says_how_to_make_a_shard_that_release_1_never_began);
    tcase_add_test(tests, an_old_sweep_goes_on_with_no_warning_about_todays_scene);
    tcase_add_test(tests, the_phase_diagram_says_how_to_renew_a_list_in_format_1);
    return "scripts of release 1.0";
}
