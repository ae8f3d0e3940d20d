/* What the user does, in terms that do not depend on curses. */
#ifndef TUI_INPUT_H
#define TUI_INPUT_H

#include <stdbool.h>

/* A key that types a character is that byte. */
enum input_key {
    INPUT_NONE = 0,
    INPUT_TAB = '\t',
    INPUT_ENTER = '\n',
    INPUT_REDRAW = 12,    /* Ctrl-L */
    INPUT_KILL_LINE = 21, /* Ctrl-U */
    INPUT_ESCAPE = 27,
    INPUT_BACKSPACE = 127,

    INPUT_UP = 256,
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_HOME,
    INPUT_END,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_DELETE,
    INPUT_F1,
    INPUT_CLICK,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,

    /* News from the terminal itself. */
    INPUT_RESIZE,
    INPUT_RECEIPT, /* it has shown all that came before a request for one */
    INPUT_PASTE_START,
    INPUT_PASTE_END,
    INPUT_DARK_BACKGROUND,
    INPUT_LIGHT_BACKGROUND,
};

struct input {
    int key;         /* a byte or an enum input_key */
    int column, row; /* of a click, from 0 */
    bool pasted;
};

/* The escape sequences that curses leaves over: mouse reports, the terminal's answers, and keys
 * that its terminfo entry lacks. Unread, their bytes would act as a burst of commands. */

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
