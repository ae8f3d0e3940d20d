#include <stdlib.h>
#include <string.h>

#include "bottleflip.h"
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

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, it_gives_the_numbers_of_the_program);
    tcase_add_test(tests, failures_name_their_cause);
    tcase_add_test(tests, a_kick_adds_its_impulse_and_a_reset_takes_waiting_settings);
    tcase_add_test(tests, an_unstable_world_goes_on_with_a_shorter_step);
    tcase_add_test(tests, outlines_and_droplets_are_in_the_worlds_frame);
    return "public API";
}
