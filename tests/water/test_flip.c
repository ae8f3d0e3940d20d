/* The flip itself. */
#include "physics/step.h"
#include "scenario/parameters/parameters.h"
#include "support/specs.h"
#include "support/suite.h"

static struct world *default_flip(int seed, int droplets, bool frozen)
{
    struct scenario scenario;
    struct world *world;
    struct error error;
    assert_ok(scenario_open(&scenario, "flip", &error), error);
    scenario.world.seed = seed;
    scenario.world.bottles[0].water.droplets = droplets;
    if (frozen) {
        scenario.world.bottles[0].water.model = CONTENTS_ICE;
        scenario.world.air.density = 0;
    }
    assert_ok(world_create(&scenario.world, (struct world_options){0}, &world, &error), error);
    scenario_free(&scenario);
    return world;
}

START_TEST(most_seeds_of_the_default_throw_land_upright)
{
    int upright = 0;
    for (int seed = 1; seed <= 10 && upright < 9; seed++) {
        struct world *world = default_flip(seed, _i ? 1000 : 200, false);
        const struct flight *flight = &world->bottles[0].flight;
        const struct bottle *bottle = &world->bottles[0];
        while (!phase_is_verdict(verdict_if_certain(world, bottle)) && world->clock.time < 5) {
            run_for(world, 1 / world->spec.fps);
        }
        ck_assert_double_lt(flight->touchdown_spin, flight->release_spin / 2);
        upright += verdict_if_certain(world, bottle) == PHASE_UPRIGHT;
        world_destroy(world);
    }
    ck_assert_int_ge(upright, 9);
}
END_TEST

START_TEST(frozen_it_keeps_its_spin)
{
    struct world *world = default_flip(1, 200, true);
    double spin = world->bodies[0].now.spin;
    run_for(world, 0.4);
    assert_near(world->bodies[0].now.spin, spin, 0);
    world_destroy(world);
}
END_TEST

/* An incompressible solver on a grid has this throw at 390 degrees after 0.5 s. That is a
 * simulation, not a measurement. `bottleflip check` allows a solver 5 degrees. Our grid has 385,
 * and 383 when it is much finer, so the two grids agree only if each takes its allowance. */
START_TEST(a_cylinder_turns_as_far_as_in_another_solver)
{
    struct world_spec spec = plain_world();
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->vessel =
        (struct vessel_spec){.shape = VESSEL_CYLINDER, .radius = 0.031, .height = 0.18};
    bottle->mass = 0.025;
    bottle->centre = 0.09;
    bottle->inertia = 7.95e-5;
    bottle->water.fill = 0.3;
    bottle->water.droplets = 1000;
    bottle->throw = (struct throw_spec){.spin = 20, .up = 2.5, .height = 0.25, .angle = PI / 2};
    struct world *world = make_world(&spec);
    run_for(world, 0.5);
    assert_near(world->bodies[0].now.angle / DEGREE, 390, 10);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, most_seeds_of_the_default_throw_land_upright, 0, 2);
    tcase_add_test(tests, frozen_it_keeps_its_spin);
    tcase_add_test(tests, a_cylinder_turns_as_far_as_in_another_solver);
    return "flip";
}
