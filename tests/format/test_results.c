/* One hash guards every refactoring. tests/package checks it with other compilers and processors.
 */
#include "support/shell.h"
#include "support/suite.h"

START_TEST(todays_results_have_not_moved)
{
    assert_shell(0, "sh \"$ROOT/tests/format/results.sh\" bottleflip >hash\n"
                    "cmp hash \"$ROOT/tests/format/results.sha256\" ||\n"
                    "  { echo 'if results are meant to change, run: make pin'; exit 1; }");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, todays_results_have_not_moved);
    return "results";
}
