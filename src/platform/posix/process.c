/* The child has one pipe, and writes its messages to a nameless temporary file, so the two sides
 * can never both wait, however much each has to say. */
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files.h"

#ifdef __GLIBC__
#include <malloc.h>
#else
extern char **environ;
#endif

bool process_prepare(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    /* Most of a water's grid is never touched. Left to itself, glibc would soon take each throw's
     * grid from its heap, and clear all of it. */
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
    return true;
}

/* While we catch Ctrl-C, we end our children ourselves, and they must not get it: gnuplot's handler
 * can deadlock, and we would wait for ever. */
static int spawn(const char *const *arguments, const posix_spawn_file_actions_t *actions,
                 pid_t *child)
{
    posix_spawnattr_t attributes;
    int cause = posix_spawnattr_init(&attributes);
    if (cause != 0) {
        return cause;
    }
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, signals_stop_is_caught() ? POSIX_SPAWN_SETSIGMASK : 0);
    cause =
        posix_spawnp(child, arguments[0], actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* `streams` become its stdin, stdout and stderr. Returns 0, or an errno value. */
static int start(const char *const *arguments, const int streams[3], pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause != 0) {
        return cause;
    }
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO && cause == 0; stream++) {
        cause = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    if (cause == 0) {
        cause = spawn(arguments, &actions, child);
    }
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static int start_piped(const char *const *arguments, bool reading, FILE *onward,
                       struct process *process)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    int ours = ends[reading ? 0 : 1], theirs = ends[reading ? 1 : 0];
    fcntl(ours, F_SETFD, FD_CLOEXEC);
    fcntl(theirs, F_SETFD, FD_CLOEXEC);
    FILE *stream = fdopen(ours, reading ? "rb" : "wb");
    int log = fileno(process->log), output = onward ? fileno(onward) : log;
    const int streams[] = {reading ? log : theirs, reading ? theirs : output, log};
    pid_t child = 0;
    int cause = stream ? start(arguments, streams, &child) : errno;
    close(theirs);
    if (cause == 0) {
        process->pipe = stream;
        process->id = child;
    } else if (stream) {
        fclose(stream);
    } else {
        close(ours);
    }
    return cause;
}

enum status process_start(const char *const *arguments, enum process_pipe direction, FILE *onward,
                          struct process *process, struct error *error)
{
    *process = (struct process){.log = file_temporary()};
    int cause = process->log
                    ? start_piped(arguments, direction == PIPE_FROM_STDOUT, onward, process)
                    : errno;
    process->found = !process->log || cause != ENOENT;
    if (process->pipe) {
        return STATUS_OK;
    }
    if (process->log) {
        fclose(process->log);
    }
    return FAIL(error, STATUS_FAILED, "cannot run %s: %s", arguments[0], strerror(cause));
}

/* pread leaves alone the position at which the child writes. */
size_t process_read_log(struct process *process, char *bytes, size_t size)
{
    ssize_t count = pread(fileno(process->log), bytes, size, (off_t)process->log_read);
    process->log_read += count > 0 ? count : 0;
    return count > 0 ? (size_t)count : 0;
}

int process_finish(struct process *process, bool kill_it, struct process_result *result)
{
    if (kill_it) {
        kill((pid_t)process->id, SIGKILL);
    }
    fclose(process->pipe);
    process->pipe = NULL;
    int how = -1;
    while (waitpid((pid_t)process->id, &how, 0) < 0 && errno == EINTR) {
    }
    int exit_code = WIFEXITED(how) ? WEXITSTATUS(how) : -1;
    if (result) {
        *result = (struct process_result){.found = true, .exit_code = exit_code};
        process_read_log(process, result->output, sizeof result->output - 1);
    }
    fclose(process->log);
    return exit_code;
}
