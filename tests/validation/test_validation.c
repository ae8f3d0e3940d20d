/* The cases of `make validate`, coarse and quick. Their tolerances are those of a few hundred
 * droplets: they catch a broken solver, and the full cases judge a working one. */
#include "support/shell.h"
#include "support/suite.h"
#include "validation/cases.h"

static const int DROPLETS = 300;
static struct report quiet;

START_TEST(water_sloshes_at_the_first_mode)
{
    struct slosh slosh = measure_slosh(&quiet, _i, 0.04, 2 * DROPLETS);
    assert_near(slosh.frequency.ours / slosh.frequency.reference, 1, 0.05);
    /* Real water has 0.01. */
    assert_near(slosh.damping_ratio, 0.01, 0.005);
}
END_TEST

START_TEST(still_water_is_level_and_hydrostatic)
{
    struct stillness still = measure_still_water(&quiet, DROPLETS);
    assert_near(still.level.ours / still.level.reference, 1, 0.02);
    assert_near(still.pressure_error, 0, 0.15);
    assert_near(still.speed, 0, 0.01);
}
END_TEST

START_TEST(a_dam_break_follows_the_measured_front)
{
    assert_near(measure_dam_error(1000), 0, 0.12);
}
END_TEST

START_TEST(a_slender_full_cylinder_has_less_inertia_than_ice)
{
    assert_near(measure_inertia_ratio(3, 9.81, DROPLETS), 0.748, 0.06);
}
END_TEST

START_TEST(the_empty_spheric_tank_rolls_as_measured)
{
    assert_near(measure_peak_roll(&quiet, 0, 31.5) / DEGREE, 38.2, 0.02 * 38.2);
}
END_TEST

/* By 12 s the experiment has reached 15.4 degrees empty, and 6.6 with water. The tolerance is the
 * full case's. */
START_TEST(water_damps_the_spheric_tank)
{
    assert_near(measure_peak_roll(&quiet, DROPLETS, 12) / DEGREE, 6.6, 0.25 * 6.6);
}
END_TEST

/* With fewer droplets the wall would hide a wrong viscosity between them. */
START_TEST(a_syrup_spins_up_as_its_viscosity_says)
{
    struct finding time = measure_spin_up(&quiet, 4, 9.81, 2000);
    assert_near(time.ours / time.reference, 1, 0.1);
}
END_TEST

START_TEST(the_wall_drags_water_as_much_on_a_fine_grid_as_on_a_coarse_one)
{
    struct finding share = measure_wall_drag(_i ? 60000 : 1000);
    assert_near(share.ours / share.reference, 1, 0.1);
}
END_TEST

START_TEST(a_cylinder_tips_when_its_centre_passes_its_edge)
{
    struct finding angle = measure_tipping(0.031, 0.18);
    assert_near(angle.ours, angle.reference, 0.1 * DEGREE);
}
END_TEST

START_TEST(the_touchdown_angle_hardly_depends_on_the_step)
{
    assert_near(measure_touchdown_angle(DROPLETS, 1, 2), measure_touchdown_angle(DROPLETS, 1, 1),
                5 * DEGREE);
}
END_TEST

START_TEST(calm_water_bounces_as_ice_does_and_stirred_water_does_not)
{
    struct drop drop = {CONTENTS_ICE, 0.33, 0.6, 0, false};
    assert_near(measure_rebound(drop, DROPLETS), 0.6, 0.004);
    drop.model = CONTENTS_FLUID;
    assert_near(measure_rebound(drop, DROPLETS), 0.6, 0.02);
    drop.stir = 0.5;
    ck_assert_double_lt(measure_rebound(drop, DROPLETS), 0.5);
    drop.is_rigid = true;
    ck_assert_double_lt(measure_rebound(drop, DROPLETS), 0.3);
}
END_TEST

/* Water that could tear from the closed end would let it run at four times this speed. */
START_TEST(air_creeps_along_a_tube_at_benjamins_speed)
{
    assert_near(measure_cavity_speed(PI / 2, 8), 0.542, 0.1 * 0.542);
}
END_TEST

START_TEST(the_grid_needs_little_correction_in_flight)
{
    double drift = measure_drift(1000, 1);
    ck_assert_double_gt(drift, 0);
    ck_assert_double_lt(drift, 0.02);
}
END_TEST

START_TEST(no_random_throw_gains_energy)
{
    ck_assert_double_lt(measure_energy_gain(_i).of_throw, 0.005);
}
END_TEST

START_TEST(the_flight_follows_openfoam)
{
    ck_assert_double_lt(measure_openfoam_error(&quiet, _i, 1000), 8);
}
END_TEST

START_TEST(a_third_of_water_slows_the_spin_most)
{
    double third = measure_spin_ratio(1.0 / 3, DROPLETS);
    ck_assert_double_lt(third, 0.5);
    ck_assert_double_lt(third, measure_spin_ratio(0.05, DROPLETS));
    ck_assert_double_lt(third, measure_spin_ratio(0.9, DROPLETS));
}
END_TEST

START_TEST(a_row_is_judged_against_its_claim)
{
    ck_assert_str_eq(row_result(MUST_PASS, true), "pass");
    ck_assert_str_eq(row_result(MUST_PASS, false), "FAIL");
    ck_assert_str_eq(row_result(KNOWN_MISS, false), "miss");
    ck_assert_str_eq(row_result(KNOWN_MISS, true), "STALE");
}
END_TEST

#define TABLE "sh \"$ROOT/tests/validation/table.sh\" "

/* These are the two commands of `make validate`. */
START_TEST(validation_fails_unless_every_row_is_as_claimed)
{
    shell_enter();
    assert_shell(0, "\"${BOTTLEFLIP%/*}/tests/validation/validate\" still 400 >good;" TABLE "good");
    assert_says(1, "Rows that must pass, and FAIL", "sed 's/pass/FAIL/' good >rows;" TABLE "rows");
    assert_says(0, "Known misses:", "sed 's/FAIL/miss/' rows >known;" TABLE "known");
    assert_says(1, "need MUST_PASS", "sed 's/FAIL/STALE/' rows >stale;" TABLE "stale");
    shell_leave();
}
END_TEST

START_TEST(the_published_table_joins_a_series_but_hides_no_miss)
{
    shell_enter();
    assert_shell(0, "printf '| Dam at %s | 1 | 1 | %s %% | within 10 %% | %s |\\n'"
                    " 2 +9.0 pass 10 -1.5 pass 30 +12.0 miss >rows;" TABLE "rows |"
                    "awk -f \"$ROOT/tests/validation/fold.awk\" >page");
    assert_says(0, "| Dam at 2 to 10 | -1.5 to +9.0 % off | within 10 % | pass |", "cat page");
    assert_says(0, "| Dam at 30 | +12.0 % off | within 10 % | miss |", "cat page");
    assert_says(0, "2 of 3 targets", "cat page");
    shell_leave();
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, water_sloshes_at_the_first_mode, 0, 2);
    tcase_add_test(tests, still_water_is_level_and_hydrostatic);
    tcase_add_test(tests, a_dam_break_follows_the_measured_front);
    tcase_add_test(tests, a_slender_full_cylinder_has_less_inertia_than_ice);
    tcase_add_test(tests, the_empty_spheric_tank_rolls_as_measured);
    tcase_add_test(tests, water_damps_the_spheric_tank);
    tcase_add_test(tests, a_syrup_spins_up_as_its_viscosity_says);
    tcase_add_loop_test(tests, the_wall_drags_water_as_much_on_a_fine_grid_as_on_a_coarse_one, 0,
                        2);
    tcase_add_test(tests, a_cylinder_tips_when_its_centre_passes_its_edge);
    tcase_add_test(tests, the_touchdown_angle_hardly_depends_on_the_step);
    tcase_add_test(tests, calm_water_bounces_as_ice_does_and_stirred_water_does_not);
    tcase_add_test(tests, air_creeps_along_a_tube_at_benjamins_speed);
    tcase_add_test(tests, the_grid_needs_little_correction_in_flight);
    tcase_add_loop_test(tests, no_random_throw_gains_energy, 1, 61);
    tcase_add_loop_test(tests, the_flight_follows_openfoam, 0, 2);
    tcase_add_test(tests, a_third_of_water_slows_the_spin_most);
    tcase_add_test(tests, a_row_is_judged_against_its_claim);
    tcase_add_test(tests, validation_fails_unless_every_row_is_as_claimed);
    tcase_add_test(tests, the_published_table_joins_a_series_but_hides_no_miss);
    return "validation";
}
