/* Named objects live in the user's own session, with the user's default access list, and Windows
 * removes each with its last handle. A seat is taken while an event of its name exists. */
#include "platform/shared_memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "platform/windows/system.h"

enum {
    OBJECT_NAME_SIZE = 128,
    LOCK_MILLISECONDS = 5000,
};

struct shared_memory {
    wchar_t seat_names[SHARED_MEMORY_SEATS][OBJECT_NAME_SIZE];
    HANDLE mapping, lock, seat;
    bool locked;
    void *data;
};

static const wchar_t *object_name(wchar_t wide[OBJECT_NAME_SIZE], const char *name, char role)
{
    char text[OBJECT_NAME_SIZE];
    snprintf(text, sizeof text, "Local\\bottleflip-%c-%s", role, name);
    if (MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, OBJECT_NAME_SIZE) == 0) {
        wide[0] = L'\0';
    }
    return wide;
}

enum status shared_memory_open(const char *name, struct shared_memory **memory, struct error *error)
{
    struct shared_memory *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    for (int seat = 0; seat < SHARED_MEMORY_SEATS; seat++) {
        object_name(made->seat_names[seat], name, (char)('0' + seat));
    }
    wchar_t wide[OBJECT_NAME_SIZE];
    made->lock = CreateMutexW(NULL, FALSE, object_name(wide, name, 'l'));
    DWORD waited = made->lock ? WaitForSingleObject(made->lock, LOCK_MILLISECONDS) : WAIT_FAILED;
    made->locked = waited == WAIT_OBJECT_0 || waited == WAIT_ABANDONED;
    if (made->locked) {
        made->mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                           SHARED_MEMORY_SIZE, object_name(wide, name, 'm'));
    }
    if (made->mapping) {
        made->data = MapViewOfFile(made->mapping, FILE_MAP_WRITE, 0, 0, SHARED_MEMORY_SIZE);
    }
    if (!made->data) {
        error_set(error,
                  "cannot use the shared memory '%s' (Windows error %lu): choose another name",
                  name, GetLastError());
        shared_memory_close(made);
        return STATUS_FAILED;
    }
    *memory = made;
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
    free(memory);
}

void *shared_memory_data(const struct shared_memory *memory)
{
    return memory->data;
}

void shared_memory_unlock(struct shared_memory *memory)
{
    if (memory->locked) {
        ReleaseMutex(memory->lock);
        memory->locked = false;
    }
}

bool shared_memory_take_seat(struct shared_memory *memory, int seat)
{
    if (shared_memory_seat_is_taken(memory, seat)) {
        return false;
    }
    memory->seat = CreateEventW(NULL, TRUE, FALSE, memory->seat_names[seat]);
    return memory->seat != NULL;
}

bool shared_memory_seat_is_taken(const struct shared_memory *memory, int seat)
{
    HANDLE event = OpenEventW(SYNCHRONIZE, FALSE, memory->seat_names[seat]);
    return event && CloseHandle(event);
}
