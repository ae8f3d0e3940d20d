/* Running commands as a user would, in an empty folder that is removed afterwards:
 *
 *     tcase_add_checked_fixture(tests, shell_enter, shell_leave);
 *     assert_shell(0, "bottleflip run flip -o flip.csv");
 *     assert_says(2, "exists", "bottleflip run flip -o flip.csv");
 *
 * The program under test is first on PATH, and $ROOT is the project's root. The test itself moves
 * into the folder too. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

void shell_enter(void);
void shell_leave(void);

/* Runs `command` in `bash -e -o pipefail`, and fails the test unless it exits with `code` and its
 * stdout or stderr holds `words`. Returns the start of both, which lasts until the next call. */
const char *check_shell(int code, const char *words, const char *command, const char *file,
                        int line);

#define assert_shell(code, command) check_shell(code, "", command, __FILE__, __LINE__)
#define assert_says(code, words, command) check_shell(code, words, command, __FILE__, __LINE__)

#endif
