/* The two lines at the foot of the screen: what is going on, and which keys matter now. */
#ifndef TUI_FOOTER_H
#define TUI_FOOTER_H

#include "draw/canvas.h"

struct app;

/* A message stays until the next key. Plain news also fades while the scene plays. */
struct footer {
    char message[640];
    enum colour colour;
    double age; /* s of playing */
};

void say(struct app *app, enum colour colour, const char *format, ...) PRINTF_LIKE(3, 4);

/* For a call that was given &app->error: says why, if it failed. */
bool succeeded(struct app *app, enum status status);

/* Whether keys may touch files; says so if not. */
bool files_allowed(struct app *app);

void footer_clear(struct app *app);
void footer_pass_time(struct app *app, double elapsed);

/* The rows to keep free at the foot of a screen. A long message covers more for a while. */
int footer_rows(const struct app *app, struct canvas screen);
void footer_draw(struct app *app, struct canvas screen, bool panel_hidden);

/* Writes the text so that it ends just above row `below`. */
void footer_draw_text(struct canvas screen, int below, enum colour colour, const char *text);

#endif
