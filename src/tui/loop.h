/* The main loop, which joins the app to the terminal and the clock. */
#ifndef TUI_LOOP_H
#define TUI_LOOP_H

#include "tui/app.h"

enum {
    PICTURES_A_SECOND = 20 /* three whole frames each, at the flip's quarter speed */
};

/* Runs until the user quits, a signal asks it to stop, or the terminal goes. Recordings are closed
 * before the terminal is put back, and `summary` gets a line on each. */
enum status loop_run(struct app *app, struct buffer *summary, struct error *error);

#endif
