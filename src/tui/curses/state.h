/* What the two halves of the screen, screen.c and keyboard.c, share. */
#ifndef TUI_CURSES_STATE_H
#define TUI_CURSES_STATE_H

#define NCURSES_WIDECHAR 1
#define PDC_NCMOUSE
#if defined(_WIN32) && __has_include(<pdcurses.h>)
#include <pdcurses.h> /* MSYS2's name for it */
#else
#define PDC_WIDE
#include <curses.h>
#endif

#include "tui/curses/screen.h"

struct screen {
    SCREEN *terminal;
    int colours;          /* 0 for none */
    bool default_colours; /* whether the terminal's own colours can be asked for */
    bool light_background;
    attr_t attributes[WASH_COUNT][COLOUR_COUNT];

    /* A link such as SSH swallows megabytes without pushing back. So we ask the terminal for a
     * receipt after each picture, and keep only a few pictures on their way. */
    bool takes_escapes;
    bool gives_receipts;
    int receipts_due;
    double last_request; /* s */
};

/* Turns on and off what curses does not know about. */
void keyboard_start(struct screen *screen);
void keyboard_stop(struct screen *screen);

void keyboard_request_receipt(struct screen *screen);

#endif
