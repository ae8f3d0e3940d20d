#include "support/shell.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/run.h"
#include "support/suite.h"

enum {
    LONGEST_PATH = 4096,
};

static char root[LONGEST_PATH], folder[LONGEST_PATH];

void shell_enter(void)
{
    const char *program = getenv("BOTTLEFLIP"), *path = getenv("PATH"), *temp = getenv("TMPDIR");
    char text[4 * LONGEST_PATH], program_copy[LONGEST_PATH];
    snprintf(program_copy, sizeof program_copy, "%s", program ? program : "");
    snprintf(text, sizeof text, "%s:%s", dirname(program_copy), path ? path : "/usr/bin:/bin");
    snprintf(folder, sizeof folder, "%s/bottleflip-test-XXXXXX", temp ? temp : "/tmp");
    ck_assert(getcwd(root, sizeof root) && mkdtemp(folder) && chdir(folder) == 0);
    ck_assert(setenv("PATH", text, 1) == 0 && setenv("ROOT", root, 1) == 0);
}

void shell_leave(void)
{
    struct process_result result;
    struct error error;
    ck_assert(chdir(root) == 0);
    assert_ok(process_run((const char *[]){"rm", "-rf", folder, NULL}, "", &result, &error), error);
}

const char *check_shell(int code, const char *words, const char *command, const char *file,
                        int line)
{
    static struct process_result result;
    struct error error;
    assert_ok(process_run((const char *[]){"bash", "-o", "pipefail", "-ec", command, NULL}, "",
                          &result, &error),
              error);
    if (result.exit_code != code || !strstr(result.output, words)) {
        shell_leave();
        ck_abort_msg("%s:%d: %.1000s\nshould exit %d and say '%s', but exits %d and says:\n%s",
                     file, line, command, code, words, result.exit_code, result.output);
    }
    return result.output;
}
