/* The interactive program. Keys and time go in and a canvas comes out; only loop_run joins it to a
 * terminal. Whatever goes wrong after app_create is told in the footer, and the session goes on. */
#ifndef TUI_APP_H
#define TUI_APP_H

#include "tui/app_state.h"

enum status app_create(const struct scenario *scenario, const struct app_options *options,
                       struct app **app, struct error *error);
void app_destroy(struct app *app);

/* `presses` is at least 1. A run of one key may be handed over at once, so that a held key that is
 * slow to serve builds no queue. */
void app_input(struct app *app, struct input input, int presses);

/* Plays what `elapsed` seconds on the wall clock owe, but computes for only about `budget` seconds.
 * Neither changes a result. */
void app_pass_time(struct app *app, double elapsed, double budget);

/* What app_pass_time would have to do. */
enum app_demand {
    APP_IDLE,
    APP_LISTENING, /* look for the partner's kicks now and then */
    APP_PLAYING,
    APP_COMPUTING, /* as fast as it can */
};

enum app_demand app_demand(const struct app *app);

/* Fills the whole canvas, of any size. */
void app_draw(struct app *app, struct canvas canvas);

enum {
    PICTURES_A_SECOND = 20 /* three whole frames each, at the flip's quarter speed */
};

/* Runs until the user quits, a signal asks it to stop, or the terminal goes. Recordings are closed
 * before the terminal is put back, and stderr then gets a line on each. Fails if one was cut short.
 */
enum status loop_run(struct app *app, struct error *error);

#endif
