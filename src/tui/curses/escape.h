/* The escape sequences that curses leaves over: mouse reports, the terminal's answers, and keys
 * that its terminfo entry lacks. Unread, their bytes would act as a burst of commands. */
#ifndef TUI_CURSES_ESCAPE_H
#define TUI_CURSES_ESCAPE_H

#include <stdbool.h>

#include "tui/input.h"

enum {
    ESCAPE_SIZE = 64
};

/* The bytes after Esc, the first of which escape_introduces(). Start from all zeros. */
struct escape {
    char bytes[ESCAPE_SIZE];
    int length; /* a longer sequence keeps its start */
    int last;   /* the byte added last */
};

bool escape_introduces(int byte);

/* Returns whether the sequence is now complete. */
bool escape_add(struct escape *escape, int byte);

/* INPUT_NONE for a sequence that means nothing to us. */
struct input escape_decode(const struct escape *escape, int screen_width);

#endif
