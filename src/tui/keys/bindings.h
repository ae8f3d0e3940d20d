/* Every command and its keys, in one table. The help and the key line are drawn from it, and so are
 * the manuals, by `make docs`. */
#ifndef TUI_KEYS_BINDINGS_H
#define TUI_KEYS_BINDINGS_H

#include <stdbool.h>

#include "game/game.h"
#include "tui/dialogs/widgets.h"

struct app;

enum binding_flag {
    /* Where the command is refused. */
    NOT_IN_REPLAY = 1,
    NOT_IN_GAME = 2,
    NOT_LINKED = 4,
    LAB_ONLY = NOT_IN_REPLAY | NOT_IN_GAME,

    ADDS_UP = 8, /* a run of presses may be served as one, with their amounts added */
};

/* When the key line shows a command. */
enum hint_flag {
    HINT_THROW = 1,
    HINT_AIM = 2,
    HINT_SCENE = 4,
    HINT_PAUSED = 8,
    HINT_INSPECTING = 16,
    HINT_GAME = 32,
    HINT_REPLAY = 64,
    HINT_ALWAYS = 127,
};

enum {
    KEYS_A_BINDING = 4
};

struct binding {
    const char *heading; /* that it starts in the help, or NULL */
    struct {
        int key, amount;
    } keys[KEYS_A_BINDING];
    struct { /* one of the two */
        void (*run)(struct app *app);
        void (*run_by)(struct app *app, int amount);
    } command;
    unsigned flags;
    const char *help;
    struct {
        unsigned when;
        const char *keys, *text;
    } hint;             /* on the key line */
    const char *manual; /* what the manuals say, if that is more than `help`; or NULL */
};

extern const struct binding BINDINGS[];
extern const int BINDING_COUNT;

enum {
    KEY_LIST_SIZE = KEYS_A_BINDING * sizeof " Enter"
};

/* "Left Right h l". Returns `list`. */
char *binding_key_list(const struct binding *binding, char list[KEY_LIST_SIZE]);

/* Runs the key's command, or says why not. Returns how many of the presses that has served. */
int bindings_run(struct app *app, int key, int presses);

/* Whether the binding's command is allowed now; says why if not. */
bool bindings_allow(struct app *app, unsigned flags);

void bindings_draw_hints(const struct app *app, struct canvas line);

/* key_help.c. The menu's cursor is how far it has scrolled. */
void bindings_draw_help(struct menu *menu, struct canvas screen);

/* What the keys do. An amount is the one that its key has in bindings.c: mostly 1 or -1. */

/* controls.c: the experiment */
void command_throw(struct app *app);
void command_reset(struct app *app);
void command_tilt(struct app *app, int amount);
void command_gravity(struct app *app, int amount);
void command_normal_gravity(struct app *app);
void command_integrator(struct app *app, int amount);
void command_contents(struct app *app, int amount);
void command_spin(struct app *app, int amount);
void command_power(struct app *app, int amount);
void command_fill(struct app *app, int amount);
void command_solve_aim(struct app *app);
void command_quit(struct app *app);

/* game_keys.c: entering and leaving it, and what takes the place of the keys above */
void command_game(struct app *app);
void game_mode_adjust(struct app *app, enum game_control control, int steps);
bool game_mode_take_bottle(struct app *app); /* back into the hand, unless it is in the air */
void game_mode_throw(struct app *app);
void game_mode_judge(struct app *app); /* scores the throw that has ended */

/* kicks.c */
enum push_direction {
    PUSH_UP,
    PUSH_DOWN,
    PUSH_LEFT,
    PUSH_RIGHT,
};

void command_twist(struct app *app, int amount);
void command_push(struct app *app, int push);
void command_kick_at(struct app *app, vec2 point);

/* travel.c: time */
void command_pause(struct app *app);
void command_speed(struct app *app, int amount);
void command_frames(struct app *app, int amount);
void command_step(struct app *app, int amount);
void command_go_to_end(struct app *app, int amount);
void command_jump(struct app *app);
void command_break(struct app *app);

/* looks.c: the picture */
void command_camera(struct app *app, int amount);
void command_zoom(struct app *app, int amount);
void command_glyphs(struct app *app);
void command_shading(struct app *app, int amount);
void command_trail(struct app *app, int amount);
void command_arrows(struct app *app, int amount);
void command_background(struct app *app);
void command_body(struct app *app, int amount);
void command_panel(struct app *app);
void command_inspect(struct app *app);
void command_droplet(struct app *app, int amount);
void command_plots(struct app *app);

/* dialog_keys.c */
void command_record(struct app *app);
void command_save(struct app *app);
void command_measurement(struct app *app);
void command_dialog(struct app *app, int dialog); /* opens or closes the help, editor or map */
void command_scenes(struct app *app);
void command_choose_plots(struct app *app);
bool command_in_dialog(struct app *app, struct input input); /* false if no dialog takes the key */

#endif
