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

START_TEST(the_tournament_guide_leads_from_a_video_to_figures)
{
    assert_shell(0, BLOCKS
                 "blocks ini tournament >mine.ini\n"
                 "blocks sh tournament | sed 's/-o [a-z]*.mp4/--width 320 --from 1.2 --to 1.25 &/\n"
                 "  s/--flight/--throws 2 &/' >guide.sh");
    assert_shell(0, "sed 's/base = flip/base = toss/' mine.ini >filmed.ini\n"
                    "bottleflip movie filmed.ini --bands 3cm,11cm --width 480 -o throw.mp4");
    assert_shell(0, "sh -e guide.sh >out 2>log || { tail -n 3 log; exit 1; }");
    /* The flight is predicted within 6 degrees rms. */
    assert_shell(0, "awk -F, 'NR == 2 { rms = $6 } END { exit !(rms > 0 && rms < 0.105) }' out");
    assert_shell(0, "grep -q '>predicted<' flight.svg; grep -q '>measured<' flight.svg");
    assert_shell(0,
                 "names=$(sed -n 's|^!.*(figures/\\(.*\\))$|\\1|p' \"$ROOT/docs/tournament.md\")\n"
                 "test -n \"$names\"; for name in $names; do\n"
                 "  test -s $name; test -s \"$ROOT/docs/figures/$name\"\n"
                 "done; test -s compared.mp4; grep -q 'The verdict' out");
}
END_TEST

START_TEST(the_page_on_measurements_runs)
{
    assert_shell(0, BLOCKS
                 "blocks sh measurements |\n"
                 "  sed '/^bottleflip movie/s/ -o [a-z]*.[gm]/ --width 320 --from 0.1 --to 0.12&/\n"
                 "    s/^bottleflip movie [a-z]*/& --set water.droplets=80/' >page.sh\n"
                 "bottleflip run flip --set water.droplets=40 2>log |\n"
                 "awk -F, 'NR == 1 { print \"t\\tθ\" } NR > 1 { print $2 \"\\t\" $5 * 57.3 }'"
                 " >tracker.txt\n"
                 "sh -e page.sh >out 2>log || { tail -n 3 log; exit 1; }\n"
                 "test -s fit.pdf; test -s strobe.svg; grep -q 'rad/s; theory' log\n"
                 "test -s energy.png; test -s phase.png; test -s toss.gif; test -s water.png");
}
END_TEST

START_TEST(the_page_on_sweeps_runs)
{
    assert_shell(0, BLOCKS "blocks sh sweeps >page.sh\n"
                           "sh -e page.sh >out 2>log || { tail -n 3 log; exit 1; }\n"
                           "test -s map.png; test -s real.png; test -s again.csv;"
                           "  grep -q 'The verdict' out");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_tournament_guide_leads_from_a_video_to_figures);
    tcase_add_test(tests, the_page_on_measurements_runs);
    tcase_add_test(tests, the_page_on_sweeps_runs);
    return "guides";
}
