#include "platform/clock.h"

#include <math.h>

#include "platform/windows/system.h"

double clock_seconds(void)
{
    LARGE_INTEGER ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks.QuadPart / (double)ticks_a_second.QuadPart;
}

/* A FILETIME counts in units of 100 ns. */
static double seconds_in(FILETIME span)
{
    return 1e-7 * (ldexp(span.dwHighDateTime, 32) + span.dwLowDateTime);
}

double clock_cpu_seconds(void)
{
    FILETIME created, ended, kernel, user;
    if (!GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user)) {
        return 0;
    }
    return seconds_in(kernel) + seconds_in(user);
}

void clock_sleep(double seconds)
{
    if (seconds > 0) {
        Sleep((DWORD)ceil(1000 * seconds));
    }
}
