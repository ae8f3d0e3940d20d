/* Each seat, and the lock, is a record lock on one byte of the segment. */
#include "platform/shared_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
/* macOS has no record locks on shared memory objects, so a mapped file stands in. */
#define SEGMENT_FOLDER "/tmp"
#define shm_open(path, flags, mode) open(path, (flags) | O_NOFOLLOW | O_CLOEXEC, mode)
#define shm_unlink unlink
#else
#define SEGMENT_FOLDER ""
#endif

enum {
    LOCK_BYTE = SHARED_MEMORY_SEATS,
    LOCK_TRIES = 500,
};

static const struct timespec LOCK_PAUSE = {.tv_nsec = 10000000};

static struct flock byte_lock(int byte, short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

static bool set_lock(const struct shared_memory *memory, int byte, short type)
{
    struct flock lock = byte_lock(byte, type);
    return fcntl(memory->descriptor, F_SETLK, &lock) == 0;
}

/* It is held for microseconds, unless its holder has been suspended. */
static bool wait_for_lock(const struct shared_memory *memory)
{
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (set_lock(memory, LOCK_BYTE, F_WRLCK)) {
            return true;
        }
        nanosleep(&LOCK_PAUSE, NULL);
    }
    return false;
}

static enum status fail_system(const struct shared_memory *memory, struct error *error)
{
    return FAIL(error, STATUS_FAILED, "cannot use the shared memory %s: %s", memory->name,
                strerror(errno));
}

/* The last to leave may remove the segment between our opening it and locking it: try again. */
static enum status open_and_lock(struct shared_memory *memory, struct error *error)
{
    for (;;) {
        struct stat facts;
        memory->descriptor = shm_open(memory->name, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
        if (memory->descriptor < 0 || fstat(memory->descriptor, &facts) != 0) {
            return fail_system(memory, error);
        }
        if (facts.st_uid != geteuid() || (facts.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
            return FAIL(error, STATUS_FAILED,
                        "the shared memory %s is not private to you: choose another name",
                        memory->name);
        }
        if (!wait_for_lock(memory)) {
            return FAIL(error, STATUS_FAILED,
                        "a suspended process holds the shared memory %s: resume or end it",
                        memory->name);
        }
        if (fstat(memory->descriptor, &facts) != 0) {
            return fail_system(memory, error);
        }
        if (facts.st_nlink > 0) {
            bool sized = facts.st_size >= SHARED_MEMORY_SIZE ||
                         ftruncate(memory->descriptor, SHARED_MEMORY_SIZE) == 0;
            return sized ? STATUS_OK : fail_system(memory, error);
        }
        close(memory->descriptor);
    }
}

enum status shared_memory_open(struct shared_memory *memory, const char *name, struct error *error)
{
    *memory = (struct shared_memory){0};
    snprintf(memory->name, sizeof memory->name, SEGMENT_FOLDER "/bottleflip-%lu-%s",
             (unsigned long)geteuid(), name);
    enum status status = open_and_lock(memory, error);
    if (status == STATUS_OK) {
        void *data = mmap(NULL, SHARED_MEMORY_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED,
                          memory->descriptor, 0);
        status = data == MAP_FAILED ? fail_system(memory, error) : STATUS_OK;
        memory->data = data == MAP_FAILED ? NULL : data;
    }
    if (status != STATUS_OK && memory->descriptor >= 0) {
        close(memory->descriptor);
    }
    return status;
}

void shared_memory_close(struct shared_memory *memory)
{
    struct stat facts;
    bool last =
        wait_for_lock(memory) && fstat(memory->descriptor, &facts) == 0 && facts.st_nlink > 0;
    for (int seat = 0; seat < SHARED_MEMORY_SEATS; seat++) {
        last = last && !shared_memory_seat_is_taken(memory, seat);
    }
    if (last) {
        shm_unlink(memory->name);
    }
    munmap(memory->data, SHARED_MEMORY_SIZE);
    close(memory->descriptor);
}

void shared_memory_unlock(struct shared_memory *memory)
{
    set_lock(memory, LOCK_BYTE, F_UNLCK);
}

bool shared_memory_take_seat(struct shared_memory *memory, int seat)
{
    return set_lock(memory, seat, F_WRLCK);
}

bool shared_memory_seat_is_taken(const struct shared_memory *memory, int seat)
{
    struct flock lock = byte_lock(seat, F_WRLCK);
    return fcntl(memory->descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
