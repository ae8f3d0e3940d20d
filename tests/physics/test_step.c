#include <stdlib.h>
#include <string.h>

#include "support/specs.h"
#include "support/suite.h"

/* 1 kg on 100 N/m, drawn out by 0.1 m. */
static struct world_spec oscillator(enum integrator integrator, double fps, double damping)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    spec.integrator = integrator;
    spec.fps = fps;
    spec.dt = 1 / fps;
    add_body(&spec, "bob")->position.x = 1000.1;
    struct spring_spec *spring = add_spring(&spec, "", "bob");
    spring->length = 1000;
    spring->damping = damping;
    return spec;
}

static double error_after_a_second(enum integrator integrator, double fps)
{
    struct world_spec spec = oscillator(integrator, fps, 2);
    struct world *world = make_world(&spec);
    run_for(world, 1);
    double omega = sqrt(99);
    double x = 0.1 * exp(-1) * (cos(omega) + sin(omega) / omega);
    double v = -0.1 * exp(-1) * 100 / omega * sin(omega);
    struct motion now = world->bodies[0].now;
    world_destroy(world);
    return hypot(now.position.x - 1000 - x, (now.velocity.x - v) / 10);
}

START_TEST(each_integrator_keeps_its_order_with_damping)
{
    static const double ORDER[] = {[INTEGRATOR_SEMI_IMPLICIT] = 1,
                                   [INTEGRATOR_VERLET] = 2,
                                   [INTEGRATOR_RK4] = 4,
                                   [INTEGRATOR_EULER] = 1};
    enum integrator integrator = (enum integrator)_i;
    double ratio = error_after_a_second(integrator, 400) / error_after_a_second(integrator, 800);
    assert_near(log2(ratio), ORDER[integrator], 0.06);
}
END_TEST

static enum status run_until_it_stops(struct world *world, int frames, struct error *error)
{
    enum status status = STATUS_OK;
    while (status == STATUS_OK && world->clock.frame < frames) {
        status = world_advance_frame(world, error);
    }
    return status;
}

START_TEST(the_stable_step_is_sharp)
{
    bool too_long = _i == 1;
    struct world_spec spec = oscillator(INTEGRATOR_SEMI_IMPLICIT, too_long ? 4.9 : 5.1, 0);
    struct world *world = make_world(&spec);
    assert_near(world_stable_step(world), 0.2, 1e-12);
    struct error error;
    ck_assert_int_eq(run_until_it_stops(world, 500, &error),
                     too_long ? STATUS_UNSTABLE : STATUS_OK);
    ck_assert(!too_long || strstr(error.message, "stable step of 200 ms"));
    ck_assert_int_eq(world->clock.step, 0);
    ck_assert(fabs(world->bodies[0].now.position.x - 1000) < 10);
    world_destroy(world);
}
END_TEST

/* Each step multiplies the energy by exactly 1 + (omega h)^2. */
START_TEST(explicit_euler_gains_energy_until_it_is_stopped)
{
    struct world_spec spec = oscillator(INTEGRATOR_EULER, 100, 0);
    struct world *world = make_world(&spec);
    run_for(world, 1);
    struct totals totals = world_totals(world);
    assert_near(totals_energy(&totals), 0.5 * pow(1.01, 100), 1e-9);
    struct error error;
    ck_assert_int_eq(run_until_it_stops(world, 5000, &error), STATUS_UNSTABLE);
    ck_assert_ptr_nonnull(strstr(error.message, "explicit Euler"));
    world_destroy(world);
}
END_TEST

START_TEST(a_state_that_is_not_finite_stops_the_run)
{
    struct world_spec spec = oscillator(INTEGRATOR_RK4, 100, 0);
    spec.springs[0].stiffness = 1e300;
    struct world *world = make_world(&spec);
    struct error error;
    ck_assert_int_eq(world_advance_frame(world, &error), STATUS_UNSTABLE);
    assert_near(world->bodies[0].now.position.x, 1000.1, 0);
    ck_assert_int_eq((int)world->clock.frame, 0);
    world_destroy(world);
}
END_TEST

/* At rest it feels no drag, but it reaches its terminal speed within 0.1 ms. */
START_TEST(the_automatic_step_foresees_the_drag_of_a_fall)
{
    struct world_spec spec = plain_world();
    add_body(&spec, "feather")->quadratic_drag = 3.8e7;
    spec.air.density = 1.2;
    struct world *world = make_world(&spec);
    run_for(world, 0.02);
    assert_near(world->bodies[0].now.velocity.y, -sqrt(9.81 / 3.8e7), 1e-12);
    world_destroy(world);
}
END_TEST

/* Its mass is all near its centre, so it rocks hundreds of times faster than it bobs. */
START_TEST(the_automatic_step_follows_a_float_that_rocks)
{
    struct world_spec spec = plain_world();
    spec.pool.density = 1000;
    struct body_spec *raft = add_body(&spec, "raft");
    raft->shape = BODY_BOX;
    raft->width = 0.2;
    raft->inertia = 1e-8;
    raft->angle = 0.1;
    struct world *world = make_world(&spec);
    struct totals before = world_totals(world);
    run_for(world, 0.02);
    struct totals after = world_totals(world);
    assert_near(totals_energy(&after), totals_energy(&before), 1e-4);
    world_destroy(world);
}
END_TEST

/* The stable step is m / (c v) at the speed before the runaway. */
START_TEST(a_runaway_names_the_stable_step_of_its_last_good_frame)
{
    static const struct {
        double drag;
        const char *words;
    } CASES[] = {{1e3, "stable step of 0.1 ms; lower world.dt"}, {1e9, "1e-07 ms would take"}};
    struct world_spec spec = plain_world();
    spec.dt = 1e-3;
    spec.air.density = 1.2;
    struct body_spec *bullet = add_body(&spec, "bullet");
    bullet->velocity.x = 10;
    bullet->quadratic_drag = CASES[_i].drag;
    struct world *world = make_world(&spec);
    struct error error;
    ck_assert_int_eq(world_advance_frame(world, &error), STATUS_UNSTABLE);
    ck_assert_msg(strstr(error.message, CASES[_i].words), "%s", error.message);
    world_destroy(world);
}
END_TEST

START_TEST(a_frame_is_cut_into_equal_steps)
{
    struct world_spec spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    spec.dt = 0.001;
    struct world *world = make_world(&spec);
    struct error error;
    ck_assert_int_eq(world->clock.steps, 5);
    assert_ok(world_step(world, &error), error);
    assert_near(world->clock.time, 1.0 / 1200, 1e-18);
    assert_ok(world_advance_frame(world, &error), error);
    assert_near(world->clock.time, 1.0 / 240, 0);
    world_destroy(world);
}
END_TEST

static void assert_refused(struct world_spec spec, const char *words)
{
    struct world *world;
    struct error error;
    enum status status = world_create(&spec, (struct world_options){0}, &world, &error);
    ck_assert_int_eq(status, strstr(words, "throw.") ? STATUS_BAD_THROW : STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, words), "'%s' lacks '%s'", error.message, words);
    spec_free(&spec);
}

START_TEST(impossible_steps_are_refused_by_name)
{
    struct world_spec spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    spec.dt = 0.01;
    assert_refused(spec, "world.fps");

    spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    spec.dt = 1e-9;
    assert_refused(spec, "steps a frame");
}
END_TEST

START_TEST(impossible_worlds_are_refused_by_name)
{
    struct world_spec spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    add_spring(&spec, "bob", "rob");
    assert_refused(spec, "spring.coil: no body is named 'rob'");

    spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    add_spring(&spec, "bob", "bob");
    assert_refused(spec, "both its ends");

    spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    add_load(&spec, "");
    assert_refused(spec, "force.push");

    spec = oscillator(INTEGRATOR_VERLET, 240, 0);
    add_pivot(&spec, "bob", (vec2){0, 0});
    add_pivot(&spec, "bob", (vec2){1, 0});
    assert_refused(spec, "already pins");

    spec = plain_world();
    add_bottle(&spec, CONTENTS_ICE)->water.volume = 1e-3;
    assert_refused(spec, "water.volume");

    spec = plain_world();
    spec.table.present = true;
    add_bottle(&spec, CONTENTS_ICE)->throw.height = 0.01;
    assert_refused(spec, "throw.height");

    spec = plain_world();
    add_bottle(&spec, CONTENTS_FLUID)->water.droplets = MAX_DROPLETS;
    add_bottle(&spec, CONTENTS_FLUID);
    assert_refused(spec, "limit is 200000");
}
END_TEST

START_TEST(a_snapshot_replays_a_landing_bit_for_bit)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    add_bottle(&spec, (enum contents_model)_i)->throw =
        (struct throw_spec){.spin = 9, .angle = 1, .height = 0.2};
    struct world *world = make_world(&spec);
    size_t size = world_snapshot_size(world);
    unsigned char *start = malloc(size);
    run_for(world, 0.05);
    world_save(world, start);

    run_for(world, 0.25);
    ck_assert(world->bottles[0].flight.touched);
    struct totals first = world_totals(world);
    world_restore(world, start);
    run_for(world, 0.25);
    struct totals second = world_totals(world);
    ck_assert_mem_eq(&first, &second, sizeof first);
    free(start);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_integrator_keeps_its_order_with_damping, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, the_stable_step_is_sharp, 0, 2);
    tcase_add_test(tests, explicit_euler_gains_energy_until_it_is_stopped);
    tcase_add_test(tests, a_state_that_is_not_finite_stops_the_run);
    tcase_add_test(tests, the_automatic_step_foresees_the_drag_of_a_fall);
    tcase_add_test(tests, the_automatic_step_follows_a_float_that_rocks);
    tcase_add_loop_test(tests, a_runaway_names_the_stable_step_of_its_last_good_frame, 0, 2);
    tcase_add_test(tests, a_frame_is_cut_into_equal_steps);
    tcase_add_test(tests, impossible_steps_are_refused_by_name);
    tcase_add_test(tests, impossible_worlds_are_refused_by_name);
    tcase_add_loop_test(tests, a_snapshot_replays_a_landing_bit_for_bit, 0, CONTENTS_COUNT);
    return "physics/step";
}
