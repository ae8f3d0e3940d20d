/* Files that users wrote for release 1.0: with a base scene, or with no format at all. */
#include "base/status.h"
#include "support/shell.h"
#include "support/suite.h"

/* Too low for a pull, which needs about 0.29 m. */
#define LOW_SWING                                                                                  \
    "printf '[scene]\\nbase = flip\\nlength = 0.05\\n[water]\\nmodel = ice\\n[throw]\\n"           \
    "mode = swing\\nspin = 16\\nup = 1.6\\nheight = 20 cm\\n' >mine.ini\n"

START_TEST(each_base_scene_gives_the_bytes_of_release_1)
{
    assert_shell(0, "sh \"$ROOT/tests/format1/bases.sh\" bottleflip");
}
END_TEST

START_TEST(a_swing_that_only_the_old_hand_can_make_keeps_that_hand)
{
    assert_says(0, "keeps the old hand",
                LOW_SWING "bottleflip run mine.ini -o a.csv; grep -q '^hand = cubic' a.ini");
    assert_shell(0, "bottleflip run a.ini 2>log | cmp a.csv; test $(grep -c 'old hand' log) = 0");
    assert_says(0, "hand = pull",
                "sed 's/20 cm/60 cm/' mine.ini >b.ini; bottleflip show b.ini | grep ^hand");
}
END_TEST

START_TEST(so_does_a_swing_that_an_action_lowers)
{
    assert_says(0, "keeps the old hand",
                LOW_SWING "sed -i 's/20 cm/60 cm/' mine.ini\n"
                          "printf '[actions]\\nframe 2 = set throw.height = 0.1\\n"
                          "frame 4 = reset\\n' >>mine.ini; bottleflip run mine.ini -o a.csv");
    assert_shell(0, "bottleflip run a.ini | cmp a.csv");
    assert_says(2, "through the table",
                "sed '1i format = 2' mine.ini >b.ini; bottleflip run b.ini -o c.csv");
}
END_TEST

static const char *const ASKS_FOR_A_PULL[] = {
    LOW_SWING "bottleflip run mine.ini --set throw.hand=pull",
    LOW_SWING "echo 'hand = pull' >>mine.ini; bottleflip run mine.ini",
    LOW_SWING "echo 'backswing = 30 deg' >>mine.ini; bottleflip run mine.ini",
    LOW_SWING "echo 'scene.format = 2' >>mine.ini; bottleflip run mine.ini",
    LOW_SWING "sed s/flip/toss/ mine.ini >b.ini; bottleflip run b.ini",
};

START_TEST(what_asks_for_todays_hand_is_still_refused)
{
    assert_says(2, "through the table", ASKS_FOR_A_PULL[_i]);
}
END_TEST

/* Release 1.0 read a file with no format as format 1. */
START_TEST(a_sweep_of_a_file_with_no_format_resumes)
{
    assert_says(0, "1 of 2 cells are done",
                LOW_SWING
                "(echo 'format = 1'; cat mine.ini) >old.ini\n"
                "sed -i '/^up/d' old.ini mine.ini; grid='--vary throw.spin=14:16:2'\n"
                "bottleflip sweep old.ini $grid -o whole.csv 2>log; head -n 2 whole.csv >a.csv\n"
                "bottleflip sweep mine.ini $grid --resume -o a.csv; cmp whole.csv a.csv");
}
END_TEST

/* Both end for want of a terminal, after the scene is chosen. */
START_TEST(with_no_scene_a_throw_that_no_pull_can_make_opens_the_flip)
{
    assert_says(2, "so this is flip", "bottleflip --set water.model=ice --set throw.spin=0");
    assert_shell(1, "bottleflip --set water.model=ice 2>&1 | grep 'so this is'");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, each_base_scene_gives_the_bytes_of_release_1);
    tcase_add_test(tests, a_swing_that_only_the_old_hand_can_make_keeps_that_hand);
    tcase_add_test(tests, so_does_a_swing_that_an_action_lowers);
    tcase_add_loop_test(tests, what_asks_for_todays_hand_is_still_refused, 0,
                        COUNT_OF(ASKS_FOR_A_PULL));
    tcase_add_test(tests, a_sweep_of_a_file_with_no_format_resumes);
    tcase_add_test(tests, with_no_scene_a_throw_that_no_pull_can_make_opens_the_flip);
    return "old files";
}
