#include "physics/bottle/theory.h"
#include "physics/step.h"
#include "support/specs.h"
#include "support/suite.h"

static const double RADIUS = 0.03, HEIGHT = 0.2, SHELL = 0.02;

static struct bottle_spec *add_cylinder(struct world_spec *spec, enum contents_model model)
{
    spec->table.present = true;
    struct bottle_spec *bottle = add_bottle(spec, model);
    bottle->vessel.shape = VESSEL_CYLINDER;
    bottle->vessel.radius = RADIUS;
    bottle->vessel.height = HEIGHT;
    bottle->mass = SHELL;
    bottle->centre = HEIGHT / 2;
    return bottle;
}

START_TEST(a_rigid_cylinder_tips_at_the_arctangent_of_radius_over_centre)
{
    struct world_spec spec = plain_world();
    struct bottle_spec *bottle = add_cylinder(&spec, CONTENTS_ICE);
    double fill = bottle->water.fill = _i / 4.0;
    double ice = bottle->water.density * PI * square(RADIUS) * HEIGHT * fill;
    double centre = (SHELL + ice * fill) / (SHELL + ice) * HEIGHT / 2;
    bottle->throw.angle = _i;
    struct world *world = make_world(&spec);
    struct tipping_angles angles = bottle_tipping_angles(&world->bottles[0]);
    assert_near(angles.left, atan(RADIUS / centre), 1e-9);
    assert_near(angles.right, atan(RADIUS / centre), 1e-9);
    world_destroy(world);
}
END_TEST

/* The rocking block's formulas in their usual form, with R, alpha and p^2 = m g R / I. */
START_TEST(the_boundary_is_that_of_the_rocking_block)
{
    struct world_spec spec = plain_world();
    struct bottle_spec *bottle = add_cylinder(&spec, CONTENTS_NONE);
    double gyration = square(RADIUS) / 4 + square(HEIGHT) / 12;
    bottle->inertia = SHELL * gyration;
    struct world *world = make_world(&spec);
    struct rocking_block block = rocking_block_of(&world->bottles[0], 9.81);
    world_destroy(world);

    double r = hypot(RADIUS, HEIGHT / 2), alpha = atan(2 * RADIUS / HEIGHT);
    double inertia = gyration + r * r, p = sqrt(9.81 * r / inertia);
    double kept = 1 - r * r / inertia * (1 - cos(2 * alpha));
    double lean = 0.1 * _i, speed = 0.5;
    double out = 2 * p * sin((alpha - lean) / 2);
    double in = -p * sqrt(2 * ((1 - cos(alpha)) / square(kept) + cos(alpha) - cos(alpha - lean)));
    double fall = speed * r * sin(alpha - lean);

    struct spin_range safe = rocking_safe_spins(&block, lean, (vec2){0, -speed});
    assert_near(safe.high, (inertia * out + fall) / gyration, 1e-9);
    assert_near(safe.low, (inertia * in + fall) / gyration, 1e-9);
    assert_near(rocking_safe_spins(&block, -lean - 1e-15, (vec2){0, -speed}).low, -safe.high, 1e-9);
    assert_near(rocking_safe_spins(&block, alpha, (vec2){0, -speed}).high, 0, 1e-5);
}
END_TEST

/* On a dead table that grips. */
static enum phase verdict_of(struct throw_spec throw, struct rocking_block *block)
{
    struct world_spec spec = plain_world();
    struct bottle_spec *bottle = add_cylinder(&spec, CONTENTS_ICE);
    spec.table.surface = (struct surface){10, 10, 0};
    spec.integrator = INTEGRATOR_VERLET;
    spec.dt = 1e-4;
    bottle->water.fill = 1;
    bottle->throw = throw;
    struct world *world = make_world(&spec);
    *block = rocking_block_of(&world->bottles[0], world->spec.gravity);
    while (!phase_is_verdict(verdict_if_certain(world, world->bottles)) && world->clock.time < 10) {
        run_for(world, 0.05);
    }
    enum phase verdict = verdict_if_certain(world, world->bottles);
    world_destroy(world);
    return verdict;
}

START_TEST(simulated_cylinders_land_inside_the_boundary_and_fall_outside)
{
    static const struct {
        double lean, forward, down;
    } LANDINGS[] = {{0.1, 0, 1},  {0.2, 0, 2},      {0.3, 0, 2},     {0.4, 0, 1},
                    {-0.2, 0, 1}, {-0.3, 0.2, 2.5}, {0.25, 0.3, 1.5}};
    struct throw_spec throw = {.angle = LANDINGS[_i].lean,
                               .forward = LANDINGS[_i].forward,
                               .up = -LANDINGS[_i].down,
                               .height = AUTO};
    struct rocking_block block;
    verdict_of(throw, &block);
    struct spin_range safe =
        rocking_safe_spins(&block, throw.angle, (vec2){throw.forward, throw.up});
    double margin = 0.01 * (safe.high - safe.low);
    const double spins[] = {safe.low - margin, safe.low + margin, safe.high - margin,
                            safe.high + margin};
    for (int i = 0; i < COUNT_OF(spins); i++) {
        throw.spin = spins[i];
        ck_assert_int_eq(verdict_of(throw, &block), i % 3 ? PHASE_UPRIGHT : PHASE_FALLEN);
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rigid_cylinder_tips_at_the_arctangent_of_radius_over_centre, 0, 5);
    tcase_add_loop_test(tests, the_boundary_is_that_of_the_rocking_block, 0, 6);
    tcase_add_loop_test(tests, simulated_cylinders_land_inside_the_boundary_and_fall_outside, 0, 7);
    return "physics/tipping";
}
