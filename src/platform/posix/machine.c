#include "platform/machine.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

int machine_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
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

size_t machine_peak_memory(void)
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
