/* What release 2.0 stored gives the same bytes for good. */
#include "support/shell.h"
#include "support/suite.h"

START_TEST(recordings_and_sweeps_rerun_byte_for_byte)
{
    assert_shell(0, "sh \"$ROOT/tests/format2/rerun.sh\" bottleflip");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, recordings_and_sweeps_rerun_byte_for_byte);
    return "format2";
}
