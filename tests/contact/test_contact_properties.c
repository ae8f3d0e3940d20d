/* What must hold in any world. A loop's _i seeds a random one, and chooses its integrator. */
#include <stdlib.h>

#include "physics/contact/manifold.h"
#include "physics/step.h"
#include "support/crowd.h"
#include "support/specs.h"
#include "support/suite.h"

static struct world_spec seeded_world(int seed, struct random *random)
{
    struct world_spec spec = plain_world();
    spec.integrator = (enum integrator)(seed % INTEGRATOR_COUNT);
    *random = random_seeded((uint64_t)seed, 0);
    return spec;
}

/* The step's first half, so that a test can look on both sides of the contact solve. */
static void drift(struct world *world, double dt)
{
    for (int i = 0; i < world->body_count; i++) {
        world->bodies[i].before = world->bodies[i].now;
        world->bodies[i].touching = false;
    }
    integrate(world, dt);
}

static void solve(struct world *world, double dt, bool again)
{
    struct error error;
    if (contacts_solve(world, dt, again, &error)) {
        ck_abort_msg("%s", error.message);
    }
}

/* The bodies fly at their middle, and in some worlds they start deep inside each other. */
START_TEST(a_solve_keeps_both_momenta_and_adds_no_energy)
{
    struct random random;
    struct world_spec spec = seeded_world(_i, &random);
    spec.gravity = 0;
    double side = add_crowd(&spec, &random, 16, random_between(&random, 0.05, 0.15), 1);
    for (int i = 0; i < spec.body_count; i++) {
        spec.bodies[i].velocity.x += 10 * (side / 2 - spec.bodies[i].position.x);
        spec.bodies[i].velocity.y += 10 * (side / 2 - spec.bodies[i].position.y);
    }
    struct world *world = make_world(&spec);
    double dt = random_between(&random, 5e-4, 4e-3);
    double first_energy = world_totals(world).kinetic;
    for (int step = 0; step < 100; step++) {
        drift(world, dt);
        struct totals before = world_totals(world);
        solve(world, dt, false);
        struct totals after = world_totals(world);
        assert_near(vec2_length(vec2_sub(after.momentum, before.momentum)), 0, 1e-11);
        assert_near(vec2_length(vec2_sub(after.centre, before.centre)), 0, 1e-12);
        assert_near(after.angular_momentum, before.angular_momentum, 1e-11);
        assert_near(fmax(after.kinetic / before.kinetic, 1), 1, 1e-12);
    }
    ck_assert_double_lt(world_totals(world).kinetic, 0.9 * first_energy); /* they did collide */
    world_destroy(world);
}
END_TEST

START_TEST(smooth_elastic_bodies_keep_their_energy)
{
    struct random random;
    struct world_spec spec = seeded_world(_i, &random);
    spec.gravity = 0;
    add_pen(&spec, add_crowd(&spec, &random, 16, 0.12, 2));
    for (int i = 0; i < spec.body_count; i++) {
        spec.bodies[i].surface = (struct surface){0, AUTO, 1};
    }
    struct world *world = make_world(&spec);
    double energy = world_totals(world).kinetic;
    run_for(world, 1);
    assert_near(world_totals(world).kinetic / energy, 1, 1e-6);
    world_destroy(world);
}
END_TEST

static double gap_between(const struct body *a, const struct body *b)
{
    const struct body *bodies[2] = {a, b};
    struct pose poses[2];
    for (int i = 0; i < 2; i++) {
        poses[i] = (struct pose){body_to_world(bodies[i], (vec2){0, 0}), bodies[i]->now.rotation};
    }
    struct manifold manifold =
        manifold_between(&bodies[0]->shape, poses[0], &bodies[1]->shape, poses[1]);
    return manifold_gap(&manifold);
}

/* Over every pair, so it also finds any that the broad phase missed. */
static double deepest_overlap(const struct world *world)
{
    double deepest = 0;
    for (int i = 0; i < world->body_count; i++) {
        const struct body *a = &world->bodies[i];
        for (const struct body *b = a + 1; !a->fixed && b < world->bodies + world->body_count;
             b++) {
            deepest = fmax(deepest, -gap_between(a, b));
        }
    }
    return deepest;
}

static struct world *falling_crowd(int seed, double speed)
{
    struct random random;
    struct world_spec spec = seeded_world(seed, &random);
    add_pen(&spec, add_crowd(&spec, &random, 25, 0.11, speed));
    return make_world(&spec);
}

START_TEST(a_heap_settles_without_gaining_energy_or_overlapping)
{
    struct world *world = falling_crowd(_i, 1);
    struct totals totals = world_totals(world);
    double first = totals_energy(&totals);
    double least = first;
    for (int frame = 0; frame < 480; frame++) {
        run_for(world, 1 / world->spec.fps);
        totals = world_totals(world);
        least = fmin(least, totals_energy(&totals));
        /* Explicit Euler gains energy in flight by itself. */
        assert_near(totals_energy(&totals), least, (_i == INTEGRATOR_EULER ? 5e-3 : 5e-4) * first);
        assert_near(frame % 8 == 0 ? deepest_overlap(world) : 0, 0, 3e-4);
    }
    ck_assert_double_lt(totals.kinetic, 1e-3 * first);
    world_destroy(world);
}
END_TEST

START_TEST(a_heap_sleeps_once_it_rests_and_a_kick_wakes_it)
{
    struct random random;
    struct world_spec spec = seeded_world(0, &random);
    add_pen(&spec, add_crowd(&spec, &random, 130, 0.11, 1));
    struct world *world = make_world(&spec);
    run_for(world, 1);
    ck_assert(!world->is_asleep);
    run_for(world, 5);
    ck_assert(world->is_asleep);
    assert_near(deepest_overlap(world), 0, 1e-3);

    struct body *top = world->bodies;
    for (struct body *body = top; body < world->bodies + 130; body++) {
        top = body->now.position.y > top->now.position.y ? body : top;
    }
    double height = top->now.position.y;
    world_kick(world, (int)(top - world->bodies), (vec2){0, 2 * top->mass}, top->now.position, 0);
    run_for(world, 0.2);
    assert_near(top->now.position.y - height, 2 * 0.2 - 9.81 * 0.2 * 0.2 / 2, 0.01);
    world_destroy(world);
}
END_TEST

START_TEST(no_fast_body_leaves_the_pen)
{
    struct world *world = falling_crowd(_i, 200);
    run_for(world, 0.05);
    for (int i = 0; i < 25; i++) {
        assert_near(world->bodies[i].now.position.x, 0.275, 0.275);
        assert_near(world->bodies[i].now.position.y, 0.275, 0.275);
    }
    world_destroy(world);
}
END_TEST

START_TEST(a_snapshot_of_a_heap_restores_every_bit)
{
    struct world *world = falling_crowd(0, 1);
    struct world *twin = falling_crowd(0, 1);
    void *snapshot = malloc(world_snapshot_size(world));
    ck_assert_ptr_nonnull(snapshot);
    run_for(world, 0.5);
    world_save(world, snapshot);
    world_restore(twin, snapshot);
    run_for(world, 0.2);
    run_for(twin, 0.2);
    for (int i = 0; i < world->body_count; i++) {
        ck_assert_mem_eq(&world->bodies[i].now, &twin->bodies[i].now, sizeof(struct motion));
    }
    free(snapshot);
    world_destroy(world);
    world_destroy(twin);
}
END_TEST

/* As water does: a heavy, jittering load, and then knocks that come after the first solve. */
START_TEST(a_light_shell_under_a_jittering_load_does_not_creep)
{
    struct random random;
    struct world_spec spec = seeded_world(_i, &random);
    spec.table.present = true;
    add_bottle(&spec, CONTENTS_NONE)->mass = 0.025;
    add_load(&spec, "bottle");
    struct world *world = make_world(&spec);
    struct body *shell = &world->bodies[0];
    double dt = world->clock.dt = 1e-4;
    double weight = 0.17 * world->spec.gravity;
    for (int step = 0; step < 10000; step++) {
        world->spec.loads[0].force = (vec2){random_between(&random, -0.05, 0.1) * weight,
                                            random_between(&random, -1.5, -0.5) * weight};
        drift(world, dt);
        solve(world, dt, false);
        vec2 knock = {random_between(&random, 0, 0.05) * weight * dt, 0};
        body_add_impulse(shell, knock, (vec2){0, 0.03});
        shell->now.position.x += knock.x * shell->inverse_mass * dt;
        solve(world, dt, true);
    }
    /* Under explicit Euler no weight presses a lifted edge down again while it is within TOUCH of
     * the table, so the shell rocks by that much, and may walk: by under 0.02 mm a minute. */
    bool rocks = world->spec.integrator == INTEGRATOR_EULER;
    assert_near(body_to_world(shell, (vec2){0, 0}).x, 0, rocks ? 2e-5 / 60 : 1e-12);
    assert_near(shell->now.angle, 0, rocks ? 2 * TOUCH / 0.052 : 1e-12);
    world_destroy(world);
}
END_TEST

START_TEST(too_many_overlapping_bodies_are_refused_by_name)
{
    struct random random;
    struct world_spec spec = seeded_world(0, &random);
    add_crowd(&spec, &random, 150, 0, 0);
    struct world *world = make_world(&spec);
    struct error error;
    ck_assert_int_eq(world_step(world, &error), STATUS_UNSTABLE);
    ck_assert_ptr_nonnull(strstr(error.message, "start the bodies farther apart"));
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_solve_keeps_both_momenta_and_adds_no_energy, 0, 48);
    tcase_add_loop_test(tests, smooth_elastic_bodies_keep_their_energy, 0, 4);
    tcase_add_loop_test(tests, a_heap_settles_without_gaining_energy_or_overlapping, 0, 4);
    tcase_add_test(tests, a_heap_sleeps_once_it_rests_and_a_kick_wakes_it);
    tcase_add_loop_test(tests, no_fast_body_leaves_the_pen, 0, 4);
    tcase_add_test(tests, a_snapshot_of_a_heap_restores_every_bit);
    tcase_add_loop_test(tests, a_light_shell_under_a_jittering_load_does_not_creep, 0,
                        INTEGRATOR_COUNT);
    tcase_add_test(tests, too_many_overlapping_bodies_are_refused_by_name);
    return "contact properties";
}
