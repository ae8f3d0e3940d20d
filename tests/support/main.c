#include <stdlib.h>

#include "support/suite.h"

/* Catches a hang, and nothing else: speed is measured by `make bench`. */
static const double HANG_SECONDS = 300;

int main(void)
{
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, HANG_SECONDS);
    Suite *suite = suite_create(add_tests(tests));
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
