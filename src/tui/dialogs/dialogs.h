/* What opens over the scene and takes the keys until Esc. */
#ifndef TUI_DIALOGS_DIALOGS_H
#define TUI_DIALOGS_DIALOGS_H

#include "draw/heatmap.h"
#include "scenario/parameters/parameters.h"
#include "tui/dialogs/line_edit.h"
#include "tui/dialogs/menu.h"

struct app;

struct dialog {
    /* Returns false to let the key do what it does without the dialog. */
    bool (*input)(struct app *app, struct input input);
    void (*draw)(struct app *app, struct canvas screen);
    bool hides_scene; /* so the scene waits */
};

/* Opens it, or closes it if it is open. Returns whether it is open now. */
bool dialog_toggle(struct app *app, const struct dialog *dialog);

/* Whether the key is Esc, q or one of `own`: those that a dialog lets through. */
bool dialog_lets_through(int key, const char *own);

/* prompt.c: a question on the status line. It stays open while the answer is refused. */

typedef enum status prompt_accept(struct app *app, const char *text, struct error *error);

struct prompt {
    prompt_accept *accept; /* NULL while it is closed */
    const char *label, *help;
    struct line_edit line;
};

void prompt_open(struct app *app, const char *label, const char *help, const char *offer,
                 prompt_accept *accept);
void prompt_input(struct app *app, struct input input);
void prompt_draw(struct app *app, struct canvas screen);

/* picker.c */

struct picker {
    struct scene_spec *scenes; /* one for each built-in scene, once it has been opened */
};

/* editor.c and values.c */

enum {
    EDITOR_WIDTH = 48,
    VALUE_SIZE = 64,
};

struct editor {
    struct menu menu;
    enum {
        EDITOR_BROWSING,
        EDITOR_FILTERING,
        EDITOR_TYPING,
    } mode;
    struct line_edit filter, value;
};

extern const struct dialog EDITOR_DIALOG;

void editor_draw(struct app *app, struct canvas screen, struct canvas box);

/* For people: rounded, with its unit, and angles in degrees. Returns `text`. */
char *editor_show_value(const struct scenario *settings, struct parameter parameter,
                        char text[VALUE_SIZE]);

/* Steps a parameter to another choice, or to a round number nearby. */
bool editor_cycle(struct app *app, const char *name, int direction);

/* map.c */

struct map_screen {
    struct success_map *map; /* kept until the scenario changes */
    struct heatmap_tile cursor;
    bool failed;
    bool setting_up; /* a cell's throw, whose settings leave the map true */
    struct rect rect;
};

bool map_is_working(const struct app *app);
void map_work(struct app *app, double budget);
void map_note_setting(struct app *app, const char *name);
void map_forget(struct app *app);

#endif
