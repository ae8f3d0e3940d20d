/* Contacts against the closed forms of a first mechanics course. A loop's _i is the integrator. */
#include <stdio.h>

#include "support/specs.h"
#include "support/suite.h"

static const double G = 9.81;

static struct world_spec table_world(int integrator, struct surface surface)
{
    struct world_spec spec = plain_world();
    spec.integrator = (enum integrator)integrator;
    spec.table = (struct table_spec){.present = true, .surface = surface};
    return spec;
}

static struct world_spec weightless_world(int integrator)
{
    struct world_spec spec = plain_world();
    spec.integrator = (enum integrator)integrator;
    spec.gravity = 0;
    return spec;
}

static struct body_spec *add_box(struct world_spec *spec, double width, double height, vec2 at)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "box%d", spec->body_count);
    struct body_spec *box = add_body(spec, name);
    box->shape = BODY_BOX;
    box->width = width;
    box->height = height;
    box->position = (vec3){at.x, at.y, 0};
    return box;
}

static struct body_spec *add_ball(struct world_spec *spec, vec2 at, double speed)
{
    struct body_spec *ball = add_box(spec, 0, 0, at);
    ball->shape = BODY_CIRCLE;
    ball->velocity.x = speed;
    return ball;
}

static void step(struct world *world)
{
    struct error error;
    if (world_step(world, &error) != STATUS_OK) {
        ck_abort_msg("%s", error.message);
    }
}

/* The highest that the first body's underside gets after its next bounce. */
static double next_apex(struct world *world)
{
    const struct motion *ball = &world->bodies[0].now;
    while (ball->velocity.y <= 0) {
        step(world);
    }
    double highest = 0;
    while (ball->velocity.y > 0) {
        step(world);
        highest = fmax(highest, ball->position.y - 0.05);
    }
    return highest;
}

START_TEST(each_apex_is_e_squared_of_the_last)
{
    struct world_spec spec = table_world(_i, (struct surface){0.5, AUTO, 0.8});
    add_ball(&spec, (vec2){0, 1.05}, 1);
    struct world *world = make_world(&spec);
    double last = 1;
    for (int bounce = 0; bounce < 5; bounce++) {
        double apex = next_apex(world);
        assert_near(apex / last, 0.64, _i == INTEGRATOR_EULER ? 0.01 : 1e-4);
        last = apex;
    }
    world_destroy(world);
}
END_TEST

/* Explicit Euler's points lie on a true parabola too, so even it keeps its height. */
START_TEST(an_elastic_ball_keeps_its_height)
{
    struct world_spec spec = table_world(_i, (struct surface){0, AUTO, 1});
    add_ball(&spec, (vec2){0, 0.55}, 1);
    struct world *world = make_world(&spec);
    for (int bounce = 0; bounce < 50; bounce++) {
        assert_near(next_apex(world), 0.5, 1e-5);
    }
    world_destroy(world);
}
END_TEST

START_TEST(a_bouncing_ball_comes_to_rest)
{
    struct world_spec spec = table_world(_i, (struct surface){0.5, AUTO, 0.7});
    add_ball(&spec, (vec2){0, 0.25}, 0);
    struct world *world = make_world(&spec);
    run_for(world, 2);
    assert_near(world->bodies[0].now.position.y, 0.05, 1e-5);
    assert_near(world->bodies[0].now.velocity.y, 0, 1e-12);
    assert_near(world->bodies[0].contact_impulse.y / world->clock.dt, G, 1e-6);
    world_destroy(world);
}
END_TEST

START_TEST(equal_masses_share_their_velocity_by_e)
{
    struct world_spec spec = weightless_world(_i);
    add_ball(&spec, (vec2){0, 0}, 1)->surface = (struct surface){0.5, AUTO, 0.8};
    add_box(&spec, 0.1, 0.1, (vec2){0.3, 0})->surface = (struct surface){0.5, AUTO, 0.8};
    struct world *world = make_world(&spec);
    run_for(world, 0.5);
    assert_near(world->bodies[0].now.velocity.x, 0.1, 1e-12);
    assert_near(world->bodies[1].now.velocity.x, 0.9, 1e-12);
    assert_near(world->bodies[1].now.position.x, 0.3 + 0.9 * 0.3, 2e-6); /* they meet at 0.2 s */
    assert_near(world->bodies[1].now.spin, 0, 1e-12);
    world_destroy(world);
}
END_TEST

START_TEST(a_blow_runs_through_newtons_cradle)
{
    struct world_spec spec = weightless_world(INTEGRATOR_SEMI_IMPLICIT);
    add_ball(&spec, (vec2){-0.1, 0}, 1);
    for (int i = 1; i < 5; i++) {
        add_ball(&spec, (vec2){0.1 * i, 0}, 0);
    }
    struct world *world = make_world(&spec);
    run_for(world, 0.25);
    for (int i = 0; i < 5; i++) {
        assert_near(world->bodies[i].now.velocity.x, i == 4, 1e-12);
    }
    world_destroy(world);
}
END_TEST

/* J = (1 + e) v / (1/m + 1/M + r^2/I), at an arm r from the rod's centre. */
START_TEST(an_off_centre_hit_spins_a_rod)
{
    struct world_spec spec = weightless_world(INTEGRATOR_VERLET);
    add_ball(&spec, (vec2){-0.2, 0.4}, 2);
    add_box(&spec, 0.02, 1, (vec2){0, 0})->mass = 3;
    struct world *world = make_world(&spec);
    run_for(world, 0.075);
    double inertia = 3 * (1 + square(0.02)) / 12;
    double impulse = 2 * 2 / (1 + 1.0 / 3 + square(0.4) / inertia);
    assert_near(world->bodies[1].now.velocity.x, impulse / 3, 1e-9);
    assert_near(world->bodies[1].now.spin, -impulse * 0.4 / inertia, 1e-9);
    world_destroy(world);
}
END_TEST

/* A disc that grips leaves at 2/3 of its speed; one that skids loses mu (1 + e) v_n. */
START_TEST(friction_acts_during_a_bounce)
{
    double friction = _i == 0 ? 0.9 : 0.05;
    struct world_spec spec = table_world(INTEGRATOR_VERLET, (struct surface){friction, AUTO, 0.5});
    spec.gravity = 0;
    add_ball(&spec, (vec2){0, 0.1}, 1)->velocity.y = -1;
    struct world *world = make_world(&spec);
    run_for(world, 0.1);
    assert_near(world->bodies[0].now.velocity.x, _i == 0 ? 2.0 / 3 : 1 - 0.05 * 1.5, 1e-5);
    assert_near(world->bodies[0].now.velocity.y, 0.5, 1e-12);
    world_destroy(world);
}
END_TEST

static struct world *block_on_incline(int integrator, double slope)
{
    struct world_spec spec = table_world(integrator, (struct surface){0.5, 0.3, 0.2});
    spec.tilt = slope;
    add_box(&spec, 0.2, 0.1, (vec2){0, 0.05});
    return make_world(&spec);
}

START_TEST(a_block_holds_up_to_its_angle_of_friction)
{
    struct world *world = block_on_incline(_i, atan(0.5) - 0.01 * DEGREE);
    run_for(world, 5);
    assert_near(world->bodies[0].now.position.x, 0, 1e-12);
    assert_near(world->bodies[0].now.position.y, 0.05, 1e-12);
    world_destroy(world);
}
END_TEST

START_TEST(past_it_the_block_slides_on_kinetic_friction)
{
    double slope = atan(0.5) + 0.01 * DEGREE;
    struct world *world = block_on_incline(_i, slope);
    run_for(world, 0.5);
    double speed = world->bodies[0].now.velocity.x;
    run_for(world, 1);
    assert_near(world->bodies[0].now.velocity.x - speed, G * (sin(slope) - 0.3 * cos(slope)), 1e-8);
    assert_near(world->bodies[0].now.angle, 0, 1e-9);
    world_destroy(world);
}
END_TEST

START_TEST(a_disc_rolls_down_a_tilted_table)
{
    struct world_spec spec = table_world(_i, (struct surface){0.5, 0.3, 0.2});
    spec.table.tilt = 0.3;
    add_ball(&spec, (vec2){-0.05 * sin(0.3), 0.05 * cos(0.3)}, 0);
    struct world *world = make_world(&spec);
    run_for(world, 1);
    double speed = vec2_length(world->bodies[0].now.velocity);
    assert_near(speed, 2.0 / 3 * G * sin(0.3), 1e-6);
    assert_near(world->bodies[0].now.spin, speed / 0.05, 1e-5);
    world_destroy(world);
}
END_TEST

START_TEST(a_belt_drags_a_box_up_to_its_speed)
{
    struct world_spec spec = table_world(_i, (struct surface){0.5, 0.3, 0.2});
    spec.table.speed = 1;
    add_box(&spec, 0.2, 0.1, (vec2){0, 0.05});
    struct world *world = make_world(&spec);
    run_for(world, 1);
    assert_near(world->bodies[0].now.velocity.x, 1, 1e-9);
    assert_near(world->bodies[0].now.position.x, 1 - 1 / (2 * 0.3 * G), world->clock.dt);
    world_destroy(world);
}
END_TEST

/* Angular momentum about the corner that strikes is kept (Housner's rocking block). */
START_TEST(a_rocking_block_loses_spin_at_each_corner)
{
    struct world_spec spec = table_world(INTEGRATOR_VERLET, (struct surface){1, AUTO, 0});
    spec.dt = 1e-4;
    vec2 centre = vec2_rotate((vec2){0.025, 0.1}, rotation_of(0.1));
    add_box(&spec, 0.05, 0.2, centre)->angle = 0.1;
    struct world *world = make_world(&spec);
    const struct body *block = &world->bodies[0];
    double spin = 0;
    while (block->now.angle > 0) {
        spin = block->now.spin;
        step(world);
    }
    assert_near(block->now.spin / spin, 1 - 1.5 * square(sin(atan(0.25))), 2e-3);
    world_destroy(world);
}
END_TEST

START_TEST(a_stack_rests)
{
    struct world_spec spec = table_world(_i, (struct surface){0.5, AUTO, 0.5});
    for (int i = 0; i < 10; i++) {
        vec2 at = {0.004 * (i % 3), 0.05 + 0.1005 * i};
        add_box(&spec, 0.1, 0.1, at)->surface = (struct surface){0.5, AUTO, 0.5};
    }
    struct world *world = make_world(&spec);
    run_for(world, 2);
    vec2 top = world->bodies[9].now.position;
    run_for(world, 2);
    assert_near(top.y, 0.95, 1e-4);
    assert_near(vec2_length(vec2_sub(world->bodies[9].now.position, top)), 0, 1e-6);
    assert_near(world_totals(world).kinetic, 0, 1e-12);
    world_destroy(world);
}
END_TEST

static void add_foil(struct world_spec *spec, double x)
{
    add_box(spec, 0.001, 100, (vec2){x, 0})->fixed = true;
}

/* It crosses the gap between the two walls several times in a step. */
START_TEST(a_bullet_stays_between_thin_walls)
{
    struct world_spec spec = weightless_world(_i % INTEGRATOR_COUNT);
    struct body_spec *bullet = add_box(&spec, 0.01, 0.004, (vec2){0, 0});
    bullet->shape = _i < INTEGRATOR_COUNT ? BODY_CIRCLE : BODY_BOX;
    bullet->radius = 0.002;
    bullet->velocity.x = 900;
    bullet->angle = 0.3;
    add_foil(&spec, -0.1);
    add_foil(&spec, 0.1);
    struct world *world = make_world(&spec);
    for (int i = 0; i < 100; i++) {
        step(world);
        assert_near(world->bodies[0].now.position.x, 0, 0.1);
    }
    world_destroy(world);
}
END_TEST

START_TEST(a_struck_ball_is_not_driven_through_a_wall)
{
    struct world_spec spec = weightless_world(INTEGRATOR_SEMI_IMPLICIT);
    struct surface surface = {0, AUTO, _i % 2};
    struct body_spec *hammer = add_ball(&spec, (vec2){-0.5, 0}, 400);
    hammer->mass = _i < 2 ? 1 : 1000;
    hammer->surface = surface;
    add_ball(&spec, (vec2){0, 0}, 0)->surface = surface;
    add_foil(&spec, 0.1);
    struct world *world = make_world(&spec);
    for (int i = 0; i < 100; i++) {
        step(world);
        ck_assert_double_lt(world->bodies[0].now.position.x, world->bodies[1].now.position.x);
        ck_assert_double_lt(world->bodies[1].now.position.x, 0.1);
    }
    world_destroy(world);
}
END_TEST

START_TEST(a_near_miss_is_a_miss)
{
    struct world_spec spec = weightless_world(INTEGRATOR_SEMI_IMPLICIT);
    add_ball(&spec, (vec2){-0.3, 0.1001}, 200);
    add_box(&spec, 0.1, 0.1, (vec2){0, 0});
    add_ball(&spec, (vec2){0.3, 0.1001}, 0)->solid = false;
    struct world *world = make_world(&spec);
    run_for(world, 0.05);
    ck_assert_double_eq(world->bodies[0].now.velocity.x, 200);
    world_destroy(world);
}
END_TEST

START_TEST(coincident_bodies_part_without_gaining_speed)
{
    struct world_spec spec = weightless_world(INTEGRATOR_SEMI_IMPLICIT);
    add_ball(&spec, (vec2){0, 0}, 0)->shape = _i > 0 ? BODY_BOX : BODY_CIRCLE;
    add_ball(&spec, (vec2){0, 0}, 0)->shape = _i > 1 ? BODY_BOX : BODY_CIRCLE;
    for (int i = 0; i < 2; i++) {
        spec.bodies[i].width = spec.bodies[i].height = 0.1;
    }
    struct world *world = make_world(&spec);
    run_for(world, 0.1);
    vec2 apart = vec2_sub(world->bodies[1].now.position, world->bodies[0].now.position);
    assert_near(vec2_length(apart), 0.1, 2e-5);
    ck_assert_double_eq(world_totals(world).kinetic, 0);
    world_destroy(world);
}
END_TEST

static double double_pendulum_drift(double dt)
{
    struct world_spec spec = plain_world();
    spec.integrator = INTEGRATOR_VERLET;
    spec.dt = dt;
    add_box(&spec, 0.5, 0.02, (vec2){0.25, 0});
    add_box(&spec, 0.5, 0.02, (vec2){0.75, 0});
    add_pivot(&spec, "box0", (vec2){-0.25, 0});
    snprintf(add_pivot(&spec, "box1", (vec2){-0.25, 0})->other, NAME_SIZE, "box0");
    struct world *world = make_world(&spec);
    double drift = 0;
    while (world->clock.time < 1.5) {
        step(world);
        struct totals totals = world_totals(world);
        drift = fmax(drift, fabs(totals_energy(&totals)));
    }
    vec2 opening = vec2_sub(body_to_world(&world->bodies[0], (vec2){0.25, 0}),
                            body_to_world(&world->bodies[1], (vec2){-0.25, 0}));
    assert_near(vec2_length(opening), 0, 1e-5);
    world_destroy(world);
    return drift;
}

START_TEST(a_double_pendulum_keeps_its_energy_to_second_order)
{
    double coarse = double_pendulum_drift(1.0 / 1200);
    ck_assert_double_lt(coarse, 1e-3 * G); /* of the G joules that it can fall */
    ck_assert_double_lt(double_pendulum_drift(1.0 / 2400), coarse / 3);
}
END_TEST

/* A pinned rod strikes the table: its rows all constrain the one angle. */
START_TEST(a_trapdoor_falls_shut)
{
    struct world_spec spec = table_world(_i, (struct surface){0.5, AUTO, 0.3});
    add_box(&spec, 0.5, 0.02, (vec2){0, 0.1});
    add_pivot(&spec, "box0", (vec2){-0.25, 0});
    struct world *world = make_world(&spec);
    run_for(world, 1.5);
    assert_near(body_to_world(&world->bodies[0], (vec2){0.25, -0.01}).y, 0, 2e-5);
    assert_near(world->bodies[0].now.spin, 0, 1e-6);
    world_destroy(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_apex_is_e_squared_of_the_last, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, an_elastic_ball_keeps_its_height, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_bouncing_ball_comes_to_rest, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, equal_masses_share_their_velocity_by_e, 0, INTEGRATOR_COUNT);
    tcase_add_test(tests, a_blow_runs_through_newtons_cradle);
    tcase_add_test(tests, an_off_centre_hit_spins_a_rod);
    tcase_add_loop_test(tests, friction_acts_during_a_bounce, 0, 2);
    tcase_add_loop_test(tests, a_block_holds_up_to_its_angle_of_friction, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, past_it_the_block_slides_on_kinetic_friction, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_disc_rolls_down_a_tilted_table, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_belt_drags_a_box_up_to_its_speed, 0, INTEGRATOR_COUNT);
    tcase_add_test(tests, a_rocking_block_loses_spin_at_each_corner);
    tcase_add_loop_test(tests, a_stack_rests, 0, INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_bullet_stays_between_thin_walls, 0, 2 * INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_struck_ball_is_not_driven_through_a_wall, 0, 4);
    tcase_add_test(tests, a_near_miss_is_a_miss);
    tcase_add_loop_test(tests, coincident_bodies_part_without_gaining_speed, 0, 3);
    tcase_add_test(tests, a_double_pendulum_keeps_its_energy_to_second_order);
    tcase_add_loop_test(tests, a_trapdoor_falls_shut, 0, INTEGRATOR_COUNT);
    return "contact laws";
}
