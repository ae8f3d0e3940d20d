/* The grid solver, in the cases that are particular to it. */
#include "physics/water/water.h"
#include "support/specs.h"
#include "support/suite.h"

/* A bottle that swings from its cap, so that its water and its shell both feel the integrator. */
static double angle_after_swing(enum integrator integrator, double dt)
{
    struct world_spec spec = plain_world();
    spec.integrator = integrator;
    spec.dt = dt;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->throw = (struct throw_spec){.height = 0.5, .angle = 0.4};
    add_pivot(&spec, "bottle", (vec2){0, 0.205});
    struct world *world = make_world(&spec);
    run_for(world, 0.15);
    double angle = world->bodies[0].now.angle;
    world_destroy(world);
    return angle;
}

static double range_of_integrators(double dt)
{
    double least = INFINITY, most = -INFINITY;
    for (int integrator = 0; integrator < INTEGRATOR_COUNT; integrator++) {
        double angle = angle_after_swing((enum integrator)integrator, dt);
        ck_assert(angle != least && angle != most);
        least = fmin(least, angle);
        most = fmax(most, angle);
    }
    return most - least;
}

/* The two Euler methods are of first order, so a quarter of the step leaves a quarter of the range.
 */
START_TEST(the_four_integrators_differ_and_converge_to_one_answer)
{
    double coarse = range_of_integrators(1.0 / 480), fine = range_of_integrators(1.0 / 1920);
    ck_assert_double_gt(coarse, 0.1 * DEGREE);
    assert_near(fine / coarse, 0.25, 0.05);
}
END_TEST

START_TEST(standing_water_is_still_under_every_integrator)
{
    struct world_spec spec = plain_world();
    spec.integrator = (enum integrator)(_i / 2);
    spec.table.present = true;
    add_bottle(&spec, CONTENTS_FLUID)->held = _i % 2;
    struct world *world = make_world(&spec);
    struct totals before = world_totals(world);
    run_for(world, 1);
    struct totals after = world_totals(world);
    assert_near(after.centre.y, before.centre.y, 1e-4);
    ck_assert_double_lt(sqrt(2 * after.kinetic / after.mass), 0.001);
    world_destroy(world);
}
END_TEST

/* Under tilted gravity the surface of honey ends square to it. That moves the centre of a box of
 * width L and depth d sideways by L^2 tan(tilt) / 12 d. */
START_TEST(honey_comes_level_under_tilted_gravity)
{
    struct world_spec spec = plain_world();
    spec.tilt = 0.3;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->vessel =
        (struct vessel_spec){.shape = VESSEL_BOX, .width = 0.08, .depth = 0.04, .height = 0.08};
    bottle->held = true;
    bottle->water.fill = 0.5;
    bottle->water.viscosity = 2;
    struct world *world = make_world(&spec);
    run_for(world, 1.5);
    double expected = square(0.08) * tan(0.3) / (12 * 0.04);
    assert_near(bottle_water_centre(&world->bottles[0]).x, expected, 0.05 * expected);
    world_destroy(world);
}
END_TEST

/* An impulse along the axis of a full bottle moves all of it at once, as if it were solid. */
START_TEST(a_kick_reaches_the_water_at_once)
{
    struct world_spec spec = plain_world();
    add_bottle(&spec, CONTENTS_FLUID)->water.fill = 1;
    struct world *world = make_world(&spec);
    world_kick(world, 0, (vec2){0, 0.1}, body_centre(&world->bodies[0]), 0);
    double speed = 0.1 / world_totals(world).mass;
    assert_near(world->bodies[0].now.velocity.y, speed, 0.01 * speed);
    world_destroy(world);
}
END_TEST

START_TEST(the_droplets_on_show_are_as_many_as_asked_for_and_lie_on_both_sides)
{
    static const int COUNTS[] = {10, 333, 2000};
    struct world_spec spec = plain_world();
    add_bottle(&spec, CONTENTS_FLUID)->water.droplets = COUNTS[_i];
    struct world *world = make_world(&spec);
    const struct bottle *bottle = &world->bottles[0];
    ck_assert_int_eq(bottle->contents->count, COUNTS[_i]);
    double height = 0, in_front = 0;
    for (int i = 0; i < COUNTS[_i]; i++) {
        vec3 at = bottle->contents->kind->particle(bottle->contents, bottle->body, i).position;
        height += at.y / COUNTS[_i];
        in_front += (at.z > 0) / (double)COUNTS[_i];
    }
    assert_near(in_front, 0.5, 0.01);
    assert_near(height, bottle_water_centre(bottle).y, bottle->level / sqrt(12.0 * COUNTS[_i]));
    world_destroy(world);
}
END_TEST

/* The shell's centre by the parallel sum of a thin cylinder, its two ends, and the cap's mass on
 * the lid and the top 12 % of the side. */
START_TEST(the_caps_mass_raises_the_centre_of_the_shell)
{
    const double r = 0.03, h = 0.2, lid = r * r / 2, neck = r * 0.12 * h;
    struct world_spec spec = plain_world();
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_NONE);
    bottle->vessel = (struct vessel_spec){.shape = VESSEL_CYLINDER, .radius = r, .height = h};
    bottle->cap_mass = bottle->mass / 4;
    struct world *world = make_world(&spec);
    double cap_centre = (lid * h + neck * 0.94 * h) / (lid + neck);
    assert_near(world->bottles[0].shell_centre, 0.75 * h / 2 + 0.25 * cap_centre, 1e-12);
    world_destroy(world);
}
END_TEST

/* A full, squat box, spun in no gravity: its shell is light, and its water turns little. */
START_TEST(a_spinning_full_box_only_loses_energy)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->vessel =
        (struct vessel_spec){.shape = VESSEL_BOX, .width = 0.08, .depth = 0.04, .height = 0.08};
    bottle->water.fill = 1;
    bottle->water.viscosity = 0;
    struct world *world = make_world(&spec);
    world_kick(world, 0, (vec2){0, 0}, body_centre(&world->bodies[0]), 0.005);
    double lowest = INFINITY;
    while (world->clock.time < 0.5) {
        double energy = world_totals(world).kinetic;
        ck_assert_double_lt(energy, 1.005 * lowest);
        lowest = fmin(lowest, energy);
        run_for(world, 1 / world->spec.fps);
    }
    world_destroy(world);
}
END_TEST

static double greatest_kinetic_energy(struct world *world, double duration)
{
    double greatest = 0;
    for (double end = world->clock.time + duration; world->clock.time < end;) {
        run_for(world, 1 / world->spec.fps);
        greatest = fmax(greatest, world_totals(world).kinetic);
    }
    return greatest;
}

/* Water's damping ratio of about 0.01, at 21 rad/s, leaves half of the energy after 1.5 s. */
START_TEST(slosh_dies_away_under_every_integrator)
{
    struct world_spec spec = plain_world();
    spec.integrator = (enum integrator)_i;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->held = true;
    bottle->vessel = (struct vessel_spec){.shape = VESSEL_CYLINDER, .radius = 0.04, .height = 0.09};
    bottle->water.fill = 0.5;
    bottle->water.droplets = 1000;
    bottle->water.nudge = 0.1;
    struct world *world = make_world(&spec);
    run_for(world, 1); /* until the shorter waves have gone */
    double first = greatest_kinetic_energy(world, 1.5);
    assert_near(greatest_kinetic_energy(world, 0.3) / first, 0.5, 0.25);
    world_destroy(world);
}
END_TEST

/* Lubrication theory: in a layer of depth d on a slope, the mean speed is g sin(tilt) d^2 / 3 nu.
 * The box is long, so that its ends hardly count. Its side walls slow the layer by 0.63 d over half
 * of its depth across (Boussinesq's series for a duct). */
START_TEST(a_thick_layer_creeps_down_a_slope_in_long_steps)
{
    const double viscosity = _i ? 1000 : 30, depth = 0.01, across = 0.06;
    struct world_spec spec = plain_world();
    spec.tilt = 0.3;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->vessel =
        (struct vessel_spec){.shape = VESSEL_BOX, .width = 0.4, .depth = across, .height = 0.02};
    bottle->held = true;
    bottle->water.fill = 0.5;
    bottle->water.droplets = 15000;
    bottle->water.viscosity = viscosity;
    struct world *world = make_world(&spec);
    run_for(world, 0.05);
    ck_assert_double_gt(world->clock.dt, 0.002);
    double before = bottle_water_centre(&world->bottles[0]).x;
    run_for(world, 0.1);
    double speed = (bottle_water_centre(&world->bottles[0]).x - before) / 0.1;
    double expected = 9.81 * sin(0.3) * square(depth) / (3 * viscosity / 1000);
    assert_near(speed / expected, 1 - 0.63 * depth / (across / 2), 0.1);
    world_destroy(world);
}
END_TEST

static void assert_stops(struct world *world, const char *cause)
{
    struct error error;
    long long frame = world->clock.frame;
    ck_assert_int_eq(world_advance_frame(world, &error), STATUS_UNSTABLE);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
    ck_assert_int_eq(world->clock.frame, frame);
    world_destroy(world);
}

static struct world *weightless_spinning_bottle(void)
{
    struct world_spec spec = plain_world();
    spec.gravity = 0;
    add_bottle(&spec, CONTENTS_FLUID)->throw.spin = 20;
    struct world *world = make_world(&spec);
    run_for(world, 0.02);
    return world;
}

START_TEST(energy_from_nowhere_stops_the_run)
{
    struct world *world = weightless_spinning_bottle();
    world->bodies[0].now.spin *= 1.2;
    assert_stops(world, "came from nowhere");
}
END_TEST

START_TEST(a_solve_that_runs_out_of_iterations_stops_the_run)
{
    struct world *world = weightless_spinning_bottle();
    ((struct water *)world->bottles[0].contents)->poisson.most_iterations = 1;
    assert_stops(world, "limit of iterations");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, the_four_integrators_differ_and_converge_to_one_answer);
    tcase_add_loop_test(tests, standing_water_is_still_under_every_integrator, 0,
                        2 * INTEGRATOR_COUNT);
    tcase_add_test(tests, honey_comes_level_under_tilted_gravity);
    tcase_add_test(tests, a_kick_reaches_the_water_at_once);
    tcase_add_loop_test(tests, the_droplets_on_show_are_as_many_as_asked_for_and_lie_on_both_sides,
                        0, 3);
    tcase_add_test(tests, the_caps_mass_raises_the_centre_of_the_shell);
    tcase_add_test(tests, a_spinning_full_box_only_loses_energy);
    tcase_add_loop_test(tests, slosh_dies_away_under_every_integrator, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_thick_layer_creeps_down_a_slope_in_long_steps, 0, 2);
    tcase_add_test(tests, energy_from_nowhere_stops_the_run);
    tcase_add_test(tests, a_solve_that_runs_out_of_iterations_stops_the_run);
    return "grid water";
}
