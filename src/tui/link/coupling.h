/* This end of a --link: kicks go out, and the partner's come in as ordinary actions. */
#ifndef TUI_LINK_COUPLING_H
#define TUI_LINK_COUPLING_H

#include "tui/link/link.h"

struct app;

struct coupling {
    struct link *link; /* NULL if there is none */
    enum link_state state;
    double total; /* angular momentum of both sides */
};

void coupling_poll(struct app *app);

/* Returns the part of a kick that has gone to the partner. */
double coupling_pass(struct app *app, double angular_impulse);

#endif
