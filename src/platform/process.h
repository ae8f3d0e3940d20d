/* This process's arguments, and running other programs. */
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include <stdbool.h>

#include "base/status.h"

struct process_result {
    bool found;        /* false if there is no such program on PATH */
    int exit_code;     /* -1 if a signal ended it */
    char output[1024]; /* the start of what it wrote to stdout and stderr */
};

/* Call first in main. On Windows it replaces the arguments with their UTF-8 forms, and makes the
 * console show UTF-8 until the program ends. Returns false if memory ran out. */
bool process_use_utf8(int *argc, char ***argv);

/* Runs arguments[0], found on PATH, with the text `input` on its stdin, and waits for it. The list
 * ends with NULL. No shell sees it. Fails only if the program could not be started. */
enum status process_run(const char *const *arguments, const char *input,
                        struct process_result *result, struct error *error);

#endif
