/* Keeping whole numbers within bounds. */
#ifndef TUI_CLAMP_H
#define TUI_CLAMP_H

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* If the bounds cross, `low` wins. */
static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* From 0 to count - 1, for negative values too. */
static inline int wrap_int(int value, int count)
{
    return (value % count + count) % count;
}

#endif
