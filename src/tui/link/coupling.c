#include "tui/link/coupling.h"

#include "tui/acts.h"
#include "tui/state.h"

void coupling_poll(struct app *app)
{
    struct coupling *coupling = &app->coupling;
    const struct world *world = app_world(app);
    if (!coupling->link || world->body_count == 0) {
        return;
    }
    int body = session_focus(app->session);
    link_hold(coupling->link, !body_is_movable(&world->bodies[body]));
    struct link_news news = link_poll(coupling->link, link_angular_momentum(world, body));
    app->changed |= news.state != coupling->state || news.total != coupling->total;
    coupling->state = news.state;
    coupling->total = news.total;
    if (news.impulse != 0) {
        struct kick kick = {.spin = news.impulse};
        snprintf(kick.body, sizeof kick.body, "%s", world->bodies[body].name);
        if (act_kick(app, &kick)) {
            say(app, COLOUR_ACCENT, "Received %+.3g N m s through the link", news.impulse);
        }
    }
    if (news.message) {
        say(app, news.state == LINK_CONNECTED ? COLOUR_ACCENT : COLOUR_WARNING, "%s", news.message);
    }
}

double coupling_pass(struct app *app, double angular_impulse)
{
    bool linked = app->coupling.link && app->looks.selected.body == session_focus(app->session);
    return linked && angular_impulse != 0 ? link_pass(app->coupling.link, angular_impulse) : 0;
}
