/* The whole state of the app. Only app.c, layout.c and the files of keys/ see it. They hand each
 * part below them just what it needs, and no part calls back up. */
#ifndef TUI_APP_STATE_H
#define TUI_APP_STATE_H

#include "game/game.h"
#include "tui/acts.h"
#include "tui/dialogs/dialogs.h"
#include "tui/link.h"

/* All zeros is a good start. What the pointers lead to must outlive the app. */
struct app_options {
    struct session_options session;
    const struct recording *replay; /* to watch it, instead of experimenting */
    const char *record_path;
    bool force; /* record_path may be overwritten */
    bool paused;
    bool game;
    const char *link_name;
    const char *breaks[MAX_BREAKPOINTS];
    const char *plots;      /* column names between commas */
    struct table *measured; /* to lay over the plots; the app empties it */
    enum glyphs glyphs;
    bool has_fine_glyphs; /* whether the terminal can show them */
    bool light_background;
    bool background_chosen; /* so what the terminal reports is ignored */
    bool no_files;          /* keys that would read or write a file are refused */
};

enum dialog {
    DIALOG_NONE,
    DIALOG_HELP,
    DIALOG_SCENES,
    DIALOG_PLOTS,
    DIALOG_EDITOR,
    DIALOG_MAP,
};

struct prompt {
    const char *label, *help;
    struct line_edit line;
};

struct app;

/* Takes the answer to a prompt, which stays open while the answer is refused. */
typedef enum status prompt_accept(struct app *app, const char *text, struct error *error);

struct app {
    struct session *session;
    struct app_options options; /* the keys change its glyphs and background */

    struct notice notice;
    struct live_recording recording;
    struct replay replay;
    struct playback playback;
    struct plots plots;
    struct link *link; /* NULL if there is none */

    bool in_game;
    bool awaiting_verdict; /* on a throw of the game */
    struct game game;
    struct game_setting before_game[GAME_SETTINGS]; /* to put back on leaving */

    struct view view;
    struct view_options looks;
    struct rect view_rect; /* on the screen */
    bool inspecting;
    bool detailed_panel;
    bool panel_in_sight; /* when last drawn */

    enum dialog dialog; /* the one that is open */
    struct menu menu;   /* of the help, the scenes or the plots */
    struct editor editor;
    struct map_screen map;
    struct prompt prompt;  /* lies over any dialog */
    prompt_accept *accept; /* NULL while the prompt is closed */

    bool changed;
    bool escaped; /* the last key was an Esc that had nothing to close */
    bool quit;
};

static inline const struct world *app_world(const struct app *app)
{
    return session_world(app->session);
}

/* After a failure the scene that was open still is. `source` is a built-in scene or a file. */
enum status app_open(struct app *app, const struct scenario *scenario, struct error *error);
enum status app_open_source(struct app *app, const char *source, struct error *error);
void app_close(struct app *app);

/* Opens the prompt, with `offer` as the suggested answer. */
void app_ask(struct app *app, const char *label, const char *help, const char *offer,
             prompt_accept *accept);

#endif
