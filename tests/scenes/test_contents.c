/* The chain and the balls in a thrown bottle. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "physics/contents/chain.h"
#include "support/specs.h"
#include "support/suite.h"

static const enum contents_model MODELS[] = {CONTENTS_CHAIN, CONTENTS_BALLS};

static struct world_spec thrown(enum contents_model model, enum integrator integrator)
{
    struct world_spec spec = plain_world();
    spec.integrator = integrator;
    add_bottle(&spec, model)->throw =
        (struct throw_spec){.spin = 20, .up = 2.5, .forward = 0.3, .height = 0.3, .angle = 1.5};
    return spec;
}

static vec3 place_in_bottle(const struct world *world, int index)
{
    const struct bottle *bottle = &world->bottles[0];
    vec3 at = bottle->contents->kind->particle(bottle->contents, bottle->body, index).position;
    vec2 local = body_to_local(bottle->body, (vec2){at.x, at.y});
    return (vec3){local.x, local.y, at.z};
}

static void assert_inside(const struct world *world)
{
    const struct bottle *bottle = &world->bottles[0];
    for (int i = 0; i < bottle->contents->count; i++) {
        vec3 at = place_in_bottle(world, i);
        ck_assert_double_gt(vessel_clearance(&bottle->vessel, at, NULL), -1e-9);
        if (bottle->model == CONTENTS_CHAIN) {
            assert_near(at.x, 0, 2e-5);
            ck_assert(i == 0 || at.y > place_in_bottle(world, i - 1).y - 1e-9);
        }
    }
}

START_TEST(flight_conserves_momentum_and_gains_no_energy)
{
    enum integrator integrator = (enum integrator)(_i % INTEGRATOR_COUNT);
    struct world_spec spec = thrown(MODELS[_i / INTEGRATOR_COUNT], integrator);
    spec.bottles[0].mass = _i % 2 ? 0.009 : 0.3;
    struct world *world = make_world(&spec);
    struct totals start = world_totals(world);
    bool euler = integrator == INTEGRATOR_EULER;
    while (world->clock.time < 0.5) {
        run_for(world, 1.0 / 240);
        struct totals now = world_totals(world);
        assert_near(now.momentum.x, start.momentum.x, 1e-12);
        assert_near(now.momentum.y, start.momentum.y - now.mass * 9.81 * world->clock.time, 1e-11);
        assert_near(now.angular_momentum / start.angular_momentum, 1, euler ? 0.1 : 1e-5);
        ck_assert(euler || totals_energy(&now) < totals_energy(&start) + 0.005 * start.kinetic);
        assert_inside(world);
    }
    ck_assert_double_gt(world_totals(world).inertia, 1.02 * start.inertia);
    world_destroy(world);
}
END_TEST

START_TEST(they_stay_inside_through_a_landing)
{
    struct world_spec spec = thrown(MODELS[_i % 2], INTEGRATOR_SEMI_IMPLICIT);
    spec.table.present = true;
    spec.bottles[0].throw.spin = 5 + 5.5 * _i;
    spec.bottles[0].balls.count = _i + 1;
    struct world *world = make_world(&spec);
    struct totals start = world_totals(world);
    while (world->clock.time < 1.5) {
        run_for(world, 1.0 / 240);
        assert_inside(world);
    }
    struct totals end = world_totals(world);
    ck_assert_double_lt(totals_energy(&end), totals_energy(&start) / 2);
    world_destroy(world);
}
END_TEST

START_TEST(a_standing_bottle_stays)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    add_bottle(&spec, MODELS[_i % 2])->chain.stiffness = _i < 2 ? 100 : 10;
    struct world *world = make_world(&spec);
    struct totals start = world_totals(world);
    run_for(world, 2);
    struct totals end = world_totals(world);
    assert_near(vec2_length(vec2_sub(end.centre, start.centre)), 0, 1e-4);
    ck_assert_int_eq(world->bottles[0].flight.phase, PHASE_UPRIGHT);
    world_destroy(world);
}
END_TEST

/* A lone ball is nudged across a held box, far from any floor. */
START_TEST(a_ball_rebounds_by_its_restitution)
{
    const double restitution[] = {0.2, 0.75, 1};
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    spec.integrator = INTEGRATOR_RK4;
    spec.dt = 5e-6;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_BALLS);
    bottle->vessel =
        (struct vessel_spec){.shape = VESSEL_BOX, .width = 0.1, .height = 0.1, .depth = 0.1};
    bottle->held = true;
    bottle->balls = (struct balls_spec){1, 0.03, 0.05, restitution[_i]};
    bottle->water.nudge = 1;
    struct world *world = make_world(&spec);
    run_for(world, 0.04);
    assert_near(world_totals(world).momentum.x / 0.05, -restitution[_i], 0.003);
    world_destroy(world);
}
END_TEST

/* Far above the speed that its spring is made for, so the wall must stop it dead. */
START_TEST(a_very_fast_ball_stays_inside)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    add_bottle(&spec, CONTENTS_BALLS)->balls = (struct balls_spec){1, 0.02, 0.05, 0.75};
    spec.bottles[0].mass = 0.3;
    struct world *world = make_world(&spec);
    world_kick(world, 0, (vec2){_i ? 15 : 0, _i ? 0 : -15}, world_totals(world).centre, 0);
    struct totals start = world_totals(world);
    while (world->clock.time < 0.1) {
        run_for(world, 1.0 / 240);
        assert_inside(world);
    }
    struct totals end = world_totals(world);
    assert_near(vec2_length(vec2_sub(end.momentum, start.momentum)), 0, 1e-11);
    ck_assert_double_lt(totals_energy(&end), totals_energy(&start));
    world_destroy(world);
}
END_TEST

/* Newton's second law, for what the inspector shows. The tilt makes the walls push. */
START_TEST(the_reported_forces_give_the_acceleration)
{
    struct world_spec spec = thrown(MODELS[_i], INTEGRATOR_RK4);
    spec.dt = 1e-6;
    spec.bottles[0].held = true;
    spec.bottles[0].throw.angle = 0.5;
    struct world *world = make_world(&spec);
    const struct contents *contents = world->bottles[0].contents;
    const struct body *shell = world->bottles[0].body;
    run_for(world, 0.02);
    for (int i = 0; i < contents->count; i++) {
        struct particle_report report;
        struct error error;
        contents->kind->report(contents, shell, i, &report);
        vec3 before = contents->kind->particle(contents, shell, i).velocity;
        assert_ok(world_step(world, &error), error);
        vec3 after = contents->kind->particle(contents, shell, i).velocity;
        vec2 sum = {0, 0};
        for (int k = 0; k < report.forces.count; k++) {
            vec3 force = report.forces.forces[k].force;
            sum = vec2_add(sum, (vec2){force.x, force.y});
        }
        assert_near(sum.x / report.mass, (after.x - before.x) / world->clock.dt, 0.01);
        assert_near(sum.y / report.mass, (after.y - before.y) / world->clock.dt, 0.01);
    }
    world_destroy(world);
}
END_TEST

START_TEST(balls_that_do_not_fit_are_refused)
{
    struct world_spec spec = plain_world();
    add_bottle(&spec, CONTENTS_BALLS)->balls = (struct balls_spec){5, 0.03, 0.05, 0.5};
    struct world *world = NULL;
    struct error error;
    ck_assert_int_eq(world_create(&spec, (struct world_options){0}, &world, &error),
                     STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "balls.radius"));
    spec_free(&spec);
}
END_TEST

/* The stops push and never pull, and what they push a droplet by, the shell gives way by. */
START_TEST(stops_conserve_momentum_and_take_energy)
{
    struct random random = random_seeded(1, 0);
    for (int trial = 0; trial < 500; trial++) {
        double before[CHAIN_DROPLETS], after[CHAIN_DROPLETS];
        bool closed[CHAIN_DROPLETS + 1];
        for (int j = 0; j <= CHAIN_DROPLETS; j++) {
            closed[j] = j != trial % (CHAIN_DROPLETS + 1) && random_between(&random, 0, 1) < 0.8;
        }
        for (int j = 0; j < CHAIN_DROPLETS; j++) {
            before[j] = after[j] = random_normal(&random);
        }
        double recoil = random_between(&random, 0.01, 2);
        chain_obey_stops(after, closed, 0, recoil);
        double shell = 0, gain = 0;
        for (int j = 0; j < CHAIN_DROPLETS; j++) {
            shell -= recoil * (after[j] - before[j]);
            gain += square(after[j]) - square(before[j]);
        }
        ck_assert_double_le(gain + square(shell) / recoil, 1e-12);
        for (int j = 0; j <= CHAIN_DROPLETS; j++) {
            double opening =
                (j < CHAIN_DROPLETS ? after[j] : shell) - (j > 0 ? after[j - 1] : shell);
            ck_assert(!closed[j] || opening > -1e-12);
        }
    }
}
END_TEST

START_TEST(a_snapshot_gives_back_the_same_future)
{
    struct world_spec spec = thrown(MODELS[_i], INTEGRATOR_VERLET);
    spec.table.present = true;
    struct world *world = make_world(&spec);
    run_for(world, 0.4);
    void *snapshot = malloc(world_snapshot_size(world));
    ck_assert_ptr_nonnull(snapshot);
    world_save(world, snapshot);
    run_for(world, 0.4);
    double first = place_in_bottle(world, 1).y;
    world_restore(world, snapshot);
    run_for(world, 0.4);
    ck_assert_double_eq(place_in_bottle(world, 1).y, first);
    free(snapshot);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, flight_conserves_momentum_and_gains_no_energy, 0,
                        2 * INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, they_stay_inside_through_a_landing, 0, 8);
    tcase_add_loop_test(tests, a_standing_bottle_stays, 0, 3);
    tcase_add_loop_test(tests, a_ball_rebounds_by_its_restitution, 0, 3);
    tcase_add_loop_test(tests, a_very_fast_ball_stays_inside, 0, 2);
    tcase_add_loop_test(tests, the_reported_forces_give_the_acceleration, 0, 2);
    tcase_add_test(tests, balls_that_do_not_fit_are_refused);
    tcase_add_test(tests, stops_conserve_momentum_and_take_energy);
    tcase_add_loop_test(tests, a_snapshot_gives_back_the_same_future, 0, 2);
    return "chain and balls";
}
