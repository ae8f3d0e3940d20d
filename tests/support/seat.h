/* A seat in front of the app, with no terminal: type keys, let time pass, read the screen. */
#ifndef TESTS_SUPPORT_SEAT_H
#define TESTS_SUPPORT_SEAT_H

#include "support/suite.h"
#include "tui/app.h"

struct seat {
    struct app *app;
    struct canvas canvas;
    struct buffer text;
};

/* `scene` is a name and any settings, between spaces: "flip water.model=ice". It is 80 x 24. */
struct seat seat_open(const char *scene, struct app_options options);
struct seat seat_open_replay(const struct recording *recording, struct app_options options);
void seat_close(struct seat *seat);

void seat_resize(struct seat *seat, int width, int height);
void seat_press(struct seat *seat, int key);
void seat_type(struct seat *seat, const char *keys);
void seat_click(struct seat *seat, int column, int row);

/* Seconds of the wall clock, on a machine that always keeps up. */
void seat_wait(struct seat *seat, double seconds);

/* Until the app has nothing left to do. */
void seat_wait_for_rest(struct seat *seat);

/* Draws, and returns lines of UTF-8 that last until the next call. */
const char *seat_text(struct seat *seat);
bool seat_shows(struct seat *seat, const char *text);

const struct world *seat_world(const struct seat *seat);
long long seat_frame(const struct seat *seat);

#define assert_shows(seat, text) check_screen(seat, text, true, __LINE__)
#define assert_hides(seat, text) check_screen(seat, text, false, __LINE__)
void check_screen(struct seat *seat, const char *text, bool shown, int line);

#endif
