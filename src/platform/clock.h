/* The wall clock, in seconds. It paces the screen and times progress; no result depends on it. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

/* From an arbitrary start. It never goes back and never wraps. */
double clock_seconds(void);

#endif
