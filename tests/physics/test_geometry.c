#include <string.h>

#include "base/random.h"
#include "physics/bottle/vessel.h"
#include "support/suite.h"

static const double R = 0.03;
static const double H = 0.2;

static struct vessel make_vessel(struct vessel_spec spec)
{
    struct vessel vessel;
    struct error error;
    assert_ok(vessel_init(&vessel, &spec, &error), error);
    return vessel;
}

static struct vessel of_shape(enum vessel_shape shape)
{
    return make_vessel((struct vessel_spec){
        .shape = shape, .height = H, .radius = R, .width = 0.1, .depth = 0.04});
}

START_TEST(cylinder_has_the_textbook_moments)
{
    struct vessel vessel = of_shape(VESSEL_CYLINDER);
    assert_near(vessel.volume, PI * R * R * H, 1e-15);
    assert_near(vessel_level(&vessel, 0.3 * vessel.volume), 0.3 * H, 1e-12);

    struct axial_moments solid = vessel_solid_moments(&vessel, 0.06);
    assert_near(solid.centre, 0.03, 1e-12);
    assert_near(solid.gyration, R * R / 4 + 0.06 * 0.06 / 12, 1e-12);

    double tube = 2 * PI * R * H;
    double lids = 2 * PI * R * R;
    double moment = tube * (R * R / 2 + H * H / 12) + lids * (R * R / 4 + H * H / 4);
    struct axial_moments shell = vessel_shell_moments(&vessel);
    assert_near(shell.centre, H / 2, 1e-12);
    assert_near(shell.gyration, moment / (tube + lids), 1e-12);
}
END_TEST

START_TEST(cone_and_cube_have_the_textbook_moments)
{
    struct vessel cone = make_vessel(
        (struct vessel_spec){.shape = VESSEL_PROFILE, .profile = {2, {{R, 0}, {0, H}}}});
    assert_near(cone.volume, PI * R * R * H / 3, 1e-15);
    struct axial_moments solid = vessel_solid_moments(&cone, H);
    assert_near(solid.centre, H / 4, 1e-12);
    assert_near(solid.gyration, 3 * R * R / 20 + 3 * H * H / 80, 1e-12);

    struct vessel cube =
        make_vessel((struct vessel_spec){.shape = VESSEL_BOX, .height = 1, .width = 1, .depth = 1});
    assert_near(vessel_solid_moments(&cube, 1).gyration, 1.0 / 6, 1e-12);
    assert_near(vessel_shell_moments(&cube).gyration, 5.0 / 18, 1e-12);
}
END_TEST

/* A plane through the middle of a cylinder's axis leaves half of it below, with its centroid
 * moved sideways by R^2 tan(tilt) / 4h. Through the base's middle it cuts Archimedes' hoof. */
START_TEST(tilted_cylinder_holds_the_textbook_wedge)
{
    struct vessel vessel = of_shape(VESSEL_CYLINDER);
    vec2 up = {sin(0.5), cos(0.5)};
    struct portion half = vessel_portion_below(&vessel, up, up.y * H / 2);
    assert_near(half.volume / vessel.volume, 0.5, 1e-9);
    assert_near(half.centroid.x, -R * R * tan(0.5) / (2 * H), 2e-5);
    assert_near(vessel_portion_below(&vessel, up, 0).volume / (R * R * R * tan(0.5)), 2.0 / 3,
                2e-3);

    struct portion lying = vessel_portion_below(&vessel, (vec2){1, 0}, 0);
    assert_near(lying.centroid.x, -4 * R / (3 * PI), 1e-12);
    assert_near(vessel_portion_below(&vessel, (vec2){0, -1}, -0.15).centroid.y, 0.175, 1e-12);

    struct vessel box = of_shape(VESSEL_BOX);
    assert_near(vessel_portion_below(&box, up, up.y * H / 2).volume, box.volume / 2, 1e-15);
}
END_TEST

/* Going back along `inward` by the clearance must end on the wall, and the share of points with
 * positive clearance must be the vessel's share of the space. */
START_TEST(clearance_is_the_signed_distance_to_the_wall)
{
    struct vessel vessel = of_shape(_i == 0 ? VESSEL_PET : VESSEL_BOX);
    struct random random = random_seeded(3, 0);
    int count = 20000;
    int inside = 0;
    double worst = 0;
    for (int i = 0; i < count; i++) {
        vec3 point = {random_between(&random, -0.06, 0.06), random_between(&random, -0.02, 0.22),
                      random_between(&random, -0.04, 0.04)};
        vec3 n;
        double d = vessel_clearance(&vessel, point, &n);
        vec3 foot = {point.x - d * n.x, point.y - d * n.y, point.z - d * n.z};
        worst = fmax(worst, fabs(vessel_clearance(&vessel, foot, NULL)));
        inside += d > 0;
    }
    assert_near(worst, 0, 1e-12);
    assert_near((double)inside / count, vessel.volume / (0.12 * 0.24 * 0.08), 0.01);
}
END_TEST

START_TEST(bad_profiles_are_refused_by_name)
{
    static const struct point_list BAD[] = {
        {1, {{R, 0}}},
        {2, {{R, H}, {R, 0}}},
        {3, {{R, 0}, {0, 0.1}, {R, H}}},
    };
    struct vessel vessel;
    struct error error;
    struct vessel_spec spec = {.shape = VESSEL_PROFILE, .profile = BAD[_i]};
    ck_assert_int_eq(vessel_init(&vessel, &spec, &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "bottle.profile"));
}
END_TEST

START_TEST(polygons_are_convex_and_have_the_textbook_moments)
{
    struct body_spec spec = {.shape = BODY_POLYGON,
                             .vertices = {4, {{0, 0}, {0, 4}, {3, 0}, {1.5, 0}}}};
    struct shape shape;
    struct error error;
    assert_ok(shape_init(&shape, &spec, &error), error);
    ck_assert_int_eq(shape.count, 3);
    struct area_moments moments = shape_moments(&shape);
    assert_near(moments.area, 6, 1e-12);
    assert_near(moments.centroid.y, 4.0 / 3, 1e-12);
    assert_near(moments.gyration, (9 + 16 + 25) / 36.0, 1e-12);
    shape_free(&shape);

    spec.vertices.at[3] = (vec2){1, 1};
    ck_assert_int_eq(shape_init(&shape, &spec, &error), STATUS_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "vertex 4"));
    shape_free(&shape);

    spec.vertices = (struct point_list){3, {{0, 0}, {1, 1}, {2, 2}}};
    ck_assert_int_eq(shape_init(&shape, &spec, &error), STATUS_BAD_INPUT);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, cylinder_has_the_textbook_moments);
    tcase_add_test(tests, cone_and_cube_have_the_textbook_moments);
    tcase_add_test(tests, tilted_cylinder_holds_the_textbook_wedge);
    tcase_add_loop_test(tests, clearance_is_the_signed_distance_to_the_wall, 0, 2);
    tcase_add_loop_test(tests, bad_profiles_are_refused_by_name, 0, 3);
    tcase_add_test(tests, polygons_are_convex_and_have_the_textbook_moments);
    return "physics/geometry";
}
