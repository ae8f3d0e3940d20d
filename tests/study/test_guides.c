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
    /* The video is a run: released at 0.4 s, slowed 8 times, and tracked at the cap and base. */
    assert_shell(0, BLOCKS
                 "blocks ini tournament >mine.ini; blocks sh tournament >guide.sh\n"
                 "bottleflip run mine.ini --set throw.up=2.8 --set throw.forward=0.3 2>log |\n"
                 "awk -F, 'NR == 1 { print \"#multi:\\n,cap,,base,\\nt,x,y,x,y\"; OFS = \",\" }\n"
                 "  NR > 1 { s = sin($5); c = cos($5); print 8 * ($2 + 0.15), $3 - 0.11 * s,\n"
                 "    $4 + 0.11 * c, $3 + 0.105 * s, $4 - 0.105 * c }' >flip.txt\n"
                 "sh -e guide.sh >out 2>log || { tail -n 3 log; exit 1; }");
    assert_shell(0,
                 "awk -F, '$1 == \"throw.up\" { up = $2 } END { exit (up - 2.8)^2 > 0.1^2 }' out");
    assert_shell(0, "for name in residuals theory strobe map best-fill spin water-ice; do\n"
                    "  test -s $name.png\n"
                    "done; grep -q 'The verdict' out");
}
END_TEST

START_TEST(the_page_on_measurements_runs)
{
    assert_shell(0, BLOCKS
                 "blocks sh measurements >page.sh\n"
                 "bottleflip run flip --set water.droplets=40 2>log |\n"
                 "awk -F, 'NR == 1 { print \"t\\tθ\" } NR > 1 { print $2 \"\\t\" $5 * 57.3 }'"
                 " >tracker.txt\n"
                 "sh -e page.sh >out 2>log || { tail -n 3 log; exit 1; }\n"
                 "test -s fit.pdf; test -s strobe.svg; grep -q 'rad/s; theory' log");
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

START_TEST(the_page_on_energy_runs)
{
    assert_shell(0, BLOCKS
                 "blocks sh energy | sed 's/--energy flip/& --set water.droplets=80/' >page.sh\n"
                 "sh -e page.sh >out 2>log || { tail -n 3 log; exit 1; }\n"
                 "test -s energy.png; test -s phase.png");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_tournament_guide_leads_from_a_video_to_figures);
    tcase_add_test(tests, the_page_on_measurements_runs);
    tcase_add_test(tests, the_page_on_sweeps_runs);
    tcase_add_test(tests, the_page_on_energy_runs);
    return "guides";
}
