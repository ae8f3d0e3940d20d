/* This process's arguments, and running other programs. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/status.h"

struct process_result {
    bool found;        /* false if there is no such program on PATH */
    int exit_code;     /* -1 if a signal ended it */
    char output[1024]; /* the start of what it wrote to stdout and stderr */
};

/* Call first in main. A closed pipe, or a file past the size limit, then fails the write instead of
 * killing us. On Windows the arguments and the console become UTF-8, and line ends are left alone.
 * Returns false if memory ran out. */
bool process_prepare(int *argc, char ***argv);

/* A program that runs beside us, joined to us by one pipe. */
struct process {
    FILE *pipe;         /* binary; NULL unless it is running */
    bool found;         /* false if there is no such program on PATH */
    intptr_t id;        /* the system's name for it */
    FILE *log;          /* takes its messages */
    long long log_read; /* bytes */
};

enum process_pipe {
    PIPE_FROM_STDOUT,
    PIPE_TO_STDIN,
};

/* Starts arguments[0], found on PATH. The list ends with NULL, and no shell sees it. `onward` may
 * be another program's pipe, to take this one's stdout as a shell's | would; then finish this one
 * first. After success, call process_finish. */
enum status process_start(const char *const *arguments, enum process_pipe direction, FILE *onward,
                          struct process *process, struct error *error);

/* The next bytes of its messages; 0 if there are no more yet. It never waits. */
size_t process_read_log(struct process *process, char *bytes, size_t size);

/* Closes the pipe and waits, after ending the program if `kill_it`. Returns its exit code, or -1.
 * `result` may be NULL; its output is the start of the messages that were not yet read. */
int process_finish(struct process *process, bool kill_it, struct process_result *result);

/* Signals. Each handler only sets a flag and wakes terminal_wait; the main loop does the rest. */

/* From now on INT, TERM and HUP (on Windows, Ctrl-C and closing the console) ask the program to
 * stop instead of killing it. A HUP that was being ignored, as under nohup, stays ignored. */
void signals_catch_stop(void);
bool signals_stop_is_caught(void); /* POSIX only, for process_start */

/* Any thread may ask. */
bool signals_stop_requested(void);

/* While the program does not catch those signals, they remove this file before they kill it. The
 * text must last until it is given to signals_keep_if_killed. On Windows the file stays. */
void signals_remove_if_killed(const char *path);
void signals_keep_if_killed(const char *path);

/* Call before curses starts. Ctrl-\ then asks the program to stop, so that it can put the terminal
 * back. Ctrl-Z is left to the main loop: when signals_take_suspend says that it was pressed, put
 * the terminal back and call signals_suspend, which returns after `fg`. */
void signals_catch_keys(void);
bool signals_take_suspend(void);
void signals_suspend(void);

/* Call after curses has installed its own handler, which still runs. A resize that comes just
 * before terminal_wait then wakes it too, instead of waiting for the next key. */
void signals_watch_resize(void);

#endif
