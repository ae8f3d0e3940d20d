/* Named objects live in the user's own session, with the user's default access list, and Windows
 * removes each with its last handle. A seat is taken while an event of its name exists. */
#include "platform/shared_memory.h"

#include <stdio.h>

#include "platform/windows/system.h"

enum {
    LOCK_MILLISECONDS = 5000,
};

static struct wide object_name(const struct shared_memory *memory, int role)
{
    char text[sizeof memory->name + 32];
    snprintf(text, sizeof text, "Local\\bottleflip-%c-%s", role, memory->name);
    return widen(text);
}

enum status shared_memory_open(struct shared_memory *memory, const char *name, struct error *error)
{
    *memory = (struct shared_memory){0};
    snprintf(memory->name, sizeof memory->name, "%s", name);
    memory->lock = CreateMutexW(NULL, FALSE, object_name(memory, 'l').text);
    DWORD waited =
        memory->lock ? WaitForSingleObject(memory->lock, LOCK_MILLISECONDS) : WAIT_FAILED;
    if (waited == WAIT_OBJECT_0 || waited == WAIT_ABANDONED) {
        memory->mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                             SHARED_MEMORY_SIZE, object_name(memory, 'm').text);
    }
    if (memory->mapping) {
        memory->data = MapViewOfFile(memory->mapping, FILE_MAP_WRITE, 0, 0, SHARED_MEMORY_SIZE);
    }
    if (!memory->data) {
        error_set(error,
                  "cannot use the shared memory '%s' (Windows error %lu): choose another name",
                  name, GetLastError());
        shared_memory_close(memory);
        return STATUS_FAILED;
    }
    return STATUS_OK;
}

void shared_memory_close(struct shared_memory *memory)
{
    shared_memory_unlock(memory);
    if (memory->data) {
        UnmapViewOfFile(memory->data);
    }
    const HANDLE handles[] = {memory->mapping, memory->seat, memory->lock};
    for (int i = 0; i < COUNT_OF(handles); i++) {
        if (handles[i]) {
            CloseHandle(handles[i]);
        }
    }
}

void shared_memory_unlock(struct shared_memory *memory)
{
    ReleaseMutex(memory->lock); /* which does nothing unless we hold it */
}

bool shared_memory_take_seat(struct shared_memory *memory, int seat)
{
    if (shared_memory_seat_is_taken(memory, seat)) {
        return false;
    }
    memory->seat = CreateEventW(NULL, TRUE, FALSE, object_name(memory, '0' + seat).text);
    return memory->seat != NULL;
}

bool shared_memory_seat_is_taken(const struct shared_memory *memory, int seat)
{
    HANDLE event = OpenEventW(SYNCHRONIZE, FALSE, object_name(memory, '0' + seat).text);
    return event && CloseHandle(event);
}
