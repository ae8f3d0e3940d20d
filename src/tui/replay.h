/* Watching a recording. Its scenario is played afresh, water and all, and checked against each
 * recorded row. Once the two differ, a stand-in world is posed from the rows instead. */
#ifndef TUI_REPLAY_H
#define TUI_REPLAY_H

#include "draw/canvas.h"
#include "physics/world.h"
#include "tui/input.h"

struct app;

struct replay {
    struct world *replay_pose; /* NULL while this release computes what was recorded */
    long long frame;           /* that the stand-in shows */
    struct rect bar;
};

/* All of these may be called outside a replay too, and then change nothing. */

long long replay_last_frame(const struct app *app);
long long replay_clamp(const struct app *app, long long frame);
const struct world *replay_shown_world(const struct app *app);

/* After each frame. */
void replay_check(struct app *app);

/* Turns to the recorded rows, for this reason. False if there are none. */
bool replay_fall_back(struct app *app, const struct error *reason);

/* Poses the stand-in. */
void replay_show(struct app *app, long long frame);

/* Plays on, or from the start if it is at the end. */
void replay_play(struct app *app);

void replay_draw_bar(struct app *app, struct canvas screen, int row);

/* Seeks if the click is on the bar, and returns whether it was. */
bool replay_click(struct app *app, struct input click);

/* For the stand-in: the row's numbers in place of the panel, and its water in the view. */
void replay_draw_row(const struct app *app, struct canvas panel);
void replay_draw_water(const struct app *app, struct canvas view);

#endif
