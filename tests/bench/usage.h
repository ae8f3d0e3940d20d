/* What this process has used of the computer. */
#ifndef TESTS_BENCH_USAGE_H
#define TESTS_BENCH_USAGE_H

#include <stddef.h>

/* Processor time, summed over its threads. */
double usage_cpu_seconds(void);

/* The most memory that has been resident at once, in bytes; 0 if the system does not say. */
size_t usage_peak_memory(void);

#endif
