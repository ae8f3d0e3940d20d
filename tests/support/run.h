#ifndef TESTS_SUPPORT_RUN_H
#define TESTS_SUPPORT_RUN_H

#include "platform/process.h"

/* Runs a program with the text `input` on its stdin, and waits for it. Fails only if it could not
 * be started. */
enum status process_run(const char *const *arguments, const char *input,
                        struct process_result *result, struct error *error);

#endif
