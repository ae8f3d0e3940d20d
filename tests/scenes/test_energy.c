/* The energy budget: docs/physics.md. */
#include "support/scenes.h"
#include "support/shell.h"
#include "support/suite.h"

static const char *const INTEGRATORS[] = {"semi-implicit", "verlet", "rk4", "euler"};
static const char THROW[] = "throw.height=0.3 throw.up=1.5 throw.forward=0.3 throw.angle=1.5";

static double lost_in_all(const struct session *session)
{
    return column_now(session, "lost_air_j") + column_now(session, "lost_table_j") +
           column_now(session, "lost_water_j");
}

START_TEST(with_ice_the_air_and_the_table_take_everything)
{
    struct session *session =
        play_scene("flip", "%s water.model=ice world.integrator=%s throw.spin=%d", THROW,
                   INTEGRATORS[_i % 4], 8 + 5 * (_i / 4));
    double start = column_now(session, "energy_j");
    play_until(session, 2);
    double fall = start - column_now(session, "energy_j");
    ck_assert_double_gt(fall, start / 2);
    assert_near(column_now(session, "lost_air_j") + column_now(session, "lost_table_j"), fall,
                0.01 * fall);
    session_destroy(session);
}
END_TEST

START_TEST(the_remainder_of_water_never_falls)
{
    struct session *session =
        play_scene("flip", "%s water.droplets=200 world.integrator=%s throw.spin=%d", THROW,
                   INTEGRATORS[_i % 3], 14 + 6 * (_i / 3));
    double start = column_now(session, "energy_j"), highest = 0;
    while (column_now(session, "t_s") < 1) {
        play_frame(session);
        highest = fmax(highest, column_now(session, "lost_water_j"));
        ck_assert_double_lt(highest - column_now(session, "lost_water_j"), 0.005 * start);
    }
    ck_assert_double_gt(highest, 0.05 * start);
    session_destroy(session);
}
END_TEST

START_TEST(the_remainder_shows_the_energy_that_explicit_euler_makes)
{
    struct session *session = play_scene(
        "flip", "%s water.droplets=200 world.integrator=euler world.dt=0.001 throw.spin=0", THROW);
    play_until(session, 0.25);
    double made =
        column_now(session, "mass_kg") * square(9.81) * column_now(session, "step_s") * 0.25 / 2;
    assert_near(column_now(session, "lost_water_j"), -made, 0.02 * made);
    session_destroy(session);
}
END_TEST

/* Calm water cannot flow out of the way, so it takes part in the blow as ice would. */
START_TEST(a_flat_blow_takes_one_less_e_squared)
{
    struct session *session = play_scene(
        "flip",
        "water.model=%s water.droplets=200 air.density=0 table.restitution=0.5 throw.angle=0 "
        "throw.spin=0 throw.forward=0 throw.up=0 throw.height=0.15",
        _i ? "fluid" : "ice");
    double kinetic = 0, momentum = 0;
    while (column_now(session, "table_impulse_n_s") == 0) {
        kinetic = column_now(session, "kinetic_j");
        momentum = column_now(session, "momentum_y_kg_m_s");
        play_frame(session);
    }
    double weight = column_now(session, "mass_kg") * 9.81, impulse = 0, stored = 0, lift = 0;
    for (; column_now(session, "table_impulse_n_s") > 0; play_frame(session)) {
        impulse += column_now(session, "table_impulse_n_s") - weight / 240;
        lift = column_now(session, "momentum_y_kg_m_s") - momentum;
        stored = fmax(stored, column_now(session, "elastic_j"));
        assert_near(column_now(session, "lost_water_j") / kinetic, 0, 0.01);
    }
    assert_near(column_now(session, "lost_table_j") / kinetic, 0.75, 0.05);
    assert_near(impulse, lift, 1e-3);
    ck_assert_double_gt(stored / kinetic, 0.5);
    session_destroy(session);
}
END_TEST

START_TEST(the_table_does_no_work_on_a_standing_bottle)
{
    static const char *const CONTENTS[] = {"water.model=ice", ""};
    struct session *session = play_scene(
        "flip",
        "%s water.droplets=100 world.integrator=%s throw.angle=0 throw.spin=0 throw.forward=0 "
        "throw.up=0 throw.height=auto",
        CONTENTS[_i / 4], INTEGRATORS[_i % 4]);
    play_until(session, 0.1);
    double weight = column_now(session, "mass_kg") * 9.81;
    assert_near(column_now(session, "lost_table_j"), 0, 1e-5);
    assert_near(column_now(session, "table_impulse_n_s") * 240 / weight, 1, 0.1);
    session_destroy(session);
}
END_TEST

START_TEST(kicks_and_new_settings_are_no_loss)
{
    struct error error;
    struct session *session = play_scene("flip", "%s water.model=ice world.integrator=rk4", THROW);
    play_until(session, 0.1);
    double lost = lost_in_all(session), energy = column_now(session, "energy_j");
    kick_body(session, (struct kick){.body = "bottle", .impulse = {0.1, 0.3}, .spin = 0.002});
    assert_ok(session_set(session, "world.gravity", "15", &error), error);
    assert_ok(session_set(session, "air.wind", "5", &error), error);
    assert_ok(session_set(session, "table.speed", "1", &error), error);
    ck_assert_double_gt(column_now(session, "energy_j"), 1.5 * energy);
    assert_near(lost_in_all(session), lost, 1e-12);
    play_until(session, 2);
    assert_near(column_now(session, "lost_water_j"), 0, 0.002 * energy);
    assert_ok(session_reset(session, &error), error);
    assert_near(lost_in_all(session), 0, 0);
    session_destroy(session);
}
END_TEST

START_TEST(the_work_of_springs_and_other_bodies_is_not_put_down_to_the_water)
{
    assert_shell(0, "printf '[world]\\nintegrator=verlet\\n[bottle]\\n[water]\\nmodel=ice\\n"
                    "[body.ball]\\nradius=0.03\\nmass=0.2\\nx=-0.2\\ny=0.15\\nvx=4\\n"
                    "[spring.s]\\nto=bottle\\nstiffness=5\\n' >struck.ini");
    struct session *session = play_scene("struck.ini", "throw.height=auto");
    double start = column_now(session, "bottle_energy_j");
    play_until(session, 1);
    double given = column_now(session, "bottle_energy_j") - start + lost_in_all(session);
    ck_assert_double_gt(given, 0.1);
    assert_near(column_now(session, "lost_water_j"), 0, 0.01 * given);
    session_destroy(session);
}
END_TEST

START_TEST(water_that_runs_to_the_low_side_lessens_the_tipping_angle)
{
    /* Held at a lean, its level surface moves the centre by r^2 tan(lean) / (4 depth). */
    struct session *session =
        play_scene("flip",
                   "bottle.shape=cylinder bottle.radius=0.03 bottle.height=0.2 bottle.mass=0.001 "
                   "bottle.held=yes water.fill=0.25 water.droplets=100 water.viscosity=0.3 "
                   "throw.angle=%g",
                   _i ? 0.4 : -0.4);
    play_until(session, 1);
    double aside = square(0.03) * tan(0.4) / (4 * 0.05), height = 0.025 + aside * tan(0.4) / 2;
    assert_near(column_now(session, "tipping_angle_rad"), atan((0.03 - aside) / height), 0.02);
    session_destroy(session);
}
END_TEST

START_TEST(the_losses_start_at_the_release)
{
    struct session *session = play_scene("flip", "water.droplets=100 throw.mode=swing");
    while (column_now(session, "phase") == PHASE_HELD) {
        assert_near(lost_in_all(session), 0, 0);
        play_frame(session);
    }
    double start = column_now(session, "energy_j") + lost_in_all(session);
    assert_near(lost_in_all(session), 0, 0.01 * start);
    play_until(session, column_now(session, "t_s") + 0.2);
    assert_near(column_now(session, "energy_j") + lost_in_all(session), start, 1e-12);
    session_destroy(session);
}
END_TEST

START_TEST(frozen_water_shares_by_its_inertia)
{
    /* A full cylinder has both centres at one point. */
    struct session *session = play_scene(
        "flip", "bottle.shape=cylinder bottle.radius=0.03 bottle.height=0.2 bottle.mass=0.02 "
                "bottle.centre=0.1 bottle.inertia=1e-4 water.model=ice water.fill=1 "
                "water.density=1000 throw.spin=10 throw.up=2 throw.forward=0 throw.height=0.5");
    double mass = 1000 * PI * square(0.03) * 0.2;
    double inertia = mass * (3 * square(0.03) + square(0.2)) / 12;
    assert_near(column_now(session, "shell_angular_momentum_kg_m2_s"), 1e-4 * 10, 1e-9);
    assert_near(column_now(session, "water_angular_momentum_kg_m2_s"), inertia * 10, 1e-9);
    assert_near(column_now(session, "shell_kinetic_j"), (0.02 * 4 + 1e-4 * 100) / 2, 1e-9);
    assert_near(column_now(session, "water_kinetic_j"), (mass * 4 + inertia * 100) / 2, 1e-9);
    assert_near(column_now(session, "tipping_angle_rad"), atan(0.03 / 0.1), 1e-9);
    session_destroy(session);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, with_ice_the_air_and_the_table_take_everything, 0, 12);
    tcase_add_loop_test(tests, the_remainder_of_water_never_falls, 0, 6);
    tcase_add_test(tests, the_remainder_shows_the_energy_that_explicit_euler_makes);
    tcase_add_loop_test(tests, a_flat_blow_takes_one_less_e_squared, 0, 2);
    tcase_add_loop_test(tests, the_table_does_no_work_on_a_standing_bottle, 0, 8);
    tcase_add_test(tests, kicks_and_new_settings_are_no_loss);
    tcase_add_test(tests, the_work_of_springs_and_other_bodies_is_not_put_down_to_the_water);
    tcase_add_loop_test(tests, water_that_runs_to_the_low_side_lessens_the_tipping_angle, 0, 2);
    tcase_add_test(tests, the_losses_start_at_the_release);
    tcase_add_test(tests, frozen_water_shares_by_its_inertia);
    return "scenes/energy";
}
