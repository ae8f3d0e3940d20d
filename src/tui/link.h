/* Two terminals, one experiment: two processes that open a link of the same name couple their
 * bottles through shared memory. No curses here, and nothing waits for the partner.
 *
 * A kick gives the sender's bottle an angular impulse J, of which it passes a share on. Each side
 * then holds an ordinary timed action (J - passed here, passed there), so either replays alone. */
#ifndef TUI_LINK_H
#define TUI_LINK_H

#include <stdbool.h>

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

/* Call about ten times a second or more, paused or not, with link_angular_momentum. */
struct link_news link_poll(struct link *link, double angular_momentum);

/* Of a body and its contents: about its pivot if it has one, else about their centre of mass. */
double link_angular_momentum(const struct world *world, int body);

/* "waiting", "connected", "partner left" or "partner died". */
const char *link_state_name(enum link_state state);

/* This end of a --link: the partner's kicks come in as ordinary actions. */

struct link_end {
    struct link *link; /* NULL if there is none */
    enum link_state state;
    double total; /* angular momentum of both sides */
};

void link_end_poll(struct link_end *link_end, struct playback *playback);

#endif
