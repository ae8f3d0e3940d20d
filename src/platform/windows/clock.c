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

void clock_sleep(double seconds)
{
    if (seconds > 0) {
        Sleep((DWORD)ceil(1000 * seconds));
    }
}
