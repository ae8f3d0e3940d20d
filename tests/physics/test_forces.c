#include <string.h>

#include "support/specs.h"
#include "support/suite.h"

static struct named_force force_named(const struct world *world, int body, const char *name)
{
    struct force_report report = world_body_forces(world, body);
    for (int i = 0; i < report.count; i++) {
        if (strcmp(report.forces[i].name, name) == 0) {
            return report.forces[i];
        }
    }
    return (struct named_force){0};
}

static double energy_of(const struct world *world)
{
    struct totals totals = world_totals(world);
    return totals_energy(&totals);
}

START_TEST(tilted_gravity_pulls_to_the_right)
{
    struct world_spec spec = plain_world();
    spec.tilt = 30 * DEGREE;
    spec.integrator = INTEGRATOR_VERLET;
    add_body(&spec, "ball");
    struct world *world = make_world(&spec);
    run_for(world, 1);
    assert_near(world->bodies[0].now.position.x, 9.81 * 0.5 / 2, 1e-9);
    assert_near(world->bodies[0].now.position.y, -9.81 * sqrt(0.75) / 2, 1e-9);
    assert_near(energy_of(world), 0, 1e-9);
    world_destroy(world);
}
END_TEST

/* Down a tunnel through a uniform planet the motion is harmonic, with omega^2 = G M / R^3. */
START_TEST(a_planet_pulls_in_proportion_inside)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    spec.planet = (struct planet_spec){.mass = 8, .radius = 2, .constant = 1};
    spec.integrator = INTEGRATOR_RK4;
    add_body(&spec, "ball")->position = (vec3){0, 1.2, 1.6};
    struct world *world = make_world(&spec);
    run_for(world, 1);
    assert_near(world->bodies[0].now.z, 1.6 * cos(1), 1e-9);
    assert_near(energy_of(world), -4, 1e-9);
    world_destroy(world);
}
END_TEST

START_TEST(air_drag_on_a_cylinder_follows_its_areas)
{
    struct world_spec spec = plain_world();
    spec.air = (struct air_spec){.density = 1.2, .wind = -1};
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_NONE);
    bottle->vessel = (struct vessel_spec){.shape = VESSEL_CYLINDER, .height = 0.2, .radius = 0.03};
    bottle->throw.forward = 2;
    bottle->throw.up = -4;
    struct world *world = make_world(&spec);
    struct named_force drag = force_named(world, 0, "air drag");
    assert_near(drag.force.x, -0.6 * (0.06 * 0.2) * 9, 1e-12);
    assert_near(drag.force.y, 0.6 * (PI * 0.03 * 0.03) * 16, 1e-12);

    /* Spinning on the spot: the integral of rho r omega^2 |y|^3 along the axis. */
    world->bodies[0].now.velocity = (vec2){-1, 0};
    world->bodies[0].now.spin = 10;
    double torque = -1.2 * 0.03 * 100 * pow(0.1, 4) / 2;
    assert_near(force_named(world, 0, "air drag").torque / torque, 1, 0.04);
    world_destroy(world);
}
END_TEST

START_TEST(drag_brings_a_body_to_the_wind_unless_there_is_no_air)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    spec.integrator = INTEGRATOR_RK4;
    spec.air = (struct air_spec){.density = _i, .wind = 3, .crosswind = 4};
    struct body_spec *ball = add_body(&spec, "ball");
    ball->quadratic_drag = 0.2;
    ball->inertia = 0.5;
    ball->spin = 1;
    ball->spin_drag = 1;
    struct world *world = make_world(&spec);
    run_for(world, 1);
    /* The airspeed falls as u0 / (1 + c u0 t / m), from 5 to 2.5 m/s. */
    assert_near(world->bodies[0].now.velocity.x, 1.5 * _i, 1e-9);
    assert_near(world->bodies[0].now.z_velocity, 2.0 * _i, 1e-9);
    assert_near(world->bodies[0].now.spin, exp(-2), 1e-9);
    world_destroy(world);
}
END_TEST

START_TEST(a_load_gives_its_exact_impulse_between_steps)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    spec.integrator = (enum integrator)_i;
    add_body(&spec, "ball")->inertia = 2;
    struct load_spec *load = add_load(&spec, "ball");
    load->force.x = 2;
    load->torque = 4;
    load->start = 0.10003;
    load->end = 0.60011;
    struct world *world = make_world(&spec);
    run_for(world, 1);
    assert_near(world->bodies[0].now.velocity.x, 2 * 0.50008, 1e-10);
    assert_near(world->bodies[0].now.spin, 2 * 0.50008, 1e-10);
    world_destroy(world);
}
END_TEST

START_TEST(an_off_centre_spring_keeps_momentum_and_energy)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    spec.integrator = INTEGRATOR_RK4;
    add_body(&spec, "a")->velocity.y = 1;
    add_body(&spec, "b")->position.x = 1;
    struct spring_spec *spring = add_spring(&spec, "a", "b");
    spring->from.at = (vec2){0.03, 0.04};
    spring->length = 0.8;
    struct world *world = make_world(&spec);
    double energy = 0.5 + 50 * square(hypot(0.97, 0.04) - 0.8);
    run_for(world, 2);
    struct totals totals = world_totals(world);
    assert_near(totals_energy(&totals), energy, 1e-6);
    assert_near(totals.momentum.y, 1, 1e-12);
    assert_near(totals.angular_momentum, -0.5, 1e-7);
    world_destroy(world);
}
END_TEST

START_TEST(bobbing_without_drag_keeps_its_energy)
{
    struct world_spec spec = plain_world();
    spec.integrator = INTEGRATOR_RK4;
    spec.pool = (struct pool_spec){.density = 1000, .level = 0.07};
    add_bottle(&spec, CONTENTS_ICE)->throw.angle = 0.4;
    for (int i = 0; i < 2; i++) {
        struct body_spec *body = add_body(&spec, i == 0 ? "log" : "crate");
        body->shape = i == 0 ? BODY_CIRCLE : BODY_BOX;
        body->position.x = 1 + i;
        body->mass = 0.5;
        body->angle = 0.3;
    }
    struct world *world = make_world(&spec);
    assert_near(force_named(world, 1, "buoyancy").force.y, 9810 * PI * 0.0025 * 0.1, 1e-9);
    double energy = energy_of(world);
    run_for(world, 1);
    assert_near(energy_of(world), energy, 2e-4);
    ck_assert(world_totals(world).kinetic > 0.01);
    world_destroy(world);
}
END_TEST

/* A rod let go level, pinned at its end, bears on the pin with a quarter of its weight. */
START_TEST(a_pivot_reports_its_reaction)
{
    struct world_spec spec = plain_world();
    struct body_spec *rod = add_body(&spec, "rod");
    rod->shape = BODY_BOX;
    rod->width = 1;
    rod->height = 1e-4;
    add_pivot(&spec, "rod", (vec2){-0.5, 0});
    struct world *world = make_world(&spec);
    assert_near(force_named(world, 0, "pivot").force.y, 9.81 / 4, 1e-6);
    assert_near(force_named(world, 0, "weight").torque, -9.81 / 2, 1e-12);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, tilted_gravity_pulls_to_the_right);
    tcase_add_test(tests, a_planet_pulls_in_proportion_inside);
    tcase_add_test(tests, air_drag_on_a_cylinder_follows_its_areas);
    tcase_add_loop_test(tests, drag_brings_a_body_to_the_wind_unless_there_is_no_air, 0, 2);
    tcase_add_loop_test(tests, a_load_gives_its_exact_impulse_between_steps, 0, INTEGRATOR_COUNT);
    tcase_add_test(tests, an_off_centre_spring_keeps_momentum_and_energy);
    tcase_add_test(tests, bobbing_without_drag_keeps_its_energy);
    tcase_add_test(tests, a_pivot_reports_its_reaction);
    return "physics/forces";
}
