/* The figures that explain a landing: its energy, its phase diagram and its moments. */
#include "support/shell.h"
#include "support/suite.h"

#define ICE "--set water.model=ice "
#define THROWS                                                                                     \
    "bottleflip sweep flip " ICE "--vary throw.angle=0:6rad:40 --each each.csv -o cells.csv -j 1 " \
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

/* Set down gently with no spin, a block stands up to its tipping angle, atan(3 / 10). */
START_TEST(the_theory_for_water_is_one_window_about_upright)
{
    assert_shell(0, "printf 'throw,phase,touchdown_angle_rad,touchdown_spin_rad_s,"
                    "touchdown_speed_m_s,sweep_id\\n1,3,6.3,1,2,7\\n2,4,7,2,2,7\\n' >each.csv\n"
                    "bottleflip plot --phase each.csv --degrees --set bottle.shape=cylinder --set "
                    "bottle.radius=0.03 --set bottle.height=0.2 --set water.fill=1 -o phase.gp");
    assert_says(
        0, "[-16.5 16.5]",
        BLOCK("panel0_curve2", "phase.gp") "awk -F, '{ n[$2] = n[$2] ? n[$2] * $1 : $1 } END { "
                                           "for (y in n) if (n[y] < 0) { if (y + 0 < low) low = y "
                                           "+ 0; if (y + 0 > high) high = y + 0 }; "
                                           "printf \"[%.1f %.1f]\", low, high }'");
}
END_TEST

/* The lean changes sign at each rock, when the limits of the two sides may be 15 degrees apart. */
START_TEST(the_tipping_angle_has_no_jumps)
{
    assert_shell(0, "bottleflip run toss --set water.droplets=200 --columns all -o run.csv\n"
                    "bottleflip plot run.csv -y tipping_angle --degrees -o tipping.gp");
    assert_shell(
        0, BLOCK("panel0_curve0",
                 "tipping.gp") "awk -F, '{ jumps += NR > 1 && "
                               "($2 - last)^2 > 6^2; last = $2 } END { exit jumps || NR < 300 }'");
}
END_TEST

/* Dropped 0.2 m, it lands after 48 frames: the poses are 8 frames apart. */
START_TEST(a_strobe_goes_on_through_the_landing)
{
    assert_says(0, "[0 0.03 0.07 0.1 0.13 0.17 0.2 0.23 0.27 ",
                "bottleflip plot --strobe flip " ICE "--set bottle.shape=cylinder --set "
                "bottle.height=0.2 --set water.fill=1 --set throw.spin=0 --set throw.up=0 "
                "--set throw.angle=0 --set throw.height=0.3 -o strobe.gp\n"
                "echo [$(grep \"xtics.*('\" strobe.gp | cut -d\\' -f2)]");
}
END_TEST

START_TEST(bars_keep_their_order_and_their_names)
{
    assert_shell(0, "printf 'key;less;more\\nwater.volume;-1,5;2\\n`ruler`;3;4\\n' >bars.csv\n"
                    "bottleflip plot --bars bars.csv -o bars.svg\n"
                    "for word in 'volume of water' '`ruler`' less more; do\n"
                    "grep -qF \">$word<\" bars.svg; done\n"
                    "bottleflip plot --bars bars.csv -o bars.gp");
    assert_says(0, "[-1.5,0 3,-1]", "echo [$(" BLOCK("panel0_curve0", "bars.gp") "cut -d, -f1,2)]");
    assert_says(2, "line 3 lacks a number in column 3",
                "printf 'key,a,b\\nx,1,2\\ny,3\\n' | bottleflip plot --bars - -o other.svg");
}
END_TEST

START_TEST(gnuplot_draws_both_in_every_format)
{
    assert_shell(0, THROWS "for kind in png svg pdf; do\n"
                           "bottleflip plot --phase each.csv " ICE
                           "--set bottle.stiffness=rigid -o phase.$kind 2>/dev/null\n"
                           "bottleflip plot --energy flip " ICE "-o energy.$kind\n"
                           "test -s phase.$kind; test -s energy.$kind; done\n"
                           "grep -q '>theory for flip<' phase.svg; grep -q touchdown energy.svg");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_energy_stack_has_a_level_top_however_the_run_is_given);
    tcase_add_test(tests, the_columns_of_the_budget_have_their_units_in_ascii_too);
    tcase_add_test(tests, a_plot_marks_the_release_and_the_touchdown_and_stops_there);
    tcase_add_test(tests, the_phase_diagram_has_each_throw_under_its_verdict);
    tcase_add_test(tests, the_theory_for_water_is_one_window_about_upright);
    tcase_add_test(tests, the_tipping_angle_has_no_jumps);
    tcase_add_test(tests, a_strobe_goes_on_through_the_landing);
    tcase_add_test(tests, bars_keep_their_order_and_their_names);
    tcase_add_test(tests, gnuplot_draws_both_in_every_format);
    return "figure/explain";
}
