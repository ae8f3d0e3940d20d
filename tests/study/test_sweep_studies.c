/* Lists, searches, clean landings, and their figures. Ice stands in where water is not the point.
 */
#include <stdio.h>
#include <string.h>

#include "physics/bottle/theory.h"
#include "study/sweep/plan.h"
#include "study/sweep/runner.h"
#include "study/sweep/search.h"
#include "support/shell.h"
#include "support/suite.h"

#define THROW                                                                                      \
    "flip --set water.model=ice --set throw.up=1.8 --set throw.forward=0.1 "                       \
    "--set throw.height=0.25 --set throw.angle=90deg "
#define ICE "bottleflip sweep " THROW
#define BEST ICE "--vary water.fill=0.3,0.5 --best throw.spin=6:14 --scatter throw.spin=3% "

static struct scenario flip;
static struct error error;

static void set_up(void)
{
    shell_enter();
    assert_ok(scenario_open(&flip, "flip", &error), error);
}

static void tear_down(void)
{
    scenario_free(&flip);
    shell_leave();
}

static void set(const char *assignment)
{
    assert_ok(scenario_assign(&flip, assignment, &error), error);
}

static enum status keep(void *outcomes, struct planned_throw throw, const struct outcome *outcome,
                        struct error *failure)
{
    (void)failure;
    ((struct outcome *)outcomes)[throw.cell] = *outcome;
    return STATUS_OK;
}

static void throw_each(const char *axis, struct outcome *outcomes)
{
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    assert_ok(plan_add_axis(&plan, axis, &error), error);
    assert_ok(runner_run((struct runner_client){&plan, outcomes, .take = keep}, 1, &error), error);
}

/* Upright, with its centre of mass this high above the table. */
static void hold_still(const char *height)
{
    const char *const settings[] = {"throw.spin=0",  "throw.up=0",    "throw.forward=0",
                                    "throw.angle=0", "air.density=0", height};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        set(settings[i]);
    }
}

START_TEST(lists_and_logarithmic_ranges_take_units_and_names)
{
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    assert_ok(plan_add_axis(&plan, "water.viscosity=1 mPa s:10:5:log", &error), error);
    assert_ok(plan_add_axis(&plan, "bottle.shape=box, pet", &error), error);
    assert_ok(plan_add_axis(&plan, "throw.height=30cm,0.2,1 m", &error), error);
    assert_ok(plan_add_axis(&plan, "water.droplets=800:100:4:log", &error), error);
    const double viscosities[] = {0.001, 0.01, 0.1, 1, 10};
    for (int i = 0; i < COUNT_OF(viscosities); i++) {
        ck_assert(axis_value(&plan.axes[0], i) == viscosities[i]);
    }
    double values[MAX_AXES];
    plan_cell_values(&plan, 5, values);
    ck_assert(values[1] == VESSEL_BOX && values[2] == 0.2 && values[3] == 400);
    ck_assert_int_eq(plan_cells(&plan), 5 * 2 * 3 * 4);
}
END_TEST

START_TEST(a_list_and_a_range_with_the_same_ends_are_different_sweeps)
{
    assert_shell(0, ICE "--vary throw.spin=1:100:3:log -o map.csv 2>log");
    assert_says(2, "has changed", ICE "--vary throw.spin=1:100:3 -o map.csv --resume");
    assert_says(2, "has changed", ICE "--vary throw.spin=1,11,100 -o map.csv --resume");
}
END_TEST

/* A uniform cylinder, full, has its centre at half its height, so it falls 0.5 m. */
START_TEST(the_touchdown_speed_is_that_of_free_fall)
{
    hold_still("throw.height=0.6");
    set("bottle.shape=cylinder");
    set("bottle.height=0.2");
    set("water.fill=1");
    set("water.droplets=80");
    set("throw.forward=1");
    struct outcome outcomes[2];
    throw_each("water.model=ice,fluid", outcomes);
    double last_step = 9.81 / 240; /* it is taken up to one step before the touch */
    for (int i = 0; i < 2; i++) {
        assert_near(outcomes[i].touchdown_speed, sqrt(1 + 2 * 9.81 * 0.5), last_step);
    }
}
END_TEST

/* This cylinder tips at atan(0.05 / 0.1), which is 26.6 degrees. Set down at 35 degrees, it stands
 * only if it is already turning back. */
START_TEST(a_landing_from_beyond_the_tipping_angle_is_not_clean)
{
    hold_still("throw.height=0.112");
    const char *const settings[] = {"bottle.shape=cylinder", "bottle.height=0.2",
                                    "bottle.radius=0.05",    "water.model=none",
                                    "table.restitution=0",   "table.friction=2"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        set(settings[i]);
    }
    struct outcome set_down[2], turning_back;
    throw_each("throw.angle=15deg,35deg", set_down);
    ck_assert(outcome_is_clean(&set_down[0]) && set_down[1].phase == PHASE_FALLEN);
    set("throw.spin=-2");
    set("throw.forward=0.22");
    throw_each("throw.angle=35deg", &turning_back);
    ck_assert(turning_back.phase == PHASE_UPRIGHT && !outcome_is_clean(&turning_back));
    assert_near(turning_back.touchdown_spin, -2, 1e-9);
}
END_TEST

static void count(void *throws)
{
    ++*(int *)throws;
}

static bool never(void *context)
{
    (void)context;
    return false;
}

/* A dropped cylinder stands if it leans under 11.3 degrees: a sixteenth of this range, and between
 * two of the aiming throws. */
START_TEST(the_search_finds_the_middle_of_a_narrow_window)
{
    hold_still("throw.height=0.105");
    set("bottle.shape=cylinder");
    set("bottle.height=0.2");
    set("bottle.radius=0.02");
    set("water.model=none");
    set("table.restitution=0");
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    assert_ok(plan_add_search(&plan, "throw.angle=-130deg:230deg", &error), error);
    assert_ok(plan_add_scatter(&plan, "throw.angle=5deg", &error), error);
    int throws = 0;
    double best[MAX_AXES];
    assert_ok(search_best(&plan, 0, (struct search_client){&throws, count, never}, 2, best, &error),
              error);
    assert_near(best[0], 0, 5 * DEGREE);
    ck_assert_int_eq(throws, plan_tries(&plan));
}
END_TEST

/* An empty cylinder, dropped 5 cm as it turns, comes down at angle + spin * time. Only the
 * spin is scattered, in proportion, so the best throw is upright with the least spin. Neither key
 * gets there alone from the middle of the ranges. */
START_TEST(the_search_moves_several_keys_along_the_ridge)
{
    hold_still("throw.height=0.15");
    set("bottle.shape=cylinder");
    set("bottle.height=0.2");
    set("bottle.radius=0.04");
    set("water.model=none");
    set("table.restitution=0");
    struct sweep_plan plan = {.scenario = &flip, .throws = 1};
    assert_ok(plan_add_search(&plan, "throw.angle=-90deg:10deg", &error), error);
    assert_ok(plan_add_search(&plan, "throw.spin=0:12", &error), error);
    assert_ok(plan_add_scatter(&plan, "throw.spin=60%", &error), error);
    assert_ok(plan_add_scatter(&plan, "throw.angle=4deg", &error), error);
    int throws = 0;
    double best[MAX_AXES];
    struct search_client client = {&throws, count, never};
    assert_ok(search_best(&plan, 0, client, 2, best, &error), error);
    ck_assert_double_lt(best[1], 2);
    assert_near(best[0] + best[1] * sqrt(2 * 0.05 / 9.81), 0, 10 * DEGREE);
}
END_TEST

START_TEST(best_values_can_be_rated_again)
{
    assert_says(0, ",format,throw.spin,throw.up,clean\n",
                "best='--best throw.spin=6:14 --best throw.up=1:2 --throws 4'\n" ICE
                "--vary water.fill=0.3,0.5 $best --tries 8 -o a.csv 2>log\n" ICE
                "--vary water.fill=0.3,0.5 $best --reuse a.csv -o b.csv 2>log\n"
                "cut -d, -f1-11,13- a.csv >a; cut -d, -f1-11,13- b.csv | cmp a\n"
                "bottleflip merge a.csv 2>log");
    assert_says(2, "not a whole sweep with this --vary",
                ICE "--vary water.fill=0.3,0.6 --best throw.up=1:2 --reuse a.csv");
    assert_says(2, "is an input", ICE "--best throw.up=1:2 --reuse a.csv -o a.csv --force");
}
END_TEST

START_TEST(a_search_depends_on_neither_jobs_nor_shards_nor_stops)
{
    assert_says(0, ",format,throw.spin,clean\n",
                BEST "--throws 4 -j 1 -o one.csv --each one.each 2>log; cat one.csv");
    assert_shell(0, "head -n 2 one.csv >rest.csv; head -n 7 one.each >rest.each\n" BEST
                    "--throws 4 -j 3 --resume -o rest.csv --each rest.each 2>log\n"
                    "cmp one.csv rest.csv; cmp one.each rest.each\n"
                    "for i in 1 2; do " BEST "--throws 4 --shard $i/2 -o $i.csv 2>log; done\n"
                    "bottleflip merge 2.csv 1.csv 2>log | cmp one.csv");
    /* Its throws are those of a plain sweep at the value that it chose. */
    assert_shell(0, "spin=$(tail -n 1 one.csv | cut -d, -f14)\n" ICE
                    "--vary water.fill=0.5 --set throw.spin=$spin --scatter throw.spin=3% "
                    "--throws 4 --each plain.each >plain.csv 2>log\n"
                    "tail -n 4 one.each | cut -d, -f1-3,5-9,11- >a\n"
                    "tail -n 4 plain.each | cut -d, -f1-3,5-9,11- | cmp a");
    assert_says(0, "spin at release (rad/s)", "bottleflip plot one.csv -y rate,throw.spin");
    assert_says(0, "share landing upright", "bottleflip plot one.csv -y rate,throw.spin");
    assert_says(0, "at an end of its range", ICE "--best throw.spin=5:6 --throws 1 2>&1");
}
END_TEST

START_TEST(a_count_that_may_be_cut_short_is_not_trusted)
{
    assert_shell(0, ICE "--vary throw.spin=8,9 -o map.csv 2>log\n"
                        "ending() { awk -F, -v OFS=, -v n=$1 'NR == 3 { $2 = $3 = 20; $14 = n }\n"
                        "  { printf \"%s%s\", (NR > 1 ? \"\\n\" : \"\"), $0 }' map.csv; }\n"
                        "ending 1 >torn.csv; ending 17 >whole.csv; bottleflip merge whole.csv");
    assert_says(2, "missing 1 of its 2 cells", "bottleflip merge torn.csv");
}
END_TEST

START_TEST(bad_lists_and_searches_are_refused_with_their_cause)
{
    static const char *const CASES[][2] = {
        {"--vary throw.spin=1,,2", "throw.spin"},
        {"--vary water.fill=0,1,0,2", "write 0.5"},
        {"--vary water.model=ice,steam", "steam"},
        {"--vary throw.spin=$(seq -s, 65)", "at most 64"},
        {"--vary throw.spin=0:9:3:log", "above 0"},
        {"--vary throw.spin=1:9:3:ln", "only 'log'"},
        {"--vary world.seed=1:9:9:log", "twice"},
        {"--best throw.spin=1:9:3", "KEY=FROM:TO,"},
        {"--best throw.spin=9:9", "the same"},
        {"--best water.model=fluid:ice", "--vary it"},
        {"--best throw.spin=1:9 --vary throw.spin=1,2", "twice"},
        {"--best throw.spin=1:9 --best throw.spin=1:2", "twice"},
        {"--vary water.fill=0.2,0.4 --vary water.volume=100ml,200ml", "the same thing"},
        {"--vary water.volume=100ml,200ml --best water.fill=0.2:0.4", "the same thing"},
        {"--vary chain.stiffness=1,2", "no effect while water.model is fluid"},
        {"--vary scene.speed=1,2", "changes no throw"},
        {"--vary throw.angle=60:90:4", "60deg"},
        {"--throws 2 --scatter throw.angle=5", "5deg"},
        {"--throws 2 --scatter bottle.mass=1", "1g"},
        {"--throws 2 --tries 9", "goes with --best"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char command[200];
        snprintf(command, sizeof command, "bottleflip sweep flip %s", CASES[i][0]);
        assert_says(2, CASES[i][1], command);
    }
}
END_TEST

START_TEST(figures_name_choices_and_place_uneven_values)
{
    assert_says(0, "pet      cylinder",
                ICE "--vary bottle.shape=cylinder,pet --vary throw.spin=1,2,10 -o map.csv");
    assert_shell(0, "bottleflip plot map.csv -o map.gp; grep -qF '(\"cylinder\" 1)' map.gp\n"
                    "grep -qF 'ytics add (\"10\" 2)' map.gp; grep -qF 'yrange [-0.5:2.5]' map.gp");
    assert_shell(0, ICE "--vary table.friction=0.001:1:4:log -o log.csv 2>log\n"
                        "bottleflip plot log.csv -o log.gp; grep -qF '(\"0.01\" -2)' log.gp\n"
                        "grep -q '^-2,' log.gp");
    assert_shell(0, ICE "--vary throw.spin=1:20:20 -o even.csv 2>log\n"
                        "bottleflip plot even.csv -o even.gp; grep -q '^20,' even.gp");
}
END_TEST

START_TEST(a_curve_has_only_the_choices_that_were_tried_and_so_has_a_list_of_throws)
{
    assert_shell(0, ICE "--vary water.model=ice,none -o cells.csv --each throws.csv 2>log\n"
                        "for f in cells throws; do bottleflip plot $f.csv -o $f.gp\n"
                        "  grep -qF '(\"ice\" 0)' $f.gp; grep -qF '(\"none\" 1)' $f.gp\n"
                        "  grep -q '^1,' $f.gp; test $(grep -c 'chain\\|^4,' $f.gp) = 0\n"
                        "done");
}
END_TEST

START_TEST(a_number_that_has_lost_its_unit_gets_a_warning)
{
    assert_says(2, "20cm", ICE "--vary throw.height=20,40,80cm");
    assert_says(2, "20cm", ICE "--vary throw.height=20:80cm:2");
    assert_says(2, "15deg", ICE "--scatter throw.angle=15 --throws 1");
    assert_shell(0, ICE "--scatter throw.angle=90deg --scatter throw.spin=2 --throws 1 2>log\n"
                        "test $(grep -c 'if you meant' log) = 0");
}
END_TEST

START_TEST(a_varied_setting_with_no_effect_is_told_why)
{
    assert_says(2, "it has no effect while water.model is ice", ICE "--vary water.viscosity=0.1,1");
}
END_TEST

START_TEST(plot_says_how_many_cells_are_missing)
{
    assert_says(0, "1 lacks 3 of its sweep's 6 cells: it is one shard",
                ICE "--vary throw.up=1,2 --vary throw.spin=1:3:3 --shard 1/2 -o 1.csv 2>log\n"
                    "bottleflip plot 1.csv");
    assert_says(0, "part lacks 2 of its sweep's",
                "old=\"$ROOT\"/tests/study/sweep-1.0/map.csv; sed 2,3d \"$old\" >part.csv\n"
                "bottleflip plot \"$old\" 2>log >picture; test ! -s log; bottleflip plot part.csv");
}
END_TEST

#define FILLS ICE "--vary water.fill=0.1:0.9:3 -o fills.csv 2>log\n"

/* Wilson's interval for 48 of 120 is 0.3168 to 0.4894. */
START_TEST(counted_throws_lie_over_a_sweep_with_their_intervals)
{
    assert_shell(0, FILLS "printf 'fill,throws,upright\\n0.25,120,48\\n' >a.csv\n"
                          "printf 'Volume (mL);Throws;Upright\\n120;60;20\\n120;60;28\\n' >b.csv\n"
                          "printf 'upright,throws,fill\\n48,120,25%%\\n9,120,50%%\\n' >c.csv\n"
                          "printf 'water_l,throws,upright\\n0.12,120,48\\n' >d.csv\n"
                          "for f in a b c d; do\n"
                          "  bottleflip plot fills.csv $f.csv --capacity 480ml -o $f.gp 2>log\n"
                          "  grep -qE '^0.2(5|49999)[0-9]*,0.4,0.316[78][0-9]*,0.4894' $f.gp\n"
                          "  grep -q yerrorbars $f.gp; test ! -s log\n"
                          "done");
    assert_shell(0, "printf 'throw.height,throws,upright\\n25 cm,120,48\\n' >e.csv\n"
                    "bottleflip plot e.csv -o e.gp; grep -q ^0.25,0.4, e.gp");
    assert_says(2, "keep one of those columns",
                "printf 'fill,throws,upright,fill\\n0.3,20,8,9\\n' >f.csv; bottleflip plot f.csv");
    assert_says(2, "--capacity 500ml", "bottleflip plot fills.csv b.csv");
    assert_says(2, "more than --capacity", "bottleflip plot fills.csv b.csv --capacity 0.1l");
    assert_says(2, "'fill (%)'", "sed s/0.25/25/ a.csv >e.csv; bottleflip plot e.csv");
    assert_says(2, "with its unit", "sed s/fill/volume/ a.csv >e.csv; bottleflip plot e.csv");
    assert_says(2, "as in 500ml", "bottleflip plot fills.csv b.csv --capacity 480");
    assert_says(2, "not 1/3", "sed s,0.25,1/4, a.csv >e.csv; bottleflip plot e.csv");
    assert_says(2, "count of 'upright'", "echo 0.5,9, | cat a.csv - >e.csv; bottleflip plot e.csv");
    assert_says(2, "fill,throws,upright",
                "sed s/upright/landed/ a.csv >e.csv; bottleflip plot fills.csv e.csv");
    assert_says(2, "spins does not vary water.fill",
                ICE "--vary throw.spin=1,2 -o spins.csv 2>log; bottleflip plot spins.csv a.csv");
    assert_says(2, "148 upright of 120", "sed s/48/148/ a.csv >e.csv; bottleflip plot e.csv");
}
END_TEST

START_TEST(throws_are_counted_against_the_column_that_changes)
{
    static const char *const TABLES[] = {
        "'capacity (ml),fill,throws,upright' 480,0.25,120,48 480,0.5,120,9",
        "'bottle (ml),water (ml),throws,upright' 480,120,120,48 480,240,120,9",
        "'throw.height (cm),fill,throws,upright' 30,0.25,120,48 30,0.5,120,9",
        "'fill height (m),fill,throws,upright' 0.04,0.25,120,48 0.08,0.5,120,9",
        "'volume (ml),fill,throws,upright' 120,0.25,120,48 240,0.5,120,9",
    };
    assert_shell(0, FILLS);
    for (int i = 0; i < COUNT_OF(TABLES); i++) {
        char command[300];
        snprintf(command, sizeof command,
                 "printf '%%s\\n' %s >a.csv\n"
                 "bottleflip plot fills.csv a.csv --capacity 480ml -o a.gp --force\n"
                 "grep -qE '^0.2(5|49999)[0-9]*,0.4,' a.gp",
                 TABLES[i]);
        assert_shell(0, command);
    }
    assert_says(2, "against 'throw.up' or 'fill'",
                "printf '%s\\n' throw.up,fill,throws,upright 1,0.2,9,3 2,0.4,9,5 >a.csv\n"
                "bottleflip plot a.csv");
}
END_TEST

START_TEST(the_row_numbers_that_pandas_adds_are_no_parameter)
{
    assert_shell(0,
                 ICE "--vary throw.spin=8:12:3 --each each.csv -o map.csv 2>log; mkdir saved\n"
                     "for f in map each; do\n"
                     "  awk '{ print (NR > 1 ? NR - 2 : \"\") \",\" $0 }' $f.csv >saved/$f.csv\n"
                     "  bottleflip plot $f.csv >drawn; bottleflip plot saved/$f.csv | cmp drawn\n"
                     "done");
}
END_TEST

/* Dekker et al.: with M = 20 the spin falls furthest at a fill of 0.41, to 0.36. */
START_TEST(the_uniform_spread_theory_lies_over_a_sweep)
{
    assert_near(uniform_spread_spin_ratio(0.41, 20), 0.3597, 1e-4);
    ck_assert(uniform_spread_spin_ratio(0.40, 20) > uniform_spread_spin_ratio(0.41, 20));
    ck_assert(uniform_spread_spin_ratio(0.42, 20) > uniform_spread_spin_ratio(0.41, 20));
    /* 400 ml in 20 g. At a fill of 0.5 the formula gives 46 / 121. */
    assert_shell(0, FILLS "bottleflip plot fills.csv --theory flip --set bottle.shape=box "
                          "--set bottle.height=0.1 --set bottle.depth=0.05 -o f.gp\n"
                          "grep -q 'M = 20\"' f.gp; grep -q '^0.5,0.380165' f.gp");
    assert_says(2, "spin_ratio against", "bottleflip plot fills.csv --theory flip -y rate");
}
END_TEST

START_TEST(a_bad_cell_is_refused_before_the_first_throw)
{
    static const char *const GRIDS[] = {
        "--vary water.volume=100ml,900ml,200ml",
        "--vary water.volume=100ml:450ml:5 --vary bottle.height=20cm:15cm:3 --vary throw.up=1,2",
        "--vary bottle.height=15cm:20cm:3 --vary water.volume=100ml:450ml:5",
        "--set water.volume=480ml --scatter water.volume=5% --throws 50",
    };
    char command[400];
    snprintf(command, sizeof command, ICE "%s >rows", GRIDS[_i]);
    assert_says(2, "water.volume", command);
    assert_shell(0, "test ! -s rows");
}
END_TEST

START_TEST(a_preset_spares_an_axis_in_either_order)
{
    assert_shell(0, "mass='--vary bottle.mass=20g,100g' preset='--vary bottle.preset=330ml,500ml'\n"
                    "angles() { cut -d, -f9 | sed 1d | sort -u; }\n" ICE
                    "$mass $preset 2>log | angles >a; test $(wc -l <a) = 4\n" ICE
                    "$preset $mass 2>log | angles | cmp a");
}
END_TEST

START_TEST(a_recordings_last_frame_cuts_no_throw_short)
{
    assert_shell(0,
                 "bottleflip run flip --set water.model=ice --time 0.05 -o short.csv\n"
                 "bottleflip sweep short.ini --vary throw.spin=8,12 | cut -d, -f1-9 >rows\n"
                 "bottleflip sweep flip --set water.model=ice --vary throw.spin=8,12 |\n"
                 "  cut -d, -f1-9 | cmp rows\n"
                 "bottleflip check short.ini >said; grep -E 'verdict +(upright|fallen|on)' said");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, lists_and_logarithmic_ranges_take_units_and_names);
    tcase_add_test(tests, a_list_and_a_range_with_the_same_ends_are_different_sweeps);
    tcase_add_test(tests, the_touchdown_speed_is_that_of_free_fall);
    tcase_add_test(tests, a_landing_from_beyond_the_tipping_angle_is_not_clean);
    tcase_add_test(tests, the_search_finds_the_middle_of_a_narrow_window);
    tcase_add_test(tests, the_search_moves_several_keys_along_the_ridge);
    tcase_add_test(tests, best_values_can_be_rated_again);
    tcase_add_test(tests, a_search_depends_on_neither_jobs_nor_shards_nor_stops);
    tcase_add_test(tests, a_count_that_may_be_cut_short_is_not_trusted);
    tcase_add_test(tests, bad_lists_and_searches_are_refused_with_their_cause);
    tcase_add_test(tests, figures_name_choices_and_place_uneven_values);
    tcase_add_test(tests, a_curve_has_only_the_choices_that_were_tried_and_so_has_a_list_of_throws);
    tcase_add_test(tests, a_number_that_has_lost_its_unit_gets_a_warning);
    tcase_add_test(tests, a_varied_setting_with_no_effect_is_told_why);
    tcase_add_test(tests, plot_says_how_many_cells_are_missing);
    tcase_add_test(tests, counted_throws_lie_over_a_sweep_with_their_intervals);
    tcase_add_test(tests, throws_are_counted_against_the_column_that_changes);
    tcase_add_test(tests, the_row_numbers_that_pandas_adds_are_no_parameter);
    tcase_add_test(tests, the_uniform_spread_theory_lies_over_a_sweep);
    tcase_add_loop_test(tests, a_bad_cell_is_refused_before_the_first_throw, 0, 4);
    tcase_add_test(tests, a_preset_spares_an_axis_in_either_order);
    tcase_add_test(tests, a_recordings_last_frame_cuts_no_throw_short);
    return "sweep studies";
}
