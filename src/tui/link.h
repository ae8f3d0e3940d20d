/* Two terminals, one experiment: two processes that open a link of the same name couple their
 * bottles through shared memory. No curses here, and nothing waits for the partner.
 *
 * A kick gives the sender's bottle an angular impulse J, of which it passes a share on. Each side
 * then holds an ordinary timed action (J - passed here, passed there), so either replays alone. */
#ifndef TUI_LINK_H
#define TUI_LINK_H

#include <stdbool.h>

#include "draw/panel.h"
#include "tui/playback.h"

enum link_state {
    LINK_WAITING, /* no partner yet */
    LINK_CONNECTED,
    LINK_PARTNER_LEFT, /* it quit; another may join */
    LINK_PARTNER_DIED, /* it was killed; another may join */
};

struct link_news {
    enum link_state state;
    /* Angular impulse to give the bottle now, as an action, N m s: what the partner passed, and
     * what comes back because a partner went without taking it. Mostly 0. */
    double impulse;
    /* Angular momentum of both bottles and of what is on its way between them, kg m^2/s. */
    double total;
    /* A line to show when something has just happened, or NULL. Valid until the next call. */
    const char *message;
};

struct link;

/* Call before curses starts: a bad name, a third process and a segment that is not the user's own
 * are errors. A stale segment is taken over, and the first news says so. */
enum status link_open(const char *name, struct link **link, struct error *error);

/* The last to close removes the segment. NULL is allowed. */
void link_close(struct link *link);

/* While this side's body is held, the partner passes nothing, and what is on its way waits. */
void link_hold(struct link *link, bool held);

/* Offers the partner its share of a kick's angular impulse. Returns what was passed, which the
 * caller takes off its own kick: 0 if there is no partner, or its body is held. */
double link_pass(struct link *link, double angular_impulse);

/* Call about ten times a second or more, paused or not, with this side's angular momentum. */
struct link_news link_poll(struct link *link, double angular_momentum);

/* Polls, and takes the partner's kicks in as ordinary actions. Both allow NULL for no link. */
void link_serve(struct link *link, struct playback *playback);
void link_describe(const struct link *link, struct panel_info *info);

#endif
