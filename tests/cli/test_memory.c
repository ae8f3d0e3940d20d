/* Each allocation of each headless command fails in turn. The command must then say so, or give
 * its usual output all the same. Under the sanitizers this also finds leaks on those paths. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "support/shell.h"
#include "support/suite.h"
#include "text/file.h"

enum {
    MOST_TRIALS = 400, /* a command that allocates more often is sampled evenly */
};

static long allocations, doomed = -1;

static bool may_allocate(void)
{
    return allocations++ != doomed;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *old, size_t size)
{
    return may_allocate() ? __real_realloc(old, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return may_allocate() ? __real_aligned_alloc(alignment, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static const char *const LINES[] = {
    "run flip --set water.droplets=10 --time 0.01 --columns all --droplets drops.csv",
    "run own.ini --time 0.02",
    "run spring --time 0.01",
    "run cannon --set air.density=0 --time 0.01",
    "show own.ini",
    "import throw.csv",
    "plot throw.csv -y omega_rad_s",
    "sweep flip --set water.model=none --set scene.length=0.02 --vary throw.up=1:2:2 -j 1",
    "check flip --set water.model=none --set scene.length=0.02",
    "merge 1.csv 2.csv",
    "completions bash",
#ifdef HAVE_CMINPACK
    "fit flip dry.csv --set water.model=none --free throw.spin --offset 0 -y theta_rad",
#endif
};

static void redirect(int descriptor, const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert_int_eq(dup2(file, descriptor), descriptor);
    close(file);
}

/* Returns how many allocations it asked for. */
static long run_line(const char *line, long failing, enum status *status, struct error *error)
{
    char copy[200], *words[20] = {0};
    int count = 0;
    snprintf(copy, sizeof copy, "%s", line);
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    unlink("drops.csv");
    int out = dup(STDOUT_FILENO), err = dup(STDERR_FILENO);
    redirect(STDOUT_FILENO, failing < 0 ? "usual" : "output");
    redirect(STDERR_FILENO, "notes");

    const struct command *command = command_find(words[0]);
    struct arguments arguments;
    allocations = 0;
    doomed = failing;
    *status = arguments_parse(&arguments, command, count, words, error);
    *status = *status == STATUS_OK ? command_run(&arguments, error) : *status;
    arguments_free(&arguments);
    doomed = -1;

    fflush(stdout);
    ck_assert(dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0);
    close(out);
    close(err);
    return allocations;
}

static bool output_is_usual(void)
{
    struct buffer usual = {0}, output = {0};
    struct error error;
    assert_ok(file_read("usual", MEBIBYTE, "output", &usual, &error), error);
    assert_ok(file_read("output", MEBIBYTE, "output", &output, &error), error);
    bool same = strcmp(buffer_text(&usual), buffer_text(&output)) == 0;
    buffer_free(&usual);
    buffer_free(&output);
    return same;
}

START_TEST(a_failed_allocation_ends_the_command_cleanly)
{
    assert_shell(0, "bottleflip run flip --set water.model=balls --time 0.02 -o throw.csv;"
                    "printf 'base = pendulum\\n[actions]\\n0.005 s = set world.tilt = 1deg\\n"
                    "frame 1 = set water.model = balls\\nframe 2 = reset\\n' >own.ini");
    assert_shell(0, "set -- flip --set water.model=none --set scene.length=0.05;"
                    "bottleflip run \"$@\" -o dry.csv; for i in 1 2; do"
                    "  bottleflip sweep \"$@\" --vary throw.up=1:2:2 --shard $i/2 -o $i.csv; done");
    enum status status = STATUS_OK;
    struct error error;
    long count = run_line(LINES[_i], -1, &status, &error);
    assert_ok(status, error);
    ck_assert_int_gt(count, 2);
    for (long failing = 0; failing < count; failing += 1 + count / MOST_TRIALS) {
        error.message[0] = '\0';
        run_line(LINES[_i], failing, &status, &error);
        bool says_so = status == STATUS_FAILED && strstr(error.message, "memory");
        ck_assert_msg(status == STATUS_OK ? output_is_usual() : says_so,
                      "%s, with allocation %ld of %ld failing, gives %d: %s", LINES[_i], failing,
                      count, status, error.message);
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, a_failed_allocation_ends_the_command_cleanly, 0, COUNT_OF(LINES));
    return "failed allocation";
}
