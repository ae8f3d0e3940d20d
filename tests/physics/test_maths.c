#include <float.h>

#include "base/random.h"
#include "physics/totals.h"
#include "support/suite.h"

static void assert_close(double value, double expected)
{
    assert_near(value, expected, 8 * DBL_EPSILON * fabs(expected));
}

START_TEST(functions_agree_with_the_c_library)
{
    struct random random = random_seeded(1, 0);
    for (int i = 0; i < 3000; i++) {
        double x = random_between(&random, -1, 1) * pow(10, random_between(&random, -6, 2.5));
        double y = random_normal(&random);
        assert_near(portable_sin(100 * x), sin(100 * x), 2 * DBL_EPSILON);
        assert_near(portable_cos(100 * x), cos(100 * x), 2 * DBL_EPSILON);
        assert_close(portable_atan2(y, x), atan2(y, x));
        assert_close(portable_exp(x), exp(x));
        assert_close(portable_log(fabs(x)), log(fabs(x)));
        assert_close(portable_cbrt(x), cbrt(x));
        assert_close(portable_tanh(x), tanh(x));
    }
}
END_TEST

START_TEST(functions_survive_their_edges)
{
    ck_assert(portable_sin(0) == 0 && portable_cos(0) == 1);
    ck_assert(isnan(portable_sin(INFINITY)) && isnan(portable_exp(NAN)));
    assert_near(square(portable_sin(1e300)) + square(portable_cos(1e300)), 1, 1e-15);
    ck_assert(portable_exp(-1e9) == 0 && isinf(portable_exp(1e9)));
    ck_assert(portable_log(0) == -INFINITY && isnan(portable_log(-1)));
    ck_assert(portable_cbrt(0) == 0 && portable_atan2(0, 0) == 0 && portable_tanh(1e9) == 1);
    assert_near(portable_atan2(0, -1), PI, 0);
    assert_near(wrap_angle(370 * DEGREE), 10 * DEGREE, 1e-15);
    assert_near(wrap_angle(-190 * DEGREE), 170 * DEGREE, 1e-15);
}
END_TEST

START_TEST(normal_numbers_have_unit_spread_and_streams_differ)
{
    struct random first = random_seeded(7, 0);
    struct random second = random_seeded(7, 1);
    int count = 40000;
    double mean = 0;
    double variance = 0;
    double covariance = 0;
    for (int i = 0; i < count; i++) {
        double x = random_normal(&first);
        mean += x / count;
        variance += x * x / count;
        covariance += x * random_normal(&second) / count;
    }
    double three_sigma = 3 / sqrt(count);
    assert_near(mean, 0, three_sigma);
    assert_near(variance, 1, sqrt(2) * three_sigma);
    assert_near(covariance, 0, three_sigma);
}
END_TEST

/* A dumbbell of 1 and 3 kg, 4 m long, turning at 2 rad/s a million metres away. */
START_TEST(totals_are_about_the_centre_of_mass)
{
    struct totals totals = {0};
    totals_add_point(&totals, 1, (vec2){1e6 - 3, 5}, (vec3){10, -6, 0});
    totals_add_point(&totals, 3, (vec2){1e6 + 1, 5}, (vec3){10, 2, 0});
    assert_near(totals.centre.x, 1e6, 1e-9);
    assert_near(totals.momentum.x, 40, 1e-12);
    assert_near(totals.inertia, 12, 1e-12);
    assert_near(totals.angular_momentum, 24, 1e-12);
    assert_near(totals.kinetic, 200 + 24, 1e-12);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, functions_agree_with_the_c_library);
    tcase_add_test(tests, functions_survive_their_edges);
    tcase_add_test(tests, normal_numbers_have_unit_spread_and_streams_differ);
    tcase_add_test(tests, totals_are_about_the_centre_of_mass);
    return "physics/maths";
}
