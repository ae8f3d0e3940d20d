/* Many arrays in one allocation. Place them twice: first with no memory, to learn the size. */
#ifndef PHYSICS_WATER_ARENA_H
#define PHYSICS_WATER_ARENA_H

#include <stddef.h>
#include <stdint.h>

enum {
    CACHE_LINE = 64 /* bytes */
};

struct arena {
    char *memory; /* starts at a cache line */
    size_t used;
};

/* `memory` must have CACHE_LINE bytes more than the arrays use. */
static inline struct arena arena_in(void *memory)
{
    return (struct arena){(char *)memory + (-(uintptr_t)memory & (CACHE_LINE - 1)), 0};
}

/* An array is padded to the next cache line, or by a whole line if it ends on one. */
static inline void *arena_take(struct arena *arena, int count, size_t size)
{
    char *array = arena->memory ? arena->memory + arena->used : NULL;
    arena->used += ((size_t)count * size / CACHE_LINE + 1) * CACHE_LINE;
    return array;
}

#define ARENA_PLACE(arena, array, count) ((array) = arena_take(arena, count, sizeof *(array)))

#endif
