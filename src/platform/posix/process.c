/* The child reads and writes nameless temporary files instead of pipes, so neither side can block
 * the other, however much each has to say. */
#include "platform/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

bool process_use_utf8(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    return true;
}

/* Returns 0, or an errno value. */
static int start(const char *const *arguments, FILE *input, FILE *output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0) {
        return cause;
    }
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO && cause == 0; stream++) {
        FILE *file = stream == STDIN_FILENO ? input : output;
        cause = posix_spawn_file_actions_adddup2(&actions, fileno(file), stream);
    }
    if (cause == 0) {
        cause =
            posix_spawnp(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static int wait_for_exit_code(pid_t child)
{
    int how = 0;
    while (waitpid(child, &how, 0) < 0) {
        if (errno != EINTR) {
            return -1;
        }
    }
    return WIFEXITED(how) ? WEXITSTATUS(how) : -1;
}

static int run_with_files(const char *const *arguments, FILE *input, FILE *output,
                          struct process_result *result)
{
    pid_t child = 0;
    int cause = start(arguments, input, output, &child);
    result->found = cause != ENOENT;
    if (cause == 0) {
        result->exit_code = wait_for_exit_code(child);
        rewind(output);
        result->output[fread(result->output, 1, sizeof result->output - 1, output)] = '\0';
    }
    return cause;
}

enum status process_run(const char *const *arguments, const char *input,
                        struct process_result *result, struct error *error)
{
    *result = (struct process_result){.found = true, .exit_code = -1};
    FILE *to_child = tmpfile();
    FILE *from_child = to_child ? tmpfile() : NULL;
    bool ready = from_child && fputs(input, to_child) >= 0 && fseek(to_child, 0, SEEK_SET) == 0;
    int cause = ready ? run_with_files(arguments, to_child, from_child, result) : errno;
    if (to_child) {
        fclose(to_child);
    }
    if (from_child) {
        fclose(from_child);
    }
    if (cause != 0) {
        return FAIL(error, STATUS_FAILED, "cannot run %s: %s", arguments[0], strerror(cause));
    }
    return STATUS_OK;
}
