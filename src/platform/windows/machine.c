#include "platform/machine.h"

#include "platform/windows/system.h"

#include <psapi.h>

int machine_cores(void)
{
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    int cores = 0;
    for (; allowed != 0; allowed >>= 1) {
        cores += (int)(allowed & 1);
    }
    return cores > 1 ? cores : 1;
}

size_t machine_peak_memory(void)
{
    PROCESS_MEMORY_COUNTERS counters;
    if (!K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters)) {
        return 0;
    }
    return counters.PeakWorkingSetSize;
}
