/* bottleflip show --measures, against closed forms. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"
#include "support/suite.h"

#define SHOW "bottleflip show toss --measures --set bottle.height=20cm --set bottle.mass=20g "

static void assert_measure(const char *text, const char *label, double value)
{
    const char *line = strstr(text, label);
    ck_assert_msg(line, "no '%s' in %s", label, text);
    assert_near(strtod(line + strcspn(line, "0123456789"), NULL), value, 1e-3 * value);
}

START_TEST(a_cylinder_has_the_measures_of_the_textbook)
{
    const double r = 3, h = 20, level = 8, shell = 20, water = M_PI * r * r * level; /* cm and g */
    const char *text = assert_shell(0, SHOW "--set bottle.shape=cylinder --set bottle.radius=3cm "
                                            "--set water.fill=0.4 -o measures; cat measures");
    double mass = shell + water, centre = (shell * h / 2 + water * level / 2) / mass;
    double ends = r / (r + h); /* their share of the shell */
    double empty = shell * (ends * (r * r + h * h) / 4 + (1 - ends) * (r * r / 2 + h * h / 12));
    assert_measure(text, "capacity", M_PI * r * r * h);
    assert_measure(text, "water: level", 10 * level);
    assert_measure(text, "empty: inertia", empty);
    assert_measure(text, "filled: mass", mass);
    assert_measure(text, "filled: centre", 10 * centre);
    assert_measure(text, "filled: inertia",
                   empty + shell * pow(h / 2 - centre, 2) +
                       water * (r * r / 4 + level * level / 12 + pow(level / 2 - centre, 2)));

    /* At a slope t, the water's centre moves out by r^2 t / (4 level), and up by t / 2 of that. */
    double t = 0;
    for (int i = 0; i < 50; i++) {
        double out = water / mass * r * r * t / (4 * level);
        t = (r - out) / (centre + out * t / 2);
    }
    assert_measure(text, "tipping angle", atan(t) * 180 / M_PI);
}
END_TEST

START_TEST(every_bottle_is_measured_whatever_it_holds)
{
    assert_measure(assert_shell(0, SHOW "--set bottle.shape=box --set water.model=none"),
                   "tipping angle", atan(0.04 / 0.1) * 180 / M_PI);
    assert_shell(0, "for scene in pair dam pendulum; do bottleflip show $scene --measures; done");
    assert_says(2, "no bottle", "bottleflip show orbit --measures");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, a_cylinder_has_the_measures_of_the_textbook);
    tcase_add_test(tests, every_bottle_is_measured_whatever_it_holds);
    return "measures";
}
