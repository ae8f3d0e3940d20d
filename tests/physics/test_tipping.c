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

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rigid_cylinder_tips_at_the_arctangent_of_radius_over_centre, 0, 5);
    return "physics/tipping";
}
