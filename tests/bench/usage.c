#include "bench/usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

double usage_cpu_seconds(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* Linux's getrusage counts what the parent held before exec; this figure is ours alone. */
static size_t peak_from_proc(void)
{
    static const char LABEL[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) {
        return 0;
    }
    size_t kibibytes = 0;
    char line[256];
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, LABEL, strlen(LABEL)) == 0) {
            kibibytes = strtoul(line + strlen(LABEL), NULL, 10);
        }
    }
    fclose(status);
    return kibibytes * 1024;
}

size_t usage_peak_memory(void)
{
    size_t peak = peak_from_proc();
    struct rusage usage;
    if (peak > 0 || getrusage(RUSAGE_SELF, &usage) != 0) {
        return peak;
    }
#ifdef __APPLE__
    return (size_t)usage.ru_maxrss;
#else
    return (size_t)usage.ru_maxrss * 1024;
#endif
}
