/* `bottleflip study`, by way of the tournament guide. Even a quick study takes seconds, so one
 * serves for every check that needs one. make check-study holds its numbers to their claims. */
#include <stdio.h>

#include "base/status.h"
#include "support/shell.h"
#include "support/suite.h"

#define STUDY "bottleflip study mine.ini --quick -o report "

/* The guide as printed, but quick and coarse. */
static void follow_the_guide(void)
{
    assert_shell(
        0, "blocks() { sed -n '/^```'$1'$/,/^```$/{/^```/!p;}' \"$ROOT/docs/tournament.md\"; }\n"
           "{ blocks ini; printf '[water]\\ndroplets = 80\\n[scene]\\n'\n"
           "  echo 'title = <script>alert(1)</script> & co'; } >mine.ini\n"
           "blocks sh | sed 's/^bottleflip study/& --quick -j 2/; s/-o throw.mp4/--width 480 &/\n"
           "  s/-o compared.mp4/--width 320 --from 0.8 --to 0.82 &/; s/--flight/--throws 2 &/\n"
           "  s/--tries .* --throws [0-9]*/--tries 4 --throws 1 --set water.droplets=80/\n"
           "  s/^bottleflip \\(movie\\|predict\\) report.best.ini/& --set water.droplets=500/\n"
           "  s/0.001:1:4/0.001:0.01:2/' >guide.sh\n"
           "sh -e guide.sh >out 2>log || { tail -n 3 log; exit 1; }");
    /* The flight is predicted within 6 degrees rms, at the resolution of make validate. */
    assert_shell(0,
                 "grep -A 1 ^throw,release out | awk -F, 'END { exit !($6 > 0 && $6 < 0.105) }'");
    assert_shell(0, "grep -q '>predicted<' flight.svg; test -s compared.mp4; test -s liquid.svg");
}

static void check_the_page(void)
{
    assert_says(0, "&#60;script&#62;alert(1)&#60;/script&#62; &#38; co",
                "grep alert report/index.html");
    assert_shell(
        0, "cd report; test $(grep -c '^<h2' index.html) = 6; test $(grep -c '<img' index.html) "
           "-ge 10\n"
           "for name in $(grep -o '\\(src\\|href\\)=[^# >][^ >]*' index.html | cut -d= -f2); do\n"
           "  test -s $name\n"
           "done; test $(grep -c 'is missing\\|{{\\|<script\\|http' index.html) = 0");
    assert_says(0, "You landed 26 % (", "grep ^You out");

    /* best.ini is a swing that lands, and the page's commands remake its files. */
    assert_shell(0,
                 "grep -q '^mode = swing' report/best.ini\n"
                 "grep -qx rate,$(tail -n 1 report/throw.csv | cut -d, -f4-6) report/summary.csv");
    assert_says(0, "upright", "bottleflip run report/best.ini -o again.csv");
    assert_shell(
        0, "cp -R report again; cd again; rm surface.svg throw.csv\n"
           "grep '^bottleflip.* -o \\(surface.svg\\|throw.csv\\)' index.html | sh -e 2>../log\n"
           "diff -r . ../report");
}

static void check_resuming(void)
{
    assert_says(2, "--resume goes on with it", STUDY);
    assert_says(2, "another scene or --set", STUDY "--resume --set bottle.mass=30g");
    assert_says(2, "the sweep has changed", STUDY "--resume --scatter throw.spin=9%");
    assert_says(2, "a folder of its own", "bottleflip study report/best.ini -o report --force");

    /* On one core and with no other program, it gives the same numbers. */
    assert_says(0, "gnuplot",
                "cd again; rm *.svg *.gif height.csv; sed -i '$d' fill.csv; cd ..\n"
                "program=$(command -v bottleflip)\n"
                "PATH=/nowhere $program study mine.ini --quick -o again --resume --counts "
                "counts.csv -j 1 >out\n"
                "diff -r -x '*.svg' -x '*.gif' -x index.html report again\n"
                "grep -q '^Pour in' out; grep -q 'fill.svg is missing' again/index.html");
}

START_TEST(the_tournament_guide_leads_from_a_bottle_to_a_report_and_a_prediction)
{
    follow_the_guide();
    check_the_page();
    check_resuming();
}
END_TEST

START_TEST(a_mistake_is_refused_before_any_work)
{
    static const char *const CASES[][2] = {
        {"toss", "-o report"},
        {"orbit -o report", "needs one bottle"},
        {"toss -o report --scatter throw.spn=3%", "did you mean 'throw.spin'"},
        {"toss -o report --tolerance bottle.mass", "KEY=SIGMA"},
        {"toss -o report --counts counts.csv", "900 ml is more than"},
        {"toss -o report --counts other.csv", "'throws' and 'upright'"},
        {"toss -o report --resume --force", "choose one"},
    };
    assert_shell(0, "printf 'volume (ml),throws,upright\\n900,5,1\\n' >counts.csv\n"
                    "printf 't,x\\n0,1\\n1,2\\n' >other.csv");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char command[200];
        snprintf(command, sizeof command, "bottleflip study %s", CASES[i][0]);
        assert_says(2, CASES[i][1], command);
        assert_shell(1, "test -e report");
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_tournament_guide_leads_from_a_bottle_to_a_report_and_a_prediction);
    tcase_add_test(tests, a_mistake_is_refused_before_any_work);
    return "report";
}
