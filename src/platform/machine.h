/* What the computer has, and how much of it this process has used. */
#ifndef PLATFORM_MACHINE_H
#define PLATFORM_MACHINE_H

#include <stddef.h>

/* The cores that this process may run on, which a batch system may have limited; at least 1. */
int machine_cores(void);

/* The most memory that has been resident at once, in bytes; 0 if the system does not say. */
size_t machine_peak_memory(void);

#endif
