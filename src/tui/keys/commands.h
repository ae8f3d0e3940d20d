/* What the keys do. Each takes the amount that its key has in bindings.c: mostly 1 or -1. */
#ifndef TUI_KEYS_COMMANDS_H
#define TUI_KEYS_COMMANDS_H

#include <stdbool.h>

#include "base/vector.h"
#include "tui/input.h"

struct app;

/* controls.c: the experiment */
void command_throw(struct app *app, int amount);
void command_reset(struct app *app, int amount);
void command_tilt(struct app *app, int amount);
void command_gravity(struct app *app, int amount);
void command_normal_gravity(struct app *app, int amount);
void command_integrator(struct app *app, int amount);
void command_contents(struct app *app, int amount);
void command_spin(struct app *app, int amount);
void command_power(struct app *app, int amount);
void command_fill(struct app *app, int amount);
void command_solve_aim(struct app *app, int amount);
void command_game(struct app *app, int amount);
void command_quit(struct app *app, int amount);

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
void command_pause(struct app *app, int amount);
void command_speed(struct app *app, int amount);
void command_frames(struct app *app, int amount);
void command_step(struct app *app, int amount);
void command_go_to_end(struct app *app, int amount);
void command_jump(struct app *app, int amount);
void command_break(struct app *app, int amount);

/* looks.c: the picture */
void command_camera(struct app *app, int amount);
void command_zoom(struct app *app, int amount);
void command_glyphs(struct app *app, int amount);
void command_shading(struct app *app, int amount);
void command_trail(struct app *app, int amount);
void command_arrows(struct app *app, int amount);
void command_background(struct app *app, int amount);
void command_body(struct app *app, int amount);
void command_panel(struct app *app, int amount);
void command_inspect(struct app *app, int amount);
void command_droplet(struct app *app, int amount);
void command_plots(struct app *app, int amount);

/* file_keys.c */
void command_open(struct app *app);
void command_record(struct app *app, int amount);
void command_save(struct app *app, int amount);
void command_measurement(struct app *app, int amount);

/* dialog_keys.c */
void command_dialog(struct app *app, int dialog); /* opens or closes the help, editor or map */
void command_scenes(struct app *app, int amount);
void command_choose_plots(struct app *app, int amount);
bool command_in_dialog(struct app *app, struct input input); /* false if no dialog takes the key */

#endif
