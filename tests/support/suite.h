/* What every test program shares. Tests run from the project's root, and find the program under
 * test in the environment variable BOTTLEFLIP. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <math.h>

/* Each test file defines this: it adds its tests to `tests` and returns the suite's name. */
const char *add_tests(TCase *tests);

#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)

/* For calls that return an enum status and fill a struct error. */
#define assert_ok(call, error) ck_assert_msg((call) == STATUS_OK, "%s", (error).message)

void check_near(double value, double expected, double tolerance, const char *expression,
                const char *file, int line);

#endif
