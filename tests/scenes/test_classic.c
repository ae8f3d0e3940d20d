/* The classic model, `pendulum` and `ringdown`: its numbers, and the faults that it usually has.
 * Tests that loop over STEPS hold the error to a bound that shrinks with the step. */
#include <stdio.h>
#include <string.h>

#include "support/scenes.h"
#include "support/suite.h"

static const double STEPS[] = {1e-3, 2.5e-4};
static const char *const INTEGRATORS[] = {"semi-implicit", "verlet", "rk4", "euler"};

/* Of droplet j, from 1. */
static double height_of(const struct session *session, int j)
{
    char name[32];
    snprintf(name, sizeof name, "water%d_y", j - 1);
    return column_now(session, name);
}

static double rest_height(int j)
{
    return j * 0.012 - (0.01 * 9.8 / 100) * j * (21 - j) / 2;
}

static void assert_in_order_on_the_axis(const struct session *session)
{
    const struct bottle *bottle = &session_world(session)->bottles[0];
    double below = 0;
    for (int j = 0; j < 10; j++) {
        vec3 at = bottle->contents->kind->particle(bottle->contents, bottle->body, j).position;
        vec2 local = body_to_local(bottle->body, (vec2){at.x, at.y});
        assert_near(local.x, 0, 1e-5);
        assert_near(local.y, clamp(local.y, below, 0.12), 1e-9);
        below = local.y;
    }
}

START_TEST(it_rests_at_the_rest_heights)
{
    assert_near(rest_height(1), 2.2e-3, 1e-15);
    assert_near(rest_height(2), 5.38e-3, 1e-15);
    assert_near(rest_height(10), 66.1e-3, 1e-15);
    struct session *session =
        play_scene("pendulum", "throw.angle=0 world.integrator=%s", INTEGRATORS[_i]);
    ck_assert_double_le(session_world(session)->clock.dt, 1e-3);
    for (int second = 0; second < 2; second++) {
        play_until(session, second);
        for (int j = 1; j <= 10; j++) {
            assert_near(height_of(session, j), rest_height(j), 1e-12);
        }
    }
    assert_comparison(session, "top", 0.0661, 1e-12);
    session_destroy(session);
}
END_TEST

START_TEST(soft_springs_leave_the_lowest_on_the_stop)
{
    const struct {
        double stiffness;
        int on_stop;
    } cases[] = {{81.8, 0}, {81.6, 1}, {45, 5}, {10, 9}};
    struct session *session =
        play_scene("pendulum", "throw.angle=0 chain.stiffness=%g", cases[_i].stiffness);
    play_until(session, 1);
    for (int j = 1; j <= 10; j++) {
        ck_assert_int_eq(fabs(height_of(session, j)) < 1e-9, j <= cases[_i].on_stop);
    }
    assert_near(height_of(session, 10), comparison_named(session, "top").theory, 1e-9);
    session_destroy(session);
}
END_TEST

START_TEST(it_starts_settled_at_any_angle)
{
    struct session *session = play_scene("pendulum", "bottle.held=yes throw.angle=%d", _i);
    double top = height_of(session, 10);
    play_until(session, 0.5);
    assert_near(top, _i == 1 ? 0.12 - 55 * 0.00098 * cos(1) : 0.12, 1e-12);
    assert_near(height_of(session, 10), top, 1e-9);
    session_destroy(session);
}
END_TEST

/* Semi-implicit Euler is fast by (omega dt)^2 / 24. */
START_TEST(each_mode_has_its_frequency)
{
    int mode = _i / 2 + 1;
    double dt = STEPS[_i % 2];
    double omega = 200 * sin((2 * mode - 1) * PI / 42);
    assert_near(omega, mode == 1 ? 14.946019 : mode == 10 ? 197.76617 : omega, 5e-6);
    struct session *session = play_scene(
        "ringdown", "chain.damping=0 chain.mode=%d chain.amplitude=0.1mm world.dt=%g world.fps=%g",
        mode, dt, 1 / dt);
    play_until(session, 20 / omega);
    assert_comparison(session, "period", omega, omega * square(omega * dt) / 20);
    session_destroy(session);
}
END_TEST

START_TEST(small_swings_have_their_period)
{
    double dt = STEPS[_i % 2];
    struct session *session = play_scene("pendulum", "throw.angle=0.001 water.model=%s world.dt=%g",
                                         _i < 2 ? "none" : "chain", dt);
    play_until(session, 3);
    assert_comparison(session, "period", _i < 2 ? 0.732886 : 0.679101, 6e-7 + 3 * dt * dt);
    session_destroy(session);
}
END_TEST

START_TEST(one_kick_gives_25_rad_s)
{
    struct session *session = play_scene("pendulum", "throw.angle=0 water.model=none");
    kick_body(session, (struct kick){"bottle", .spin = 0.05});
    assert_near(column_now(session, "omega_rad_s"), 25, 1e-12);
    session_destroy(session);
}
END_TEST

START_TEST(a_click_kicks_in_proportion_to_its_lever)
{
    struct session *session = play_scene("pendulum", "throw.angle=0 water.model=none");
    kick_body(session,
              (struct kick){"bottle", {0, 1}, .off_centre = true, .at = {0.01 * _i, 0.05}});
    assert_near(column_now(session, "omega_rad_s"), 0.01 * _i / 0.002, 1e-12);
    session_destroy(session);
}
END_TEST

START_TEST(a_kick_is_shared_with_the_chain)
{
    struct session *session = play_scene("pendulum", "throw.angle=0");
    double inertia = 0.002;
    for (int j = 1; j <= 10; j++) {
        inertia += 0.01 * square(0.09 - rest_height(j));
    }
    kick_body(session, (struct kick){"bottle", .spin = 0.05});
    assert_near(column_now(session, "omega_rad_s"), 0.05 / inertia, 1e-9);
    session_destroy(session);
}
END_TEST

START_TEST(it_loops_above_17_146_rad_s)
{
    double dt = STEPS[_i % 2];
    double spin = 17.146 + (_i < 2 ? 1 : -1) * (5e-4 + dt);
    struct session *session =
        play_scene("pendulum", "throw.angle=0 water.model=none world.dt=%g", dt);
    kick_body(session, (struct kick){"bottle", .spin = 0.002 * spin});
    play_until(session, 2);
    ck_assert_int_eq(column_now(session, "theta_rad") > PI, _i < 2);
    session_destroy(session);
}
END_TEST

START_TEST(the_stable_step_is_6_219_ms)
{
    double dt = _i ? 6.24e-3 : 6.2e-3;
    struct session *session =
        play_scene("ringdown",
                   "chain.damping=2 chain.mode=10 chain.amplitude=1e-6 world.fps=%.17g world.dt=%g",
                   1 / dt, dt);
    assert_near(world_stable_step(session_world(session)), 6.219e-3, 5e-7);
    struct error error;
    enum status status = session_seek(session, (struct moment){3000, 0}, &error);
    ck_assert_int_eq(status, _i ? STATUS_UNSTABLE : STATUS_OK);
    if (status == STATUS_OK) {
        assert_near(height_of(session, 10), rest_height(10), 1e-9);
    } else {
        ck_assert_msg(strstr(error.message, "6.219 ms"), "%s", error.message);
    }
    session_destroy(session);
}
END_TEST

START_TEST(it_rings_down_by_the_closed_form)
{
    double dt = STEPS[_i];
    struct session *session = play_scene("ringdown", "world.dt=%g", dt);
    const double omega = 14.912528;
    while (!session_is_finished(session)) {
        play_frame(session);
        double t = column_now(session, "t_s");
        double ring = 0.01 * exp(-t) * (cos(omega * t) + sin(omega * t) / omega);
        assert_near(height_of(session, 10), rest_height(10) + ring, 0.1 * dt);
    }
    assert_comparison(session, "period", omega, 8 * dt);
    assert_comparison(session, "decay", 1.0, 1.2 * dt);
    session_destroy(session);
}
END_TEST

START_TEST(explicit_euler_goes_over_the_top)
{
    struct session *session =
        play_scene("pendulum", "water.model=none throw.angle=0.1 world.integrator=euler "
                               "world.fps=60 world.dt=0.01667");
    while (fabs(column_now(session, "theta_rad")) < PI && column_now(session, "t_s") < 10) {
        play_frame(session);
    }
    assert_near(column_now(session, "t_s"), 6, 0.75);
    session_destroy(session);
}
END_TEST

/* Springs found from half-updated positions would act as a negative drag. */
START_TEST(without_damping_it_neither_gains_nor_loses)
{
    struct session *session =
        play_scene("ringdown", "chain.damping=0 world.integrator=%s", INTEGRATORS[_i]);
    play_until(session, 10);
    assert_near(comparison_named(session, "decay").measured, 0, 1e-6);
    session_destroy(session);
}
END_TEST

/* A wider swing would throw the lowest droplet against the base, which takes energy. */
START_TEST(swinging_without_damping_keeps_its_energy)
{
    const double order[] = {1, 2, 4}, bound[] = {1.5, 10, 3e4};
    double dt = STEPS[_i % 2];
    struct session *session =
        play_scene("pendulum", "chain.damping=0 throw.angle=0.3 world.integrator=%s world.dt=%g",
                   INTEGRATORS[_i / 2], dt);
    double energy = column_now(session, "energy_j");
    play_until(session, 3);
    assert_near(column_now(session, "energy_j"), energy,
                0.025 * bound[_i / 2] * pow(dt, order[_i / 2]));
    session_destroy(session);
}
END_TEST

START_TEST(hard_kicks_leave_the_droplets_in_order)
{
    struct session *session =
        play_scene("pendulum", "chain.damping=0 chain.stiffness=%d world.integrator=%s",
                   _i % 2 ? 10 : 100, INTEGRATORS[_i / 2]);
    for (int frame = 0; frame < 480; frame++) {
        if (frame % 60 == 0) {
            kick_body(session, (struct kick){"bottle", .spin = frame % 180 ? 0.05 : -0.1});
        }
        play_frame(session);
        assert_in_order_on_the_axis(session);
    }
    session_destroy(session);
}
END_TEST

START_TEST(stiff_springs_stop_the_run_or_shorten_the_step)
{
    struct session *session = play_scene(
        "pendulum", "chain.stiffness=1e5 chain.damping=0 world.dt=%s", _i ? "auto" : "1ms");
    struct error error;
    enum status status = session_seek(session, (struct moment){120, 0}, &error);
    ck_assert_int_eq(status, _i ? STATUS_OK : STATUS_UNSTABLE);
    ck_assert(isfinite(column_now(session, "energy_j")));
    assert_in_order_on_the_axis(session);
    ck_assert_int_eq(session_set(session, "chain.damping", "-1", &error), STATUS_BAD_INPUT);
    session_destroy(session);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_rests_at_the_rest_heights, 0, 4);
    tcase_add_loop_test(tests, soft_springs_leave_the_lowest_on_the_stop, 0, 4);
    tcase_add_loop_test(tests, it_starts_settled_at_any_angle, 1, 4);
    tcase_add_loop_test(tests, each_mode_has_its_frequency, 0, 20);
    tcase_add_loop_test(tests, small_swings_have_their_period, 0, 4);
    tcase_add_test(tests, one_kick_gives_25_rad_s);
    tcase_add_loop_test(tests, a_click_kicks_in_proportion_to_its_lever, -1, 3);
    tcase_add_test(tests, a_kick_is_shared_with_the_chain);
    tcase_add_loop_test(tests, it_loops_above_17_146_rad_s, 0, 4);
    tcase_add_loop_test(tests, the_stable_step_is_6_219_ms, 0, 2);
    tcase_add_loop_test(tests, it_rings_down_by_the_closed_form, 0, 2);
    tcase_add_test(tests, explicit_euler_goes_over_the_top);
    tcase_add_loop_test(tests, without_damping_it_neither_gains_nor_loses, 0, 3);
    tcase_add_loop_test(tests, swinging_without_damping_keeps_its_energy, 0, 6);
    tcase_add_loop_test(tests, hard_kicks_leave_the_droplets_in_order, 0, 6);
    tcase_add_loop_test(tests, stiff_springs_stop_the_run_or_shorten_the_step, 0, 2);
    return "the classic model";
}
