#include "tui/link/link_end.h"

#include "tui/acts.h"

void link_end_poll(struct link_end *link_end, struct playback *playback)
{
    const struct world *world = playback_world(playback);
    if (!link_end->link || world->body_count == 0) {
        return;
    }
    int body = session_focus(playback->session);
    link_hold(link_end->link, !body_is_movable(&world->bodies[body]));
    struct link_news news = link_poll(link_end->link, link_angular_momentum(world, body));
    playback->changed |= news.state != link_end->state || news.total != link_end->total;
    link_end->state = news.state;
    link_end->total = news.total;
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
