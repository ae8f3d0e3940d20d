/* The figures that explain a landing: its energy, its phase diagram and its moments. */
#include "support/shell.h"
#include "support/suite.h"

#define ICE "--set water.model=ice "
#define THROWS                                                                                     \
    "bottleflip sweep flip " ICE "--vary throw.angle=0:6:40 --each each.csv -o cells.csv -j 1 "    \
    ">/dev/null 2>&1\n"
/* The rows of one block of data in a gnuplot script. */
#define BLOCK(name, file) "sed -n '/^$" name " <</,/^END/p' " file " | grep , | "

START_TEST(the_energy_stack_has_a_level_top_however_the_run_is_given)
{
    assert_shell(0, "bottleflip run flip --set water.droplets=50 --time 0.6 -o few.csv\n"
                    "bottleflip run few.ini --columns all -o all.csv; rm all.ini\n"
                    "bottleflip plot --energy few.csv -o few.gp\n"
                    "bottleflip plot --energy all.csv -o all.gp\n"
                    "grep '^[0-9]' few.gp > rows; grep '^[0-9]' all.gp | cmp - rows");
    assert_says(0, "145 level",
                BLOCK("panel0_curve5", "all.gp") "awk -F, 'NR == 1 { top = $4 } "
                                                 "($4 - top)^2 < 1e-20 { n++ } "
                                                 "END { print n, \"level\" }'");
    assert_says(0, "lost in water (remainder)", "bottleflip plot --energy all.csv");
    assert_says(0, "a new run of the scenario", "bottleflip plot --energy few.csv");
    assert_says(2, "--columns all", "rm few.ini; bottleflip plot --energy few.csv");
    assert_says(2, "has no bottle", "bottleflip plot --energy bounce");
}
END_TEST

START_TEST(the_columns_of_the_budget_have_their_units_in_ascii_too)
{
    assert_shell(0, "bottleflip run flip " ICE "--columns all -o all.csv");
    assert_says(0, "table impulse (N s)", "bottleflip plot all.csv -y table_impulse");
    assert_says(0, "angular momentum (kg m2/s)",
                "bottleflip plot all.csv --ascii -y shell_angular_momentum,water_angular_momentum");
}
END_TEST

START_TEST(a_plot_marks_the_release_and_the_touchdown_and_stops_there)
{
    assert_shell(0, "printf 'frame,t_s,theta_rad,energy_j,phase\\n0,0,0,1,0\\n1,1,1,1,1\\n"
                    "2,2,2,1,1\\n3,3,3,1,1\\n4,4,4,1,2\\n' > run.csv\n"
                    "printf 't_s,theta_rad\\n10.5,5\\n11.5,6\\n12.5,7\\n13.5,8\\n' > film.csv\n"
                    "bottleflip plot run.csv -o whole.gp\n"
                    "grep -q 'release\" at first 1,' whole.gp\n"
                    "grep -q 'touchdown\" at first 3,' whole.gp\n"
                    "bottleflip plot run.csv film.csv --offset 10 --from release --to touchdown "
                    "-o cut.gp");
    assert_says(0, "[1,1 2,2 3,3]", "echo [$(" BLOCK("panel0_curve0", "cut.gp") "cat)]");
    assert_says(0, "[1.5,6 2.5,7]", "echo [$(" BLOCK("panel0_curve1", "cut.gp") "cat)]");
    assert_shell(0, "grep -q 'touchdown.*,-0.6' whole.gp; echo 5,50,4,1,3 >>run.csv\n"
                    "bottleflip plot run.csv -o long.gp; grep -q 'touchdown.*,-1.6' long.gp");
    assert_says(0, "!release", "bottleflip plot run.csv");
    assert_shell(0, "test $(bottleflip plot --energy flip | grep -c touchdown) = 2");
    assert_says(2, "no run has a touchdown", "bottleflip plot film.csv --to touchdown");
}
END_TEST

START_TEST(the_phase_diagram_has_each_throw_under_its_verdict)
{
    assert_says(0, "o upright  x fallen", THROWS "bottleflip plot --phase each.csv");
    assert_shell(0, "bottleflip plot --phase each.csv -o phase.gp\n"
                    "test $(awk -F, '$5 == 3' each.csv | wc -l) = "
                    "$(" BLOCK("panel0_curve0", "phase.gp") "grep -vc NaN)");
    assert_says(0, "at 100 mm and a tipping angle of 16.7 degrees",
                "bottleflip plot --phase each.csv --set bottle.shape=cylinder --set "
                "bottle.radius=0.03 --set bottle.height=0.2 --set water.fill=1");
    assert_says(0, "with points", "bottleflip plot each.csv -o points.gp; grep ^plot points.gp");
    assert_says(2, "sweep --each", "bottleflip plot --phase cells.csv");
    assert_says(2, "choose one", "bottleflip plot --phase --energy each.csv");
}
END_TEST

START_TEST(gnuplot_draws_both_in_every_format)
{
    assert_shell(0, THROWS "for kind in png svg pdf; do\n"
                           "bottleflip plot --phase each.csv -o phase.$kind 2>/dev/null\n"
                           "bottleflip plot --energy flip " ICE "-o energy.$kind\n"
                           "test -s phase.$kind; test -s energy.$kind; done\n"
                           "grep -q 'rigid, 0 m/s' phase.svg; grep -q touchdown energy.svg");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_energy_stack_has_a_level_top_however_the_run_is_given);
    tcase_add_test(tests, the_columns_of_the_budget_have_their_units_in_ascii_too);
    tcase_add_test(tests, a_plot_marks_the_release_and_the_touchdown_and_stops_there);
    tcase_add_test(tests, the_phase_diagram_has_each_throw_under_its_verdict);
    tcase_add_test(tests, gnuplot_draws_both_in_every_format);
    return "figure/explain";
}
