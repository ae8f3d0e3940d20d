#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bottleflip.h"
#include "scenario/parameters/parameters.h"
#include "support/shell.h"
#include "support/suite.h"

static struct bf_error error;

static struct bf_world *open_world(const char *scene, const char *const *settings)
{
    struct bf_world *world = NULL;
    ck_assert_msg(bf_world_open(scene, settings, &world, &error) == BF_OK, "%s", error.message);
    return world;
}

static void assert_refused(enum bf_status status, const char *words)
{
    ck_assert_int_eq(status, BF_BAD_INPUT);
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
}

START_TEST(it_gives_the_numbers_of_the_program)
{
    struct bf_world *world = open_world("flip", (const char *[]){"water.droplets=60", NULL});
    while (!bf_world_is_finished(world)) {
        ck_assert_int_eq(bf_world_advance(world, NULL), BF_OK);
    }
    char *row = (char *)assert_shell(
        0, "bottleflip run flip --set water.droplets=60 2>log | tail -n 1 | cut -d, -f1,5,18");
    ck_assert_double_eq(bf_world_read(world, "frame", NULL), strtod(row, &row));
    ck_assert_double_eq(bf_world_read(world, "theta_rad", NULL), strtod(row + 1, &row));
    ck_assert_double_eq(bf_world_read(world, "phase", NULL), strtod(row + 1, &row));
    ck_assert_double_ge(bf_world_read(world, "phase", NULL), 3);
    assert_says(0, bf_version(), "bottleflip --version");
    bf_world_close(world);
}
END_TEST

START_TEST(failures_name_their_cause)
{
    struct bf_world *world = NULL;
    assert_refused(bf_world_open("flpi", NULL, &world, &error), "did you mean 'flip'");
    assert_refused(bf_world_open("flip", (const char *[]){"water.fill=2", NULL}, &world, &error),
                   "water.fill");
    ck_assert_int_eq(bf_world_open("none.ini", NULL, &world, NULL), BF_BAD_INPUT);
    ck_assert_ptr_null(world);
    bf_world_close(world);

    world = open_world("flip", (const char *[]){"water.model=ice", NULL});
    assert_refused(bf_world_set(world, "world.gravity", "-1", &error), "out of range");
    assert_refused(bf_world_kick(world, "botle", 1, 0, 0, &error), "did you mean 'bottle'");
    assert_refused(bf_world_kick(world, "bottle", NAN, 0, 0, &error), "out of range");
    ck_assert(isnan(bf_world_read(world, "omega", &error)) && strstr(error.message, "omega_rad_s"));
    ck_assert(isnan(bf_world_read(world, "world.dt", &error)) && strstr(error.message, "auto"));
    ck_assert(isnan(bf_world_read(world, "world.none", NULL)));
    ck_assert_int_eq(bf_world_outline(world, "none", NULL, 0), -1);
    ck_assert_int_eq(bf_world_droplets(world, "none", NULL, 0), -1);
    ck_assert_double_eq(bf_world_read(world, "world.gravity", NULL), 9.81);
    bf_world_close(world);
}
END_TEST

START_TEST(a_kick_adds_its_impulse_and_a_reset_takes_waiting_settings)
{
    struct bf_world *world = open_world("flip", (const char *[]){"water.model=ice", NULL});
    double momentum = bf_world_read(world, "momentum_x_kg_m_s", NULL);
    double turning = bf_world_read(world, "angular_momentum_kg_m2_s", NULL);
    ck_assert_int_eq(bf_world_kick(world, "bottle", 0.25, 0, 0.001, NULL), BF_OK);
    assert_near(bf_world_read(world, "momentum_x_kg_m_s", NULL), momentum + 0.25, 1e-12);
    assert_near(bf_world_read(world, "angular_momentum_kg_m2_s", NULL), turning + 0.001, 1e-12);

    ck_assert_int_eq(bf_world_set(world, "water.volume", "100 ml", NULL), BF_OK);
    ck_assert_double_gt(bf_world_read(world, "mass_kg", NULL), 0.15);
    ck_assert_int_eq(bf_world_reset(world, NULL), BF_OK);
    assert_near(bf_world_read(world, "mass_kg", NULL), 0.12, 1e-9);
    ck_assert_double_eq(bf_world_read(world, "t_s", NULL), 0);
    bf_world_close(world);
}
END_TEST

START_TEST(an_unstable_world_goes_on_with_a_shorter_step)
{
    struct bf_world *world = open_world(
        "pendulum", (const char *[]){"chain.stiffness=1e5", "world.dt=4ms", "chain.mode=1", NULL});
    enum bf_status status = BF_OK;
    for (int frame = 0; frame < 240 && status == BF_OK; frame++) {
        status = bf_world_advance(world, &error);
    }
    ck_assert_int_eq(status, BF_UNSTABLE);
    ck_assert_ptr_nonnull(strstr(error.message, "world.dt"));
    ck_assert(isfinite(bf_world_read(world, "energy_j", NULL)));
    ck_assert_int_eq(bf_world_set(world, "world.dt", "auto", NULL), BF_OK);
    ck_assert_int_eq(bf_world_advance(world, NULL), BF_OK);
    bf_world_close(world);
}
END_TEST

static double area_of(const struct bf_world *world, const char *body)
{
    struct bf_point at[200];
    int count = bf_world_outline(world, body, at, 200);
    double area = 0;
    for (int i = 0; i < count; i++) {
        area += (at[i].x * at[(i + 1) % count].y - at[i].y * at[(i + 1) % count].x) / 2;
    }
    return area;
}

START_TEST(outlines_and_droplets_are_in_the_worlds_frame)
{
    assert_shell(0, "printf '[bottle]\\nshape=cylinder\\nheight=0.2\\nradius=0.03\\n"
                    "[water]\\ndroplets=50\\n[throw]\\nx=5\\n"
                    "[body.ball]\\nradius=1\\ny=2\\n"
                    "[body.crate]\\nshape=box\\nwidth=2\\nheight=3\\nx=9\\ny=4\\n' >own.ini");
    struct bf_world *world = open_world("own.ini", NULL);
    ck_assert_str_eq(bf_world_body(world, 0), "bottle");
    ck_assert_str_eq(bf_world_body(world, 2), "crate");
    ck_assert(!bf_world_body(world, 3) && !bf_world_body(world, -1));
    assert_near(area_of(world, "bottle"), 0.012, 1e-9);
    assert_near(area_of(world, "crate"), 6, 1e-9);
    assert_near(area_of(world, "ball"), 16 * sin(M_PI / 16), 1e-9);

    struct bf_point at[11] = {[10] = {.x = -1}};
    ck_assert_int_eq(bf_world_droplets(world, "bottle", at, 10), 50);
    for (int i = 0; i < 10; i++) {
        ck_assert(hypot(at[i].x - 5, at[i].z) < 0.031 && at[i].y > 0 && at[i].y < 0.08);
    }
    ck_assert_int_eq(bf_world_outline(world, "ball", at, 10), 32);
    assert_near(hypot(at[9].x, at[9].y - 2), 1, 1e-12);
    ck_assert_double_eq(at[10].x, -1);
    ck_assert_int_eq(bf_world_droplets(world, "ball", at, 10), 0);
    bf_world_close(world);
}
END_TEST

START_TEST(the_columns_are_those_of_the_program)
{
    const char *scene = _i ? "impulse" : "ice.ini";
    assert_shell(0, "printf '[scene]\\n[bottle]\\n[water]\\nmodel=ice\\n' >ice.ini");
    struct bf_world *world = open_world(scene, NULL);
    FILE *names = fopen("names", "w");
    const char *name, *unit;
    for (int i = 0; (name = bf_world_column(world, i, &unit)); i++) {
        fprintf(names, "%s\n", name);
        ck_assert(isfinite(bf_world_read(world, name, NULL)));
        ck_assert(strcmp(name, "t_s") != 0 || strcmp(unit, "s") == 0);
    }
    fclose(names);
    ck_assert_ptr_null(bf_world_column(world, -1, NULL));
    ck_assert_int_eq(setenv("SCENE", scene, 1), 0);
    assert_shell(0, "bottleflip run $SCENE --columns all --time 0.01 >all.csv\n"
                    "head -n 1 all.csv | tr , '\\n' | cmp - names");
    bf_world_close(world);
}
END_TEST

START_TEST(droplets_leave_the_hand_with_the_bottles_motion)
{
    struct bf_world *world =
        open_world("flip", (const char *[]){"water.droplets=50", "throw.spin=10", "throw.up=2",
                                            "throw.forward=1", NULL});
    struct bf_point at[50], velocity[50];
    ck_assert_int_eq(bf_world_droplets(world, "bottle", at, 50), 50);
    ck_assert_int_eq(bf_world_droplet_velocities(world, "bottle", velocity, 50), 50);
    for (int i = 0; i < 50; i++) {
        double x = at[i].x - bf_world_read(world, "centre_x_m", NULL);
        double y = at[i].y - bf_world_read(world, "centre_y_m", NULL);
        assert_near(velocity[i].x, 1 - 10 * y, 1e-4);
        assert_near(velocity[i].y, 2 + 10 * x, 1e-4);
    }
    ck_assert_int_eq(bf_world_droplet_velocities(world, "none", NULL, 0), -1);
    bf_world_close(world);
}
END_TEST

static const char EVERYTHING[] =
    "printf '[bottle]\\nshape=cylinder\\nheight=0.2\\nradius=0.03\\n"
    "[water]\\ndroplets=30\\nfill=0.25\\n[table]\\nfriction=0.7\\n"
    "[bottle.b]\\n[water.b]\\nmodel=balls\\n[throw.b]\\nx=1\\n"
    "[body.ball]\\nradius=0.1\\nmass=2\\nx=3\\ny=4\\n[spring.s]\\nto=ball\\n"
    "[force.f]\\nbody=ball\\n' >all.ini";

START_TEST(every_auto_has_a_value_in_some_bottle)
{
    assert_shell(0, EVERYTHING);
    struct bf_world *world = open_world("all.ini", NULL);
    struct scenario scenario;
    struct error cause;
    assert_ok(scenario_open(&scenario, "all.ini", &cause), cause);
    for (struct parameter p = {0}; parameter_next(&scenario, &p);) {
        char name[PARAMETER_NAME_SIZE];
        parameter_name(&scenario, p, name);
        bool is_idle = strncmp(name, "balls.", 6) == 0 && p.part == 0;
        ck_assert_msg(!p.key->may_be_auto ||
                          !!isnan(bf_world_resolve(world, name, NULL)) == is_idle,
                      "%s", name);
    }
    scenario_free(&scenario);
    bf_world_close(world);
}
END_TEST

START_TEST(an_auto_gives_the_value_that_it_took)
{
    assert_shell(0, EVERYTHING);
    struct bf_world *world = open_world("all.ini", NULL);
    double volume = PI * 0.03 * 0.03 * 0.2 / 4;
    assert_near(bf_world_resolve(world, "water.volume", NULL), volume, 1e-12);
    assert_near(bf_world_resolve(world, "bottle.centre", NULL), 0.1, 1e-12);
    assert_near(bf_world_resolve(world, "table.kinetic_friction", NULL), 0.7, 0);
    assert_near(bf_world_resolve(world, "ball.inertia", NULL), 2 * 0.1 * 0.1 / 2, 1e-12);
    assert_near(bf_world_resolve(world, "spring.s.length", NULL), 5, 1e-12);
    assert_near(bf_world_resolve(world, "world.dt", NULL), bf_world_read(world, "step_s", NULL), 0);
    double sag = bf_world_read(world, "bottle_mass_kg", NULL) * 9.81 / 25000;
    ck_assert(bf_world_resolve(world, "table.stiffness", NULL) == INFINITY);
    assert_near(bf_world_resolve(world, "bottle.foot_radius", NULL), 0.03, 0);
    assert_near(bf_world_resolve(world, "throw.height", NULL) - sag,
                bf_world_read(world, "bottle_centre_y_m", NULL), 1e-6);
    assert_near(bf_world_resolve(world, "scene.push", NULL),
                0.5 * bf_world_read(world, "bottle_mass_kg", NULL), 1e-12);
    assert_near(bf_world_resolve(world, "water.fill", NULL), 0.25, 0);
    ck_assert(isnan(bf_world_resolve(world, "balls.mass", &error)) &&
              strstr(error.message, "no effect"));
    bf_world_close(world);
}
END_TEST

START_TEST(the_height_of_a_toss_is_where_the_hand_lets_go)
{
    struct bf_world *world = open_world("toss", (const char *[]){"water.model=ice", NULL});
    double height = bf_world_resolve(world, "throw.height", NULL);
    while (bf_world_read(world, "phase", NULL) == 0) {
        ck_assert_int_eq(bf_world_advance(world, &error), BF_OK);
    }
    assert_near(height, bf_world_read(world, "centre_y_m", NULL), 1e-4);
    assert_near(bf_world_resolve(world, "throw.height", NULL), height, 0);
    bf_world_close(world);
}
END_TEST

START_TEST(the_manuals_python_gives_the_numbers_of_the_program)
{
    assert_shell(0,
                 "sed -n '/^from ctypes/,/^.Ed/p' \"$ROOT/man/bottleflip.3\" | sed '$d' >flip.py\n"
                 "LD_LIBRARY_PATH=$BOTTLEFLIP_LIBRARY_FOLDER python3 flip.py >said\n"
                 "printf '[actions]\\nframe 0 = kick bottle spin=0.0001' >kick.ini\n"
                 "bottleflip run kick.ini --set water.droplets=200 --columns all >all.csv\n"
                 "lost=$(awk '/^lost_table_j/ { print $2 }' said)\n"
                 "awk -F, -v lost=${lost:?} 'NR == 1 { while ($++c != \"lost_table_j\"); } "
                 "END { exit $c != lost + 0 }' all.csv");
}
END_TEST

START_TEST(warnings_and_results_are_those_of_the_program)
{
    struct bf_world *world =
        open_world("flip", (const char *[]){"water.model=ice", "chain.mode=1", NULL});
    ck_assert_str_eq(bf_world_warnings(world),
                     "chain.mode has no effect while water.model is ice\n");
    ck_assert(isnan(bf_world_read(world, "spin_ratio", &error)) && strstr(error.message, "before"));
    while (!bf_world_is_finished(world)) {
        ck_assert_int_eq(bf_world_advance(world, &error), BF_OK);
    }
    const char *names[] = {"touchdown_angle_rad", "touchdown_spin_rad_s", "touchdown_speed_m_s",
                           "spin_ratio"};
    assert_shell(0, "bottleflip sweep flip --set water.model=ice --throws 1 --each each.csv");
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(setenv("NAME", names[i], 1), 0);
        const char *swept = assert_shell(0, "awk -F, 'NR == 1 { while ($++c != ENVIRON[\"NAME\"]); "
                                            "} NR == 2 { print $c }' each.csv");
        assert_near(bf_world_read(world, names[i], NULL), strtod(swept, NULL), 0);
    }
    assert_near(bf_world_read(world, "bottle_spin_ratio", NULL),
                bf_world_read(world, "spin_ratio", NULL), 0);
    bf_world_close(world);

    world = open_world(
        "flip", (const char *[]){"water.model=ice", "bottle.profile=0 3cm; 228mm 1cm", NULL});
    ck_assert_str_eq(bf_world_warnings(world), "");
    assert_near(bf_world_resolve(world, "bottle.height", NULL), 0.228, 0);
    ck_assert_int_eq(bf_world_set(world, "bottle.mass", "18", &error), BF_BAD_INPUT);
    ck_assert_int_eq(bf_world_set(world, "bottle.mass", "18g", &error), BF_OK);
    ck_assert_int_eq(bf_world_set(world, "bottle.preset", "1.5l", &error), BF_OK);
    assert_near(bf_world_read(world, "bottle.mass", NULL), 0.018, 0);
    bf_world_close(world);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, it_gives_the_numbers_of_the_program);
    tcase_add_test(tests, failures_name_their_cause);
    tcase_add_test(tests, a_kick_adds_its_impulse_and_a_reset_takes_waiting_settings);
    tcase_add_test(tests, an_unstable_world_goes_on_with_a_shorter_step);
    tcase_add_test(tests, outlines_and_droplets_are_in_the_worlds_frame);
    tcase_add_loop_test(tests, the_columns_are_those_of_the_program, 0, 2);
    tcase_add_test(tests, droplets_leave_the_hand_with_the_bottles_motion);
    tcase_add_test(tests, every_auto_has_a_value_in_some_bottle);
    tcase_add_test(tests, an_auto_gives_the_value_that_it_took);
    tcase_add_test(tests, the_height_of_a_toss_is_where_the_hand_lets_go);
    if (getenv("BOTTLEFLIP_LIBRARY_FOLDER")) { /* see rules.mk */
        tcase_add_test(tests, the_manuals_python_gives_the_numbers_of_the_program);
    }
    tcase_add_test(tests, warnings_and_results_are_those_of_the_program);
    return "public API";
}
