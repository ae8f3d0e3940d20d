/* A throw that the hand cannot make. */
#include "support/shell.h"
#include "support/suite.h"

#define TOSS "toss --set water.model=ice "

START_TEST(the_height_in_the_refusal_will_do)
{
    assert_says(2, "needs at least",
                "bottleflip run " TOSS "--set throw.height=0.1 2>log ||\n"
                "  { code=$?; cat log; exit $code; }");
    assert_shell(0, "bottleflip run " TOSS "--time 0 --set throw.height=$(\n"
                    "  sed 's/.*at least \\([0-9.]*\\).*/\\1/' log)");
}
END_TEST

START_TEST(in_a_sweep_or_a_search_it_is_one_miss)
{
    assert_says(0, "cannot make 1 of these",
                "bottleflip sweep " TOSS "--vary throw.height=0.1,0.6 -o map.csv 2>log\n"
                "tail -n 1 log\n"
                "grep '^0.1,1,0,0,0,' map.csv; grep '^0.6,1,' map.csv");
    assert_says(0, "cannot make 1 of these",
                "bottleflip sweep " TOSS "--vary throw.spin=0,15 2>&1 | tail -n 1");
    assert_shell(0, "bottleflip sweep " TOSS "--best throw.height=0.01:0.7 --throws 2 2>log\n"
                    "test $(grep -c 'cannot make' log) = 0");
}
END_TEST

/* The truth lies 1 mm above the lowest swing, so the fit tries some that are too low. */
START_TEST(a_fit_goes_on_past_it)
{
    assert_shell(0,
                 "bottleflip run " TOSS "--set throw.height=0.1 2>log && exit 1\n"
                 "low=$(sed 's/.*at least \\([0-9.]*\\).*/\\1/' log | awk '{ print $1 + 0.001 }')\n"
                 "bottleflip run " TOSS "--set throw.height=$low --time 1 >low.csv\n"
                 "bottleflip fit " TOSS "low.csv --set throw.height=0.6 --free throw.height "
                 "--offset 0 >fit.csv\n"
                 "awk -F, -v low=$low '$1 == \"throw.height\" { near = ($2 - low)^2 < 1e-6 }\n"
                 "  END { exit !near }' fit.csv");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_height_in_the_refusal_will_do);
    tcase_add_test(tests, in_a_sweep_or_a_search_it_is_one_miss);
    tcase_add_test(tests, a_fit_goes_on_past_it);
    return "refused throws";
}
