/* The app's state. Each part belongs to the file of its name; acts.c owns the session. */
#ifndef TUI_STATE_H
#define TUI_STATE_H

#include "draw/scene/view.h"
#include "tui/app.h"
#include "tui/dialogs/dialogs.h"
#include "tui/footer.h"
#include "tui/game_mode.h"
#include "tui/link/coupling.h"
#include "tui/playback.h"
#include "tui/plots.h"
#include "tui/recording.h"
#include "tui/replay.h"

struct app {
    struct app_options options;
    struct session *session;
    struct buffer summary; /* lines to print once the screen is closed */
    struct error error;    /* of the last call that failed: see succeeded() */

    struct playback playback;
    struct plots plots;
    struct live_recording recording;
    struct coupling coupling;
    struct game_mode game_mode;
    struct replay replay;
    struct footer footer;

    struct view *view;
    struct view_options looks;
    struct rect view_rect; /* on the screen */
    enum glyphs glyphs;
    bool light_background;
    bool inspecting;

    const struct dialog *dialog; /* the one that is open, or NULL */
    struct prompt prompt;        /* lies over any dialog */
    struct menu menu;            /* of the help, the scenes or the columns */
    struct picker picker;
    struct editor editor;
    struct map_screen map;

    bool changed;
    bool escaped; /* the last key was an Esc that had nothing to close */
    bool quit;
};

static inline const struct world *app_world(const struct app *app)
{
    return session_world(app->session);
}

#endif
