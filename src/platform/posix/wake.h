/* A signal that arrives just before poll() would not interrupt it. So each handler also writes a
 * byte to a pipe, which poll() watches. */
#ifndef PLATFORM_POSIX_WAKE_H
#define PLATFORM_POSIX_WAKE_H

/* The end to read; -1 until a signal is being caught. Reading it never blocks. */
int signals_wake_descriptor(void);

#endif
