#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/terminal.h"
#include "support/pty.h"
#include "support/run.h"
#include "support/shell.h"
#include "support/suite.h"

START_TEST(a_taken_name_is_not_created_again)
{
    assert_shell(0, "echo kept >taken");
    ck_assert_ptr_null(file_claim("taken", CLAIM_NEW));
    ck_assert_int_eq(errno, EEXIST);
    assert_says(0, "kept", "cat taken");
}
END_TEST

START_TEST(a_file_is_known_under_any_name)
{
    assert_shell(0, "touch a b; ln -s a link; mkdir folder");
    ck_assert(file_is_same("a", "folder/../link"));
    ck_assert(!file_is_same("a", "b") && !file_is_same("none", "none"));
    ck_assert(file_is_regular("link") && !file_is_regular("/dev/null"));
    ck_assert(file_is_directory("folder") && !file_is_directory("a"));
    char target[32];
    assert_shell(0, "ln -s ../link folder/far; ln -s loop loop; rm a");
    ck_assert(file_follow_links("folder/far", target, sizeof target));
    ck_assert_str_eq(target, "./folder/../a");
    ck_assert(!file_follow_links("loop", target, sizeof target) && errno == ELOOP);
    ck_assert(file_is_device("/dev/null") && !file_is_device("b") && !file_is_device("folder"));
}
END_TEST

START_TEST(writing_goes_on_from_a_cut)
{
    FILE *file = file_claim("rows", CLAIM_NEW);
    fputs("one\ntw", file);
    ck_assert(file_truncate(file, 4));
    fputs("three\n", file);
    ck_assert_int_eq(file_position(file), 10);
    fclose(file);
    ck_assert_str_eq(assert_shell(0, "cat rows"), "one\nthree\n");
}
END_TEST

START_TEST(a_claim_lasts_until_the_file_is_closed)
{
    FILE *first = file_claim("claimed", CLAIM_NEW);
    ck_assert(first && !file_claim("claimed", CLAIM_EXISTING) && errno == EBUSY);
    fclose(first);
    FILE *second = file_claim("claimed", CLAIM_EXISTING);
    ck_assert_ptr_nonnull(second);
    fclose(second);
}
END_TEST

START_TEST(no_shell_sees_a_programs_arguments)
{
    struct process_result result;
    struct error error;
    assert_ok(process_run((const char *[]){"echo", "$HOME `id`", NULL}, "", &result, &error),
              error);
    ck_assert_str_eq(result.output, "$HOME `id`\n");
    assert_ok(process_run((const char *[]){"sh", NULL}, "exit 7", &result, &error), error);
    ck_assert_int_eq(result.exit_code, 7);
}
END_TEST

START_TEST(a_stop_that_comes_before_the_wait_still_wakes_it)
{
    int silent[2];
    ck_assert(pipe(silent) == 0 && dup2(silent[0], STDIN_FILENO) == STDIN_FILENO);
    signals_catch_stop();
    ck_assert_int_eq(terminal_wait(0), TERMINAL_TIMEOUT);
    raise(SIGTERM);
    ck_assert(signals_stop_requested());
    ck_assert_int_eq(terminal_wait(-1), TERMINAL_SIGNAL);
    close(silent[1]);
    ck_assert_int_eq(terminal_wait(-1), TERMINAL_HUNG_UP);
}
END_TEST

START_TEST(a_sleep_shows_on_the_clock)
{
    double start = clock_seconds();
    clock_sleep(0.01);
    ck_assert_double_ge(clock_seconds() - start, 0.0099);
}
END_TEST

/* A system with nothing but a package manager. */
static void assert_advice(const char *manager, const char *advice)
{
    setenv("MANAGER", manager, 1);
    assert_says(
        1, advice,
        "rm -rf bin; mkdir bin; shell=$(command -v sh)\n"
        "for tool in id tr; do ln -s $(command -v $tool) bin; done\n"
        "printf '#!/bin/sh\\nexit 9\\n' >bin/$MANAGER; chmod +x bin/$MANAGER\n"
        "PATH=$PWD/bin CC=none PKG_CONFIG=none $shell \"$ROOT\"/src/package/dependencies.sh "
        "check build");
}

START_TEST(a_missing_library_gets_its_install_command)
{
    assert_advice("apt-get", "--no-install-recommends gcc libc6-dev pkg-config libncurses-dev");
    assert_advice("dnf", "dnf install -y gcc pkgconf-pkg-config ncurses-devel");
    assert_advice("pacman", "pacman -S --needed --noconfirm gcc pkgconf ncurses");
    assert_advice("brew", "    brew install gcc pkgconf ncurses");
    assert_advice("other", "your package manager: compiler pkg-config ncursesw");
    setenv("MINGW_PACKAGE_PREFIX", "mingw-w64-ucrt-x86_64", 1);
    assert_advice("pacman", " mingw-w64-ucrt-x86_64-pdcurses");
}
END_TEST

/* On an SMB share, others could not read or write a byte that is locked. */
START_TEST(a_claim_locks_none_of_the_data)
{
    FILE *claimed = file_claim("rows", CLAIM_NEW);
    ck_assert(claimed && !file_claim("rows", CLAIM_EXISTING));
    int other = open("rows", O_RDWR);
    struct flock data = {.l_type = F_WRLCK, .l_len = 1 << 29}, all = {.l_type = F_WRLCK};
    ck_assert(fcntl(other, F_GETLK, &data) == 0 && data.l_type == F_UNLCK);
    ck_assert(fcntl(other, F_GETLK, &all) == 0 && all.l_type == F_WRLCK && all.l_len == 1);
    close(other);
    fclose(claimed);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, a_taken_name_is_not_created_again);
    tcase_add_test(tests, a_file_is_known_under_any_name);
    tcase_add_test(tests, writing_goes_on_from_a_cut);
    tcase_add_test(tests, a_claim_lasts_until_the_file_is_closed);
    tcase_add_test(tests, no_shell_sees_a_programs_arguments);
    tcase_add_test(tests, a_stop_that_comes_before_the_wait_still_wakes_it);
    tcase_add_test(tests, a_sleep_shows_on_the_clock);
    tcase_add_test(tests, a_missing_library_gets_its_install_command);
    tcase_add_test(tests, a_claim_locks_none_of_the_data);
    return "platform";
}
