/* What opens over the scene and takes the keys until Esc. None of these knows of another, or
 * whether it is open: keys/dialog_keys.c decides that. */
#ifndef TUI_DIALOGS_DIALOGS_H
#define TUI_DIALOGS_DIALOGS_H

#include "draw/chart.h"
#include "tui/dialogs/widgets.h"
#include "tui/plots.h"

/* lists.c: the menu of scenes. */
void picker_draw(struct menu *menu, struct canvas screen);

/* The columns to plot. It lies over `scene`, so that the plots stay in sight. */

void plot_menu_input(struct menu *menu, struct plots *plots, struct input input);
void plot_menu_draw(struct menu *menu, const struct plots *plots, struct canvas screen,
                    struct rect scene);

/* editor.c: the parameters. It stands beside the scene, which goes on running. */

enum {
    EDITOR_WIDTH = 48
};

struct editor {
    struct playback *playback;
    struct menu menu;
    enum {
        EDITOR_BROWSING,
        EDITOR_FILTERING,
        EDITOR_TYPING,
    } mode;
    struct line_edit filter, value;
};

/* False for a key that means nothing here, so that one can throw and kick while editing. */
bool editor_input(struct editor *editor, struct input input);
void editor_draw(struct editor *editor, struct canvas screen, struct canvas box);

/* map.c: which spins and fills land. It fills in while it is open. */

struct map_screen {
    struct success_map *map; /* kept until the scenario changes */
    struct heatmap_tile cursor;
    bool failed;
    struct buffer settings; /* that it holds for */
    struct rect rect;
};

/* Starts a map, unless there is one. Says why if it cannot. */
bool map_open(struct map_screen *map, const struct playback *playback);
void map_forget(struct map_screen *map);

bool map_has_work(const struct map_screen *map);
void map_work(struct map_screen *map, struct notice *notice, double budget);

/* Returns whether the user has chosen to watch the throw under the cursor. */
bool map_input(struct map_screen *map, struct input input);
void map_watch(struct map_screen *map, struct playback *playback);
void map_draw(struct map_screen *map, struct canvas screen);

#endif
