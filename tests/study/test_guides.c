/* The commands in the guides run as printed, but with coarser water and smaller grids. A search
 * makes many throws, so it gets ice. */
#include "support/shell.h"
#include "support/suite.h"

/* blocks LANGUAGE PAGE prints the page's code, but for the recipes that need other programs. */
#define BLOCKS                                                                                     \
    "blocks() {\n"                                                                                 \
    "  awk -v fence='```'$1 '/^## / { skip = /Many machines/ } /^```$/ { inside = 0 }\n"           \
    "    inside && !skip; $0 == fence { inside = 1 }' \"$ROOT/docs/$2.md\" |\n"                    \
    "  sed -E 's/(droplets ?= ?)[0-9]+/\\180/; s/(:[0-9.]+):[0-9]+/\\1:2/g\n"                      \
    "    s/--throws [0-9]+/--throws 2/; s/--best/--set water.model=ice &/'\n"                      \
    "}\n"

START_TEST(the_page_on_measurements_runs)
{
    assert_shell(0, BLOCKS
                 "blocks sh measurements |\n"
                 "  sed '/^bottleflip movie/s/ -o [a-z]*.[gm]/ --width 320 --from 0.1 --to 0.12&/\n"
                 "    s/^bottleflip movie [a-z]*/& --set water.droplets=80/' >page.sh\n"
                 "bottleflip run flip --set water.droplets=40 2>log |\n"
                 "awk -F, 'NR == 1 { print \"t\\tθ\" } NR > 1 { print $2 \"\\t\" $5 * 57.3 }'"
                 " >tracker.txt\n"
                 "blocks ini measurements >drop.ini\n"
                 "bottleflip run drop.ini --set table.restitution=0.5 --time 0.45 2>log |"
                 "  cut -d, -f2,4 >drop.csv\n"
                 "bash -eo pipefail page.sh >out 2>log || { tail -n 3 log; exit 1; }\n"
                 "grep -q 'table.restitution = 0.\\(49\\|5\\)' log\n"
                 "test -s fit.pdf; test -s strobe.svg; grep -q 'rad/s; theory' log\n"
                 "test -s energy.png; test -s phase.png; test -s toss.gif; test -s water.png");
}
END_TEST

START_TEST(the_page_on_sweeps_runs)
{
    assert_shell(0, BLOCKS "blocks sh sweeps >page.sh\n"
                           "bash -eo pipefail page.sh >out 2>log || { tail -n 3 log; exit 1; }\n"
                           "test -s map.png; test -s real.png; test -s again.csv;"
                           "  grep -q 'The verdict' out");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_page_on_measurements_runs);
    tcase_add_test(tests, the_page_on_sweeps_runs);
    return "guides";
}
