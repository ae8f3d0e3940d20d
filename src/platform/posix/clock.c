#include "platform/clock.h"

#include <time.h>

static double read_clock(clockid_t which)
{
    struct timespec now = {0};
    clock_gettime(which, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_seconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double clock_cpu_seconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void clock_sleep(double seconds)
{
    if (seconds > 0) {
        struct timespec span = {.tv_sec = (time_t)seconds};
        span.tv_nsec = (long)(1e9 * (seconds - (double)span.tv_sec));
        nanosleep(&span, NULL);
    }
}
