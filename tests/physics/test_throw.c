#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "physics/step.h"
#include "physics/throw/hand.h"
#include "support/specs.h"
#include "support/suite.h"

static const struct throw_spec THROW = {
    .spin = 20, .up = 2.5, .forward = 0.5, .height = 0.3, .angle = PI / 2};

static struct world *thrown(enum contents_model model, struct throw_spec throw)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    add_bottle(&spec, model)->throw = throw;
    return make_world(&spec);
}

static enum phase await_verdict(struct world *world)
{
    while (!phase_is_verdict(world->bottles[0].flight.phase) && world->clock.time < 10) {
        run_for(world, 1 / world->spec.fps);
    }
    return world->bottles[0].flight.phase;
}

START_TEST(the_common_centre_flies_its_parabola)
{
    struct world *world = thrown((enum contents_model)_i, THROW);
    ck_assert_int_eq(world->bottles[0].flight.phase, PHASE_FLIGHT);
    struct totals start = world_totals(world);
    assert_near(start.angular_momentum / start.inertia, 20, 1e-4);
    run_for(world, 0.5);
    struct totals end = world_totals(world);
    assert_near(end.centre.x, 0.25, 1e-5);
    assert_near(end.centre.y, 0.3 + 1.25 - 9.81 / 8, 1e-5);
    assert_near(end.angular_momentum / start.angular_momentum, 1, 1e-5);
    world_destroy(world);
}
END_TEST

START_TEST(ice_keeps_its_spin_and_weighs_what_water_does)
{
    struct world *world = thrown(CONTENTS_ICE, THROW);
    const struct bottle *bottle = &world->bottles[0];
    double ice = 1000 * bottle->vessel.volume / 3;
    vec2 centre =
        vec2_between(bottle_shell_centre(bottle), bottle_water_centre(bottle), ice / (ice + 0.02));
    assert_near(world_totals(world).mass, ice + 0.02, 1e-12);
    assert_near(centre.x, 0, 1e-12);
    run_for(world, 0.5);
    assert_near(bottle->body->now.spin, 20, 0);
    await_verdict(world);
    assert_near(bottle->flight.touchdown_angle, PI / 2 + 20 * bottle->flight.touchdown_time, 1e-9);
    world_destroy(world);
}
END_TEST

#define assert_too_low(call, error)                                                                \
    ck_assert((call) == STATUS_BAD_THROW && strstr((error).message, "through the table"))

static const struct throw_spec PULL = {.mode = THROW_SWING,
                                       .spin = 16,
                                       .up = 1.4,
                                       .forward = 0.2,
                                       .height = AUTO,
                                       .angle = 2,
                                       .backswing = -0.6};

/* Newton's law on the frozen bottle: the force that its motion needs lies along its axis. */
START_TEST(a_pull_goes_from_hanging_along_the_axis_to_the_release)
{
    double sense = _i ? -1 : 1, lowest = INFINITY, furthest_back = 0;
    struct throw_spec throw = PULL;
    throw.spin *= sense;
    throw.angle *= sense;
    struct world *world = thrown(CONTENTS_ICE, throw);
    const struct body *body = &world->bodies[0];
    ck_assert(world_totals(world).kinetic == 0 && body->now.angle == 0);
    run_for(world, 1.0 / 240);
    struct motion before = body->now;
    while (world->clock.time < world->bottles[0].swing.duration - 1.5 / 240) {
        run_for(world, 1.0 / 240);
        vec2 force = vec2_scale(vec2_sub(body->now.velocity, before.velocity), 240);
        force.y += 9.81;
        force = vec2_unrotate(force, rotation_of((before.angle + body->now.angle) / 2));
        ck_assert_double_lt(fabs(force.x), 0.02 * force.y);
        lowest = fmin(lowest, body_to_world(body, (vec2){0, 0}).y);
        furthest_back = fmin(furthest_back, sense * body->now.angle);
        before = body->now;
    }
    assert_near(furthest_back, -0.6, 1e-3);
    assert_near(lowest, 0.04, 0.01); /* its rim keeps 3 cm above the table */
    assert_near(before.spin, throw.spin, 0.05);
    assert_near(before.velocity.y, 1.4, 0.1);
    assert_near(before.velocity.x, 0.2, 0.15);
    run_for(world, 1.0 / 240);
    ck_assert_int_eq(world->bottles[0].flight.phase, PHASE_FLIGHT);
    assert_near(body->now.angle, throw.angle, 0);
    assert_near(body->now.velocity.y, 1.4, 1e-12);
    world_destroy(world);
}
END_TEST

START_TEST(a_pull_through_the_table_names_a_height_that_will_do)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    struct throw_spec *throw = &add_bottle(&spec, CONTENTS_ICE)->throw;
    *throw = PULL;
    throw->height = _i ? 0.2 : 0.01;
    struct world *world;
    struct error error;
    assert_too_low(world_create(&spec, (struct world_options){0}, &world, &error), error);
    double enough = strtod(strstr(error.message, "at least ") + strlen("at least "), NULL);
    throw->height = enough - 0.002;
    assert_too_low(world_create(&spec, (struct world_options){0}, &world, &error), error);
    throw->height = enough;
    world_destroy(make_world(&spec));
}
END_TEST

START_TEST(a_pull_keeps_the_water_at_the_base)
{
    struct world *world = thrown(CONTENTS_FLUID, PULL);
    const struct bottle *bottle = &world->bottles[0];
    double at_rest = body_to_local(bottle->body, bottle_water_centre(bottle)).y;
    while (bottle->flight.swinging) {
        assert_near(body_to_local(bottle->body, bottle_water_centre(bottle)).y, at_rest, 0.005);
        run_for(world, 1.0 / 240);
    }
    world_destroy(world);
}
END_TEST

/* x = t^2, y = 0.3 + 3 t^2 and angle = 20 t^2, at uneven times. Then the same with more spin. */
START_TEST(a_path_is_followed_and_bends_to_the_release_asked_for)
{
    struct hand_path path = {.count = 6};
    for (int i = 0; i < path.count; i++) {
        double t = 0.4 * sqrt(i / 5.0);
        path.at[i] = (struct waypoint){7 + t, {t * t, 0.3 + 3 * t * t}, 20 * t * t};
    }
    struct throw_spec throw = {0};
    hand_path_adopt(&throw, &path);
    assert_near(throw.spin, 16, 1e-9);
    assert_near(throw.up, 2.4, 1e-9);
    throw.spin += 2 * _i;
    struct world *world = thrown(CONTENTS_ICE, throw);
    const struct body *body = &world->bodies[0];
    run_for(world, 0.1);
    assert_near(body->now.angle, 0.2, 1e-9);
    assert_near(body_to_world(body, (vec2){0, 0}).y, 0.33, 1e-9);
    run_for(world, 0.3 - 1.0 / 240);
    assert_near(body->now.spin, 16 + 2 * _i, 0.25);
    run_for(world, 1.0 / 240);
    ck_assert_int_eq(world->bottles[0].flight.phase, PHASE_FLIGHT);
    assert_near(body->now.angle, 3.2, 1e-9);
    assert_near(body->now.spin, 16 + 2 * _i, 1e-9);
    world_destroy(world);
}
END_TEST

START_TEST(a_held_bottle_stays_until_it_is_let_go)
{
    struct world *world = thrown(CONTENTS_ICE, THROW);
    struct error error;
    world->spec.bottles[0].held = true;
    assert_ok(world_retune(world, &error), error);
    run_for(world, 0.5);
    assert_near(world->bodies[0].now.position.y, 0.3, 1e-12);
    world->spec.bottles[0].held = false;
    assert_ok(world_retune(world, &error), error);
    run_for(world, 0.1);
    assert_near(world->bodies[0].now.velocity.y, -0.981, 1e-9);
    world_destroy(world);
}
END_TEST

START_TEST(the_verdict_is_taken_against_the_table)
{
    static const struct {
        double tilt, lean;
        enum phase verdict;
    } CASES[] = {
        {0, 0.1, PHASE_UPRIGHT},     {0, 2 * PI + 1, PHASE_FALLEN}, {0, PI, PHASE_ON_CAP},
        {0.15, 0.02, PHASE_UPRIGHT}, {0.15, -PI / 2, PHASE_FALLEN},
    };
    struct world_spec spec = plain_world();
    spec.table.present = true;
    spec.table.tilt = CASES[_i].tilt;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_ICE);
    bottle->throw.angle = CASES[_i].tilt + CASES[_i].lean;
    bottle->throw.x = 1;
    struct world *world = make_world(&spec);
    ck_assert_str_eq(phase_name(await_verdict(world)), phase_name(CASES[_i].verdict));
    world_destroy(world);
}
END_TEST

START_TEST(a_kick_opens_the_verdict_again)
{
    struct world *world = thrown(CONTENTS_ICE, (struct throw_spec){.height = AUTO});
    ck_assert_int_eq(await_verdict(world), PHASE_UPRIGHT);
    world_kick(world, 0, (vec2){0.05, 0}, (vec2){0, 0.2}, 0);
    run_for(world, 0.05);
    ck_assert_int_eq(world->bottles[0].flight.phase, PHASE_LANDING);
    ck_assert_int_eq(await_verdict(world), PHASE_FALLEN);
    world_destroy(world);
}
END_TEST

/* A rigid cylinder's centre is highest over its rim, at sqrt(r^2 + z^2). */
START_TEST(a_rigid_bottle_is_poised_over_its_rim)
{
    struct world_spec spec = plain_world();
    add_bottle(&spec, CONTENTS_NONE)->vessel.shape = VESSEL_CYLINDER;
    struct world *world = make_world(&spec);
    struct tipping_heights tipping_heights = world->bottles[0].tipping_heights;
    assert_near(tipping_heights.upright, 0.1025, 1e-12);
    assert_near(tipping_heights.on_cap, 0.1025, 1e-12);
    assert_near(tipping_heights.tipping, hypot(0.1025, 0.0325), 1e-4);
    world_destroy(world);
}
END_TEST

START_TEST(a_foregone_verdict_comes_true)
{
    struct random random = random_seeded((uint64_t)_i, 0);
    struct throw_spec drop = {.spin = random_between(&random, -3, 3),
                              .angle = random_between(&random, -0.6, 0.6),
                              .height = 0.1};
    struct world *world = thrown(_i % 2 ? CONTENTS_ICE : CONTENTS_FLUID, drop);
    enum phase certain = PHASE_FLIGHT;
    while (!phase_is_verdict(certain) && world->clock.time < 10) {
        run_for(world, 1.0 / 240);
        certain = verdict_if_certain(world, &world->bottles[0]);
    }
    ck_assert(phase_is_verdict(certain));
    ck_assert_int_eq(await_verdict(world), certain);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_common_centre_flies_its_parabola, 0, CONTENTS_COUNT);
    tcase_add_test(tests, ice_keeps_its_spin_and_weighs_what_water_does);
    tcase_add_loop_test(tests, a_pull_goes_from_hanging_along_the_axis_to_the_release, 0, 2);
    tcase_add_loop_test(tests, a_pull_through_the_table_names_a_height_that_will_do, 0, 2);
    tcase_add_test(tests, a_pull_keeps_the_water_at_the_base);
    tcase_add_loop_test(tests, a_path_is_followed_and_bends_to_the_release_asked_for, 0, 2);
    tcase_add_test(tests, a_held_bottle_stays_until_it_is_let_go);
    tcase_add_loop_test(tests, the_verdict_is_taken_against_the_table, 0, 5);
    tcase_add_test(tests, a_kick_opens_the_verdict_again);
    tcase_add_test(tests, a_rigid_bottle_is_poised_over_its_rim);
    tcase_add_loop_test(tests, a_foregone_verdict_comes_true, 0, 8);
    return "physics/throw";
}
