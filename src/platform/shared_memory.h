/* Named memory that the processes of one user share. It has a few seats: the system frees a
 * process's seat however that process ends, so the others can tell that it has gone. */
#ifndef PLATFORM_SHARED_MEMORY_H
#define PLATFORM_SHARED_MEMORY_H

#include <stdbool.h>

#include "base/status.h"

enum {
    SHARED_MEMORY_SIZE = 4096,
    SHARED_MEMORY_SEATS = 2,
};

struct shared_memory {
    void *data;                  /* NULL unless it is open */
    char name[128];              /* the system's name for it */
    int descriptor;              /* on POSIX */
    void *mapping, *lock, *seat; /* handles, on Windows */
};

/* Opens the segment, or makes it full of zeros, and returns holding its lock. `name` has no
 * slashes. A segment that other users could read or write is refused. */
enum status shared_memory_open(struct shared_memory *memory, const char *name, struct error *error);

/* Gives up the seat and the lock, and removes the segment if no seat is taken. */
void shared_memory_close(struct shared_memory *memory);

/* The lock keeps two processes from coming or going at once. */
void shared_memory_unlock(struct shared_memory *memory);

/* False if another process sits there. */
bool shared_memory_take_seat(struct shared_memory *memory, int seat);

/* Whether another process sits there. Do not ask about your own seat. */
bool shared_memory_seat_is_taken(const struct shared_memory *memory, int seat);

#endif
