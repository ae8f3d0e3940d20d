/* The scenes of rigid bodies, against their closed forms. Tests that loop over STEPS hold the
 * error to a bound that shrinks with the step; the others' answers are exact at any step. */
#include <string.h>

#include "support/scenes.h"
#include "support/suite.h"

static const double STEPS[] = {1e-3, 2.5e-4};
static const double LONG_STEPS[] = {0.01, 0.0025}; /* for RK4, whose error must be seen */
static const char *const INTEGRATORS[] = {"euler", "semi-implicit", "verlet", "rk4"};
static const double G = 9.81;

START_TEST(each_apex_is_e_squared_of_the_last)
{
    double e = _i < 2 ? 0.8 : 0.5, dt = STEPS[_i % 2];
    struct session *session = play_scene("bounce", "table.restitution=%g world.dt=%g", e, dt);
    play_to_end(session);
    assert_comparison(session, "apex", e * e, 100 * dt * dt);
    assert_near(column_now(session, "ball_vx_m_s"), 0.5, 1e-12);
    session_destroy(session);
}
END_TEST

START_TEST(an_elastic_ball_keeps_its_energy_over_50_bounces)
{
    struct session *session =
        play_scene("bounce", "table.restitution=1 ball.y=0.15 world.dt=%g", STEPS[_i]);
    double energy = column_now(session, "energy_j");
    play_until(session, 100 * sqrt(2 * 0.1 / G));
    assert_near(column_now(session, "energy_j"), energy, 10 * square(STEPS[_i]) * energy);
    assert_near(column_now(session, "ball_y_m"), 0.15, 1e-4);
    session_destroy(session);
}
END_TEST

START_TEST(collisions_share_momentum)
{
    struct session *session = play_scene("collide", "cue.mass=%d", _i ? 3 : 1);
    struct totals start = world_totals(session_world(session));
    play_to_end(session);
    struct totals end = world_totals(session_world(session));
    assert_comparison(session, "cue", _i ? 0.55 : 0.1, 1e-12);
    assert_comparison(session, "ball", _i ? 1.35 : 0.9, 1e-12);
    assert_near(vec2_length(vec2_sub(end.momentum, start.momentum)), 0, 1e-12);
    assert_near(end.angular_momentum, start.angular_momentum, 1e-9);
    ck_assert_double_lt(end.kinetic, start.kinetic);
    ck_assert_double_gt(fabs(column_now(session, "plank_omega_rad_s")), 0.5);
    ck_assert_double_gt(fabs(column_now(session, "wheel_omega_rad_s")), 0.1);
    session_destroy(session);
}
END_TEST

START_TEST(coincident_centres_part_without_a_bang)
{
    struct session *session = play_scene("collide", "cue.x=0 cue.vx=0");
    play_until(session, 1);
    double apart = hypot(column_now(session, "cue_x_m") - column_now(session, "ball_x_m"),
                         column_now(session, "cue_y_m") - column_now(session, "ball_y_m"));
    assert_near(apart, 0.3, 1e-3);
    assert_near(column_now(session, "cue_speed_m_s"), 0, 1e-9);
    session_destroy(session);
}
END_TEST

START_TEST(a_bullet_does_not_pass_a_thin_wall)
{
    struct session *session = play_scene(
        "collide", "puck.radius=2mm puck.vx=1000 plank.width=1mm plank.fixed=yes puck.friction=0");
    play_until(session, 0.01);
    ck_assert_double_lt(column_now(session, "puck_x_m"), 0);
    assert_near(column_now(session, "puck_vx_m_s"), -800, 1e-6);
    session_destroy(session);
}
END_TEST

START_TEST(a_stack_rests)
{
    struct session *session = play_scene(
        "collide", "world.gravity=9.81 table.present=yes table.height=-1 crate.vx=0 crate.spin=0 "
                   "crate.y=-0.85 plank.width=0.25 plank.x=-1.2 plank.y=-0.4 puck.shape=box "
                   "puck.width=0.2 puck.height=0.2 puck.y=0 puck.vx=0 cue.vx=0 cue.x=3 ball.x=2");
    play_until(session, 3);
    assert_near(column_now(session, "puck_x_m"), -1.2, 1e-5);
    assert_near(column_now(session, "puck_y_m"), 0, 1e-5);
    assert_near(column_now(session, "puck_speed_m_s"), 0, 1e-6);
    session_destroy(session);
}
END_TEST

START_TEST(a_force_and_an_impulse_give_the_same_speed)
{
    struct session *session = play_scene("impulse", "world.integrator=%s", INTEGRATORS[_i]);
    play_until(session, 2.25);
    assert_near(column_now(session, "kicked_y_m"), 5, 0);
    kick_body(session,
              (struct kick){"kicked", .impulse = {session_settings(session)->scene.push, 0}});
    play_until(session, 2.75);
    assert_comparison(session, "blown", 5.0, 1e-9);
    assert_comparison(session, "kicked", 5.0, 1e-12);
    assert_near(column_now(session, "kicked_vy_m_s"), -G / 2, 1e-9);
    play_until(session, 6);
    assert_near(column_now(session, "blown_x_m"), 5, 4.601);
    assert_near(column_now(session, "kicked_x_m"), 5, 4.601);
    session_destroy(session);
}
END_TEST

START_TEST(a_shot_in_a_vacuum_has_its_range_and_drop)
{
    double dt = LONG_STEPS[_i];
    struct session *session =
        play_scene("cannon", "air.density=0 shot.azimuth=0.3 world.dt=%g world.fps=%g", dt, 1 / dt);
    play_to_end(session);
    assert_comparison(session, "range", 1600 * sin(70 * DEGREE) / G, 2 * dt * dt);
    assert_comparison(session, "drop", G * 400 / (2 * 1600), 2 * dt * dt);
    session_destroy(session);
}
END_TEST

START_TEST(the_solved_aim_hits)
{
    const char *const cases[] = {"air.density=0", "aim.high=no", "aim.high=yes",
                                 "target.x=-40 target.y=20 air.wind=6"};
    struct session *session = play_scene("cannon", "%s", cases[_i]);
    struct error error;
    assert_ok(session_aim(session, &error), error);
    play_until(session, 8);
    assert_near(comparison_named(session, "miss").measured, 0, 0.02);
    const struct body_spec *shot = &session_settings(session)->world.bodies[0];
    if (_i == 0) {
        assert_near(shot->elevation, asin(G * hypot(100, 12) / 1600) / 2, 1e-5);
        assert_near(shot->azimuth, atan2(12, 100), 1e-6);
    }
    ck_assert(_i != 2 || shot->elevation > 45 * DEGREE);
    session_destroy(session);
}
END_TEST

START_TEST(a_target_out_of_reach_is_named)
{
    struct session *session = play_scene("cannon", "target.x=500");
    struct error error;
    ck_assert_int_eq(session_aim(session, &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, "out of reach"), "%s", error.message);
    session_destroy(session);
}
END_TEST

static const double GM = 6.673e-11 * 5.98e24;

START_TEST(an_orbit_obeys_newton_and_kepler)
{
    double dt = _i ? 2.5 : 10;
    struct session *session = play_scene("orbit", "world.dt=%g world.fps=%g", dt, 1 / dt);
    assert_near(GM / square(6.38e6), 9.8035, 5e-5);
    play_frame(session);
    /* The field has a kink at the surface, which some of RK4's stages dip under. */
    assert_comparison(session, "surface", GM / square(6.38e6), 3e-6 * dt * dt);
    assert_near(comparison_named(session, "aloft").measured, GM / square(8e6), 1e-6 * dt * dt);
    play_to_end(session);
    double axis = 1 / (2 / 8e6 - square(8200) / GM);
    assert_comparison(session, "period", 2 * PI * sqrt(pow(axis, 3) / GM), 2e-4 * dt * dt);
    session_destroy(session);
}
END_TEST

/* The distance from the exact circle's place after a third of a turn. */
static double orbit_error(const char *integrator, double dt)
{
    double speed = sqrt(GM / 8e6), angle = 2400 * speed / 8e6;
    struct session *session = play_scene(
        "orbit", "satellite.vy=%.17g world.integrator=%s world.dt=%g", speed, integrator, dt);
    play_until(session, 2400);
    double error = hypot(column_now(session, "satellite_x_m") - 8e6 * cos(angle),
                         column_now(session, "satellite_y_m") - 8e6 * sin(angle));
    session_destroy(session);
    return error;
}

START_TEST(the_integrators_have_orders_1_1_2_and_4)
{
    const double orders[] = {1, 1, 2, 4};
    double ratio = orbit_error(INTEGRATORS[_i], 10) / orbit_error(INTEGRATORS[_i], 5);
    assert_near(log2(ratio), orders[_i], 0.03);
}
END_TEST

START_TEST(a_block_slips_at_its_angle_and_a_disc_rolls)
{
    const double tilts[] = {atan(0.5) - 1e-3, atan(0.5) + 1e-3, 30 * DEGREE};
    double a = tilts[_i];
    struct session *session = play_scene("incline", "water.droplets=60 world.tilt=%.17g", a);
    play_to_end(session);
    assert_comparison(session, "block", _i ? G * (sin(a) - 0.3 * cos(a)) : 0, 1e-6);
    assert_comparison(session, "wheel", 2 * G * sin(a) / 3, 1e-6);
    assert_near(column_now(session, "wheel_omega_rad_s") * 0.1,
                -column_now(session, "wheel_vx_m_s"), 1e-6);
    ck_assert(_i > 0 || fabs(column_now(session, "block_x_m")) < 1e-9);
    session_destroy(session);
}
END_TEST

START_TEST(drag_leads_to_terminal_speeds)
{
    double dt = LONG_STEPS[_i];
    struct session *session = play_scene("drag", "world.dt=%g world.fps=100", dt);
    double linear = G / 2, quadratic = sqrt(G / 0.2);
    play_until(session, 1);
    assert_near(column_now(session, "linear_vy_m_s"), linear * expm1(-2), pow(dt, 4));
    assert_near(column_now(session, "quadratic_vy_m_s"), -quadratic * tanh(G / quadratic),
                pow(dt, 4));
    play_to_end(session);
    assert_comparison(session, "free", G, 1e-9);
    assert_comparison(session, "linear", linear, 1e-5);
    assert_comparison(session, "quadratic", quadratic, 1e-5);
    session_destroy(session);
}
END_TEST

START_TEST(a_box_floats_by_archimedes)
{
    double dt = STEPS[_i];
    struct session *session = play_scene("float", "water.model=ice pool.drag=0 world.dt=%g", dt);
    play_until(session, 12 * 2 * PI * sqrt(0.06 / G));
    assert_comparison(session, "draught", 0.06, 3e-5);
    assert_comparison(session, "period", 2 * PI * sqrt(0.06 / G), 4 * dt * dt);
    session_destroy(session);
}
END_TEST

START_TEST(springs_follow_their_closed_forms)
{
    double dt = LONG_STEPS[_i], bound = 20 * pow(dt, 4);
    struct session *session = play_scene("spring", "world.dt=%g world.fps=100", dt);
    play_until(session, 1.01);
    double w = sqrt(16 - 0.16), r = sqrt(100 - 16), t = 1.01;
    assert_near(column_now(session, "under_x_m"),
                0.8 * exp(-0.4 * t) * (cos(w * t) + 0.4 / w * sin(w * t)), bound);
    assert_comparison(session, "critical", 0.8 * 5 * exp(-4), bound);
    assert_comparison(session, "over", 0.8 * exp(-10) * (cosh(r) + 10 / r * sinh(r)), bound);
    play_to_end(session);
    assert_comparison(session, "under", 2 * PI / w, 1e-5);
    session_destroy(session);
}
END_TEST

/* The peak is F / (c sqrt(k/m - gamma^2)), at W^2 = k/m - 2 gamma^2. */
START_TEST(a_driven_spring_peaks_at_resonance)
{
    double drive = sqrt(16 - 2 * 0.64) + 0.1 * _i, peak = 5 / (1.6 * sqrt(16 - 0.64));
    struct session *session =
        play_scene("spring", "drive.angular_frequency=%.17g world.dt=auto world.fps=100", drive);
    play_until(session, 20);
    assert_comparison(session, "driven", 5 / hypot(16 - drive * drive, 1.6 * drive), 1e-5);
    ck_assert_int_eq(comparison_named(session, "driven").measured > peak - 1e-5, _i == 0);
    session_destroy(session);
}
END_TEST

/* The rim's acceleration is measured by differences between frames. */
START_TEST(a_torque_spins_a_wheel)
{
    double dt = LONG_STEPS[_i];
    struct session *session = play_scene("spinner", "world.fps=%g", 1 / dt);
    play_to_end(session);
    assert_comparison(session, "alpha", 0.25 / (2 * 0.25 / 2), 1e-9);
    assert_comparison(session, "tangential", 0.5, 10 * dt * dt);
    assert_comparison(session, "normal", square(4 - dt) * 0.5, 12 * dt * dt);
    session_destroy(session);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_apex_is_e_squared_of_the_last, 0, 4);
    tcase_add_loop_test(tests, an_elastic_ball_keeps_its_energy_over_50_bounces, 0, 2);
    tcase_add_loop_test(tests, collisions_share_momentum, 0, 2);
    tcase_add_test(tests, coincident_centres_part_without_a_bang);
    tcase_add_test(tests, a_bullet_does_not_pass_a_thin_wall);
    tcase_add_test(tests, a_stack_rests);
    tcase_add_loop_test(tests, a_force_and_an_impulse_give_the_same_speed, 0, 4);
    tcase_add_loop_test(tests, a_shot_in_a_vacuum_has_its_range_and_drop, 0, 2);
    tcase_add_loop_test(tests, the_solved_aim_hits, 0, 4);
    tcase_add_test(tests, a_target_out_of_reach_is_named);
    tcase_add_loop_test(tests, an_orbit_obeys_newton_and_kepler, 0, 2);
    tcase_add_loop_test(tests, the_integrators_have_orders_1_1_2_and_4, 0, 4);
    tcase_add_loop_test(tests, a_block_slips_at_its_angle_and_a_disc_rolls, 0, 3);
    tcase_add_loop_test(tests, drag_leads_to_terminal_speeds, 0, 2);
    tcase_add_loop_test(tests, a_box_floats_by_archimedes, 0, 2);
    tcase_add_loop_test(tests, springs_follow_their_closed_forms, 0, 2);
    tcase_add_loop_test(tests, a_driven_spring_peaks_at_resonance, -1, 2);
    tcase_add_loop_test(tests, a_torque_spins_a_wheel, 0, 2);
    return "mechanics scenes";
}
