/* What the water must keep, whatever the bottle and the throw. */
#include "support/specs.h"
#include "support/suite.h"

static const struct flight_case {
    double fill, shell, spin;
} FLIGHTS[] = {{0.05, 0.009, 60}, {0.05, 0.3, 5}, {0.33, 0.02, 20}, {0.33, 0.3, 60},
               {0.7, 0.009, 20},  {1, 0.009, 5},  {1, 0.3, 60}};

static const enum integrator SOUND_INTEGRATORS[] = {INTEGRATOR_SEMI_IMPLICIT, INTEGRATOR_VERLET,
                                                    INTEGRATOR_RK4};

static double least_clearance(const struct world *world)
{
    const struct bottle *bottle = &world->bottles[0];
    double least = INFINITY;
    for (int i = 0; i < bottle->contents->marker_count; i++) {
        vec3 at = bottle->contents->kind->particle(bottle->contents, bottle->body, i).position;
        vec2 local = body_to_local(bottle->body, (vec2){at.x, at.y});
        vec3 inward;
        least =
            fmin(least, vessel_clearance(&bottle->vessel, (vec3){local.x, local.y, at.z}, &inward));
    }
    return least;
}

START_TEST(a_flight_keeps_its_momenta_and_gains_no_energy)
{
    const struct flight_case *flight = &FLIGHTS[_i % COUNT_OF(FLIGHTS)];
    struct world_spec spec = plain_world();
    spec.integrator = SOUND_INTEGRATORS[_i / COUNT_OF(FLIGHTS)];
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->water.fill = flight->fill;
    bottle->mass = flight->shell;
    bottle->throw =
        (struct throw_spec){.spin = flight->spin, .up = 2.5, .height = 0.25, .angle = PI / 2};
    struct world *world = make_world(&spec);

    struct totals start = world_totals(world);
    double lowest_energy = totals_energy(&start);
    while (world->clock.time < 0.5) {
        run_for(world, 1 / world->spec.fps);
        struct totals now = world_totals(world);
        double t = world->clock.time;
        assert_near(now.angular_momentum / start.angular_momentum, 1, 1e-5);
        assert_near(now.centre.x, 0, 1e-5);
        assert_near(now.centre.y, 0.25 + 2.5 * t - 9.81 * t * t / 2, 1e-5);
        ck_assert_double_lt(totals_energy(&now) - lowest_energy, 0.005 * start.kinetic);
        lowest_energy = fmin(lowest_energy, totals_energy(&now));
    }
    ck_assert_double_gt(least_clearance(world), 0);
    world_destroy(world);
}
END_TEST

/* On its base, side and cap, and between them; with a shell so light that the water rules it. */
START_TEST(a_landing_spills_nothing_and_makes_no_energy)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->water.fill = _i % 2 ? 1 : 0.33;
    bottle->mass = 0.009;
    int eighths = _i / 2;
    bottle->throw = (struct throw_spec){.up = -3, .height = 0.2, .angle = eighths * PI / 4};
    struct world *world = make_world(&spec);

    struct totals start = world_totals(world);
    while (world->clock.time < 0.3) {
        run_for(world, 1 / world->spec.fps);
        struct totals now = world_totals(world);
        ck_assert_double_gt(least_clearance(world), 0);
        ck_assert_double_lt(totals_energy(&now) - totals_energy(&start), 0.005 * start.kinetic);
    }
    ck_assert(world->bottles[0].flight.touched);
    world_destroy(world);
}
END_TEST

START_TEST(a_violent_kick_spills_nothing_and_gives_its_momentum)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    add_bottle(&spec, CONTENTS_FLUID);
    struct world *world = make_world(&spec);
    world_kick(world, 0, (vec2){0.3, 0}, body_centre(&world->bodies[0]), 0.01);
    double angular_momentum = world_totals(world).angular_momentum;
    for (int frame = 0; frame < 24; frame++) {
        run_for(world, 1 / world->spec.fps);
        ck_assert_double_gt(least_clearance(world), 0);
    }
    assert_near(world_totals(world).momentum.x, 0.3, 1e-6);
    assert_near(world_totals(world).angular_momentum / angular_momentum, 1, 1e-4);
    world_destroy(world);
}
END_TEST

START_TEST(a_standing_bottle_stays_and_its_water_is_level)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    add_bottle(&spec, CONTENTS_FLUID);
    struct world *world = make_world(&spec);
    const struct bottle *bottle = &world->bottles[0];
    run_for(world, 10);
    assert_near(bottle->body->now.position.x, 0, 1e-4);
    assert_near(bottle->body->now.angle, 0, 1e-4);
    double centre = vessel_solid_moments(&bottle->vessel, bottle->level).centre;
    assert_near(bottle_water_centre(bottle).y / centre, 1, 0.03);
    struct totals totals = world_totals(world);
    ck_assert_double_lt(sqrt(2 * totals.kinetic / totals.mass), 0.001);
    world_destroy(world);
}
END_TEST

/* At rest each droplet's forces cancel, and together they weigh on the shell. */
START_TEST(the_reported_forces_balance_at_rest)
{
    struct world_spec spec = plain_world();
    add_bottle(&spec, CONTENTS_FLUID)->held = true;
    struct world *world = make_world(&spec);
    const struct bottle *bottle = &world->bottles[0];
    run_for(world, 1);
    for (int i = 0; i < bottle->contents->count; i++) {
        struct particle_report droplet;
        bottle->contents->kind->report(bottle->contents, bottle->body, i, &droplet);
        double lift = 0;
        for (int k = 0; k < droplet.forces.count; k++) {
            lift += droplet.forces.forces[k].force.y;
        }
        assert_near(lift / droplet.mass, 0, 0.1 * 9.81);
        ck_assert_double_gt(droplet.density, 750); /* or it would have no pressure */
        ck_assert_double_lt(droplet.density, 1020);
    }
    assert_near(bottle->contents_force.y / bottle->contents->mass, -9.81, 0.01);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_flight_keeps_its_momenta_and_gains_no_energy, 0,
                        COUNT_OF(FLIGHTS) * COUNT_OF(SOUND_INTEGRATORS));
    tcase_add_loop_test(tests, a_landing_spills_nothing_and_makes_no_energy, 0, 10);
    tcase_add_test(tests, a_violent_kick_spills_nothing_and_gives_its_momentum);
    tcase_add_test(tests, a_standing_bottle_stays_and_its_water_is_level);
    tcase_add_test(tests, the_reported_forces_balance_at_rest);
    return "water conservation";
}
