/* What is written in the same way for every system. */
#include <time.h>

#include "platform/clock.h"
#include "platform/process.h"

double clock_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void clock_sleep(double seconds)
{
    if (seconds > 0) {
        struct timespec span = {.tv_sec = (time_t)seconds};
        span.tv_nsec = (long)(1e9 * (seconds - (double)span.tv_sec));
        nanosleep(&span, NULL);
    }
}

enum status process_run(const char *const *arguments, const char *input,
                        struct process_result *result, struct error *error)
{
    struct process process;
    enum status status = process_start(arguments, PIPE_TO_STDIN, NULL, &process, error);
    *result = (struct process_result){.found = process.found, .exit_code = -1};
    if (status == STATUS_OK) {
        fputs(input, process.pipe); /* if it stops reading, its exit code tells */
        process_finish(&process, false, result);
    }
    return status;
}
