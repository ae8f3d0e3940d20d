/* The terminal, through curses (ncursesw or PDCurses): canvases out, keys in. There is only one. */
#ifndef TUI_SCREEN_H
#define TUI_SCREEN_H

#include "draw/canvas.h"
#include "tui/input.h"

/* Whether there is a terminal to draw on. If not, the message gives the remedy. */
enum status screen_check(struct error *error);

/* Call screen_check, and set the LC_CTYPE locale, first. */
enum status screen_open(struct error *error);

/* Leaves the terminal as it was found. */
void screen_close(void);

/* For Ctrl-Z: gives the terminal back, stops the process, and takes the terminal again after fg. */
void screen_suspend(void);

/* Makes the canvas anew, and sets `resized`, unless it has the screen's size. */
enum status screen_fit(struct canvas *canvas, bool *resized, struct error *error);

/* The next input, or false if none is waiting. */
bool screen_read(struct input *input);

/* False while earlier pictures are still on their way down a slow link. */
bool screen_is_ready(void);

/* Sends the cells that have changed. */
void screen_show(struct canvas canvas, bool light_background);

#endif
