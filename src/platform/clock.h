/* Clocks, in seconds. They pace the screen and time the benchmarks; no result depends on one. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/* From an arbitrary start. It never goes back and never wraps. */
double clock_seconds(void);

/* Processor time that the process has used, summed over its threads. */
double clock_cpu_seconds(void);

/* A signal may cut the sleep short. */
void clock_sleep(double seconds);

#endif
