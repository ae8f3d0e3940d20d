/* This end of a --link: the partner's kicks come in as ordinary actions. */
#ifndef TUI_LINK_COUPLING_H
#define TUI_LINK_COUPLING_H

#include "tui/link/link.h"
#include "tui/playback.h"

struct coupling {
    struct link *link; /* NULL if there is none */
    enum link_state state;
    double total; /* angular momentum of both sides */
};

void coupling_poll(struct coupling *coupling, struct playback *playback);

#endif
