/* The base that gives, against closed forms. */
#include "base/random.h"
#include "physics/step.h"
#include "support/scenes.h"
#include "support/specs.h"
#include "support/suite.h"

static const double G = 9.81, K = 25000;

static struct world_spec soft_world(enum contents_model model, int integrator)
{
    struct world_spec spec = plain_world();
    spec.integrator = (enum integrator)integrator;
    spec.table.present = true;
    add_bottle(&spec, model)->stiffness = K;
    return spec;
}

static double base_height(const struct world *world)
{
    return body_to_world(world->bodies, (vec2){0, 0}).y;
}

static void step(struct world *world)
{
    struct error error;
    assert_ok(world_step(world, &error), error);
}

START_TEST(a_standing_bottle_stays_exactly_where_its_springs_carry_it)
{
    struct world_spec spec = soft_world(_i / INTEGRATOR_COUNT, _i % INTEGRATOR_COUNT);
    spec.table.stiffness = 5000;
    struct world *world = make_world(&spec);
    struct motion start = world->bodies[0].now;
    struct totals totals = world_totals(world);
    double sag = totals.mass * G * (1 / K + 1 / 5000.0);
    assert_near(base_height(world), -sag, 1e-12);
    assert_near(soft_base_energy(world, world->bottles), totals.mass * G * sag / 2, 1e-12);
    run_for(world, 0.6);
    const struct motion *now = &world->bodies[0].now;
    /* These two find the chain's drag against a shell that seems to fall, and so shake it. */
    bool forecasts =
        _i % INTEGRATOR_COUNT == INTEGRATOR_VERLET || _i % INTEGRATOR_COUNT == INTEGRATOR_RK4;
    double nudge = world->bottles[0].model == CONTENTS_CHAIN ? (forecasts ? sag / 5 : 1e-12) : 0;
    assert_near(now->position.x, start.position.x, nudge);
    assert_near(now->position.y, start.position.y, nudge);
    assert_near(now->angle, start.angle, nudge);
    ck_assert_int_eq(world->bottles[0].flight.phase, PHASE_UPRIGHT);
    world_destroy(world);
}
END_TEST

/* With no gravity, it sinks by v sqrt(m / k) and leaves at e v, wherever the steps fall. */
START_TEST(a_flat_blow_keeps_the_restitution_at_any_mass_speed_and_step)
{
    struct random random = random_seeded((uint64_t)_i, 0);
    struct world_spec spec = soft_world(CONTENTS_NONE, _i % INTEGRATOR_COUNT);
    double mass = random_between(&random, 0.2, 2), speed = random_between(&random, 0.2, 4);
    double e = spec.table.surface.restitution = random_between(&random, 0.05, 1);
    spec.gravity = 0;
    spec.dt = random_between(&random, 0.0005, 0.004);
    spec.bottles[0].mass = mass;
    spec.bottles[0].throw.up = -speed;
    struct world *world = make_world(&spec);
    double deepest = 0, reach = speed * sqrt(mass / K);
    while (world->clock.time < 0.3) {
        step(world);
        deepest = fmax(deepest, -base_height(world));
    }
    double missed = square(world->clock.dt) * K / mass / 8; /* between two steps */
    assert_near(deepest / reach, 1 - missed / 2, missed / 2 + 0.005);
    assert_near(world->bodies[0].now.velocity.y / speed, e, 0.01);
    assert_near(energy_budget_losses(world, 0).water, 0, 1e-9);
    world_destroy(world);
}
END_TEST

START_TEST(a_tumbling_bottle_never_gains_energy_and_its_budget_adds_up)
{
    struct random random = random_seeded((uint64_t)_i, 1);
    struct world_spec spec = soft_world(_i % 2 ? CONTENTS_ICE : CONTENTS_NONE, _i % 3);
    struct bottle_spec *bottle = spec.bottles;
    spec.table.surface =
        (struct surface){random_between(&random, 0, 1.5), AUTO, random_between(&random, 0, 0.9)};
    bottle->stiffness = 3000 * portable_exp(random_between(&random, 0, 5));
    bottle->vessel.shape = _i % 5 ? VESSEL_PET : VESSEL_BOX;
    bottle->vessel.width = bottle->vessel.depth = 0.06;
    bottle->throw = (struct throw_spec){.spin = random_between(&random, -20, 20),
                                        .forward = random_between(&random, -1, 1),
                                        .angle = random_between(&random, -PI, PI),
                                        .height = 0.3};
    struct world *world = make_world(&spec);
    struct totals totals = world_totals(world);
    double first = totals_energy(&totals), least = first;
    for (int frame = 0; frame < 480; frame++) {
        run_for(world, 1.0 / 240);
        totals = world_totals(world);
        ck_assert_double_le(totals_energy(&totals), least + 0.005 * first);
        least = fmin(least, totals_energy(&totals));
    }
    assert_near(energy_budget_losses(world, 0).water / first, 0, 0.02);
    world_destroy(world);
}
END_TEST

START_TEST(it_holds_on_a_gentle_slope_and_slides_down_a_steep_one)
{
    for (int steep = 0; steep < 2; steep++) {
        struct world_spec spec = soft_world(CONTENTS_ICE, _i);
        spec.table.surface = (struct surface){0.2, 0.1, 0.2};
        double tilt = spec.tilt = portable_atan2(steep ? 0.21 : 0.15, 1);
        struct world *world = make_world(&spec);
        run_for(world, 1);
        struct motion before = world->bodies[0].now;
        run_for(world, 1);
        double gain = steep ? G * (portable_sin(tilt) - 0.1 * portable_cos(tilt)) : 0;
        assert_near(world->bodies[0].now.velocity.x - before.velocity.x, gain, 0.002 * gain);
        ck_assert(steep || world->bodies[0].now.position.x == before.position.x);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_spring_swings_it_on_a_smooth_table_with_no_gain_or_loss)
{
    struct world_spec spec = soft_world(CONTENTS_ICE, _i);
    spec.table.surface.friction = 0;
    spec.bottles[0].throw.forward = 0.1;
    struct spring_spec *spring = add_spring(&spec, "bottle", "");
    spring->from.at = (vec2){0, 0.04};
    spring->to.at = (vec2){-10, 0.04};
    spring->stiffness = 20;
    spring->length = AUTO;
    struct world *world = make_world(&spec);
    double fastest = 0;
    run_for(world, 5);
    for (int frame = 0; frame < 240; frame++) {
        run_for(world, 1.0 / 240);
        fastest = fmax(fastest, world->bodies[0].now.velocity.x);
    }
    assert_near(fastest, 0.1, 0.001);
    world_destroy(world);
}
END_TEST

START_TEST(it_leans_on_a_wall_without_creeping)
{
    struct world_spec spec = soft_world(CONTENTS_ICE, INTEGRATOR_SEMI_IMPLICIT);
    spec.bottles[0].throw.angle = -40 * DEGREE;
    struct body_spec *wall = add_body(&spec, "wall");
    wall->shape = BODY_BOX;
    wall->fixed = true;
    wall->height = 1;
    wall->position.x = 0.17;
    wall->surface = (struct surface){0.5, AUTO, 0};
    struct world *world = make_world(&spec);
    run_for(world, 1);
    double angle = world->bodies[0].now.angle;
    run_for(world, 3);
    assert_near(angle, -43 * DEGREE, 5 * DEGREE);
    assert_near(world->bodies[0].now.angle, angle, 1e-6);
    world_destroy(world);
}
END_TEST

START_TEST(the_foot_ring_sets_the_tipping_angle)
{
    static const char *const OUTLINES[] = {"bottle.shape=pet", "bottle.shape=cylinder",
                                           "bottle.profile=0,0;0,.02;.1,.03;.2,.01"};
    struct session *session = play_scene(
        "flip", "%s bottle.foot_radius=29mm water.model=none bottle.centre=0.3dm", OUTLINES[_i]);
    const struct bottle *bottle = session_world(session)->bottles;
    assert_near(shape_support(&bottle->body->shape, (vec2){0.01, -1}).x, 0.029, 0);
    assert_near(bottle_tipping_angles(bottle).left, portable_atan2(0.029, 0.03), 1e-9);
    session_destroy(session);
}
END_TEST

static void play_past_touchdown(struct session *session, double time)
{
    const struct flight *flight = &session_world(session)->bottles->flight;
    while (!flight->touched) {
        play_frame(session);
    }
    play_until(session, flight->touchdown_time + time);
}

/* The mean upward velocity of the water in the top third, a little after the touchdown. */
static double neck_velocity(double suction_limit, struct flight *flight)
{
    struct session *session =
        play_scene("flip", "water.droplets=400 water.suction_limit=%g", suction_limit);
    const struct bottle *bottle = session_world(session)->bottles;
    play_past_touchdown(session, 0.012);
    double sum = 0, count = 0;
    for (int i = 0; i < bottle->contents->count; i++) {
        struct particle particle =
            bottle->contents->kind->particle(bottle->contents, bottle->body, i);
        count += particle.position.y > 0.14;
        sum += particle.position.y > 0.14 ? particle.velocity.y : 0;
    }
    *flight = bottle->flight;
    session_destroy(session);
    return sum / count;
}

START_TEST(water_that_lets_go_falls_on_and_the_flight_is_the_same)
{
    struct flight torn, whole;
    double falling = neck_velocity(1e4, &torn), held = neck_velocity(1e5, &whole);
    assert_near(falling, -torn.touchdown_speed - G * 0.012, 0.15 * torn.touchdown_speed);
    ck_assert_double_gt(held, falling / 2);
    assert_near(torn.touchdown_angle, whole.touchdown_angle, 1e-3);
}
END_TEST

/* An incompressible plug cannot leave a closed end, unless air gets behind it. */
START_TEST(honey_stays_at_the_base_of_a_bottle_that_falls_on_its_cap)
{
    static const char *const LIQUIDS[] = {"water.viscosity=10", "water.viscosity=0.2",
                                          "water.viscosity=0.001",
                                          "water.viscosity=10 water.suction_limit=10000"};
    struct session *session = play_scene("flip",
                                         "%s throw.angle=180deg throw.spin=0 throw.up=0 "
                                         "throw.forward=0 throw.height=0.4 water.droplets=400",
                                         LIQUIDS[_i]);
    const struct world *world = session_world(session);
    double at_first = bottle_water_centre(world->bottles).y - base_height(world);
    play_past_touchdown(session, 0.02);
    double fallen = at_first - (bottle_water_centre(world->bottles).y - base_height(world));
    if (_i < 2) {
        assert_near(fallen, 0, 1e-3);
    } else {
        ck_assert_double_gt(fallen, 5e-3);
    }
    session_destroy(session);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_standing_bottle_stays_exactly_where_its_springs_carry_it, 0,
                        CONTENTS_COUNT * INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_flat_blow_keeps_the_restitution_at_any_mass_speed_and_step, 0, 60);
    tcase_add_loop_test(tests, a_tumbling_bottle_never_gains_energy_and_its_budget_adds_up, 0, 30);
    tcase_add_loop_test(tests, it_holds_on_a_gentle_slope_and_slides_down_a_steep_one, 0,
                        INTEGRATOR_COUNT);
    tcase_add_loop_test(tests, a_spring_swings_it_on_a_smooth_table_with_no_gain_or_loss, 0,
                        INTEGRATOR_EULER);
    tcase_add_test(tests, it_leans_on_a_wall_without_creeping);
    tcase_add_loop_test(tests, the_foot_ring_sets_the_tipping_angle, 0, 3);
    tcase_add_test(tests, water_that_lets_go_falls_on_and_the_flight_is_the_same);
    tcase_add_loop_test(tests, honey_stays_at_the_base_of_a_bottle_that_falls_on_its_cap, 0, 4);
    return "soft base";
}
