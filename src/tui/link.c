/* Each side has a seat in the shared segment, with an inbox that the other adds to. Whatever is
 * taken out of an inbox is taken in one atomic exchange, by its owner or, once the owner has gone,
 * by the sender. So no impulse is ever lost or counted twice, and neither side waits. */
#include "tui/link.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/shared_memory.h"
#include "tui/acts.h"

enum {
    LINK_NAME_SIZE = 64,
    LAYOUT = 0x62666c01, /* "bfl", and the version of struct segment */
};

static const double SHARE_PASSED = 0.5;

struct link_seat {
    atomic_int present; /* cleared by one that quits, and left set by one that is killed */
    atomic_int arrivals;
    atomic_int held; /* no impulse would move its body, so it takes none */
    _Atomic double angular_momentum;
    _Atomic double inbox; /* N m s */
};

struct segment {
    int layout;
    struct link_seat seats[SHARED_MEMORY_SEATS];
};

_Static_assert(sizeof(struct segment) <= SHARED_MEMORY_SIZE, "the segment must fit its memory");

struct link {
    char name[LINK_NAME_SIZE];
    struct shared_memory memory;
    struct link_seat *own, *partner;
    int partner_seat;
    int partner_arrivals; /* as last seen */
    enum link_state state;
    struct link_news shown; /* by the panel */
    bool has_message;
    char message[200];
};

static void add_to(_Atomic double *sum, double amount)
{
    double seen = atomic_load(sum);
    while (!atomic_compare_exchange_weak(sum, &seen, seen + amount)) {
    }
}

/* `before` and `after` stand around the link's name. */
static void announce(struct link *link, const char *before, const char *after)
{
    snprintf(link->message, sizeof link->message, "%s%s%s", before, link->name, after);
    link->has_message = true;
}

static enum status check_name(const char *name, struct error *error)
{
    bool good = name[0] != '\0' && strlen(name) < LINK_NAME_SIZE;
    for (const char *c = name; *c; c++) {
        good = good && (unsigned char)*c > ' ' && *c != '/' && *c != '\\';
    }
    return good ? STATUS_OK
                : FAIL(error, STATUS_BAD_INPUT,
                       "--link '%s': a name is one word of up to %d letters, without slashes", name,
                       LINK_NAME_SIZE - 1);
}

/* With the segment locked. */
static enum status sit_down(struct link *link, struct error *error)
{
    struct segment *segment = link->memory.data;
    int seat = 0;
    while (seat < SHARED_MEMORY_SEATS && !shared_memory_take_seat(&link->memory, seat)) {
        seat++;
    }
    if (seat == SHARED_MEMORY_SEATS) {
        return FAIL(error, STATUS_FAILED,
                    "link '%s' already joins two processes: quit one, or choose another name",
                    link->name);
    }
    link->partner_seat = 1 - seat;
    if (!shared_memory_seat_is_taken(&link->memory, link->partner_seat)) {
        announce(link,
                 segment->layout != 0
                     ? "Cleared a stale link left by a killed run. Waiting for --link "
                     : "Waiting for a second terminal with --link ",
                 "");
        memset(segment, 0, sizeof *segment);
        segment->layout = LAYOUT;
    } else if (segment->layout != LAYOUT) {
        return FAIL(error, STATUS_FAILED, "link '%s' is in use by another version of bottleflip",
                    link->name);
    }
    link->own = &segment->seats[seat];
    link->partner = &segment->seats[link->partner_seat];
    atomic_store(&link->own->angular_momentum, 0);
    atomic_store(&link->own->held, 0);
    atomic_fetch_add(&link->own->arrivals, 1);
    atomic_store(&link->own->present, 1);
    return STATUS_OK;
}

enum status link_open(const char *name, struct link **link, struct error *error)
{
    TRY(check_name(name, error));
    struct link *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    snprintf(made->name, sizeof made->name, "%s", name);
    enum status status = shared_memory_open(&made->memory, name, error);
    if (status == STATUS_OK) {
        status = sit_down(made, error);
        shared_memory_unlock(&made->memory);
    }
    if (status != STATUS_OK) {
        link_close(made);
        return status;
    }
    *link = made;
    return STATUS_OK;
}

void link_close(struct link *link)
{
    if (link && link->own) {
        atomic_store(&link->own->present, 0);
    }
    if (link && link->memory.data) {
        shared_memory_close(&link->memory);
    }
    free(link);
}

static void look_for_partner(struct link *link)
{
    /* In this order: one that quits clears `present` before it gives up its seat. */
    bool seated = shared_memory_seat_is_taken(&link->memory, link->partner_seat);
    bool present = atomic_load(&link->partner->present);
    int arrivals = atomic_load(&link->partner->arrivals);
    if (seated && present) {
        if (link->state != LINK_CONNECTED || arrivals != link->partner_arrivals) {
            announce(link, "Linked on ",
                     ": a kick here passes half its spin to the other terminal");
        }
        link->state = LINK_CONNECTED;
        link->partner_arrivals = arrivals;
    } else if (link->state == LINK_CONNECTED) {
        link->state = present ? LINK_PARTNER_DIED : LINK_PARTNER_LEFT;
        announce(link,
                 present ? "The partner was killed. Another may join with --link "
                         : "The partner quit. Another may join with --link ",
                 "");
    }
}

void link_hold(struct link *link, bool held)
{
    atomic_store(&link->own->held, held);
}

double link_pass(struct link *link, double angular_impulse)
{
    look_for_partner(link);
    bool takes = link->state == LINK_CONNECTED && !atomic_load(&link->partner->held);
    double passed = takes ? SHARE_PASSED * angular_impulse : 0;
    add_to(&link->own->angular_momentum, angular_impulse - passed);
    add_to(&link->partner->inbox, passed);
    return passed;
}

struct link_news link_poll(struct link *link, double angular_momentum)
{
    look_for_partner(link);
    struct link_news news = {.state = link->state};
    double elsewhere = 0;
    if (link->state == LINK_CONNECTED) {
        elsewhere =
            atomic_load(&link->partner->angular_momentum) + atomic_load(&link->partner->inbox);
    } else {
        add_to(&link->own->inbox, atomic_exchange(&link->partner->inbox, 0));
    }
    if (atomic_load(&link->own->held)) {
        elsewhere += atomic_load(&link->own->inbox);
    } else {
        news.impulse = atomic_exchange(&link->own->inbox, 0);
    }
    atomic_store(&link->own->angular_momentum, angular_momentum + news.impulse);
    news.total = angular_momentum + news.impulse + elsewhere;
    news.message = link->has_message ? link->message : NULL;
    link->has_message = false;
    return news;
}

/* Of a body and its contents: about its pivot if it has one, else about their centre of mass. */
static double angular_momentum_of(const struct world *world, int body)
{
    struct totals totals = world_body_totals(world, body);
    const struct body *shell = &world->bodies[body];
    if (shell->inverse_mass > 0) {
        return totals.angular_momentum;
    }
    vec2 arm = vec2_sub(totals.centre, shell->now.position);
    return totals.angular_momentum + vec2_cross(arm, totals.momentum);
}

void link_describe(const struct link *link, struct panel_info *info)
{
    static const char *const NAMES[] = {"waiting", "connected", "partner left", "partner died"};
    if (link) {
        info->link = NAMES[link->shown.state];
        info->linked = link->shown.state == LINK_CONNECTED;
        info->linked_total = link->shown.total;
    }
}

void link_serve(struct link *link, struct playback *playback)
{
    const struct world *world = playback_world(playback);
    if (!link || world->body_count == 0) {
        return;
    }
    int body = session_focus(playback->session);
    link_hold(link, !body_is_movable(&world->bodies[body]));
    struct link_news news = link_poll(link, angular_momentum_of(world, body));
    playback->changed |= news.state != link->shown.state || news.total != link->shown.total;
    link->shown = news;
    if (news.impulse != 0) {
        struct kick kick = {.spin = news.impulse};
        snprintf(kick.body, sizeof kick.body, "%s", world->bodies[body].name);
        if (act_kick(playback, &kick)) {
            say(playback->notice, COLOUR_ACCENT, "Received %+.3g N m s through the link",
                news.impulse);
        }
    }
    if (news.message) {
        say(playback->notice, news.state == LINK_CONNECTED ? COLOUR_ACCENT : COLOUR_WARNING, "%s",
            news.message);
    }
}
