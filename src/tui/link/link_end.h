/* This end of a --link: the partner's kicks come in as ordinary actions. */
#ifndef TUI_LINK_LINK_END_H
#define TUI_LINK_LINK_END_H

#include "tui/link/link.h"
#include "tui/playback.h"

struct link_end {
    struct link *link; /* NULL if there is none */
    enum link_state state;
    double total; /* angular momentum of both sides */
};

void link_end_poll(struct link_end *link_end, struct playback *playback);

#endif
