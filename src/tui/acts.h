/* The session on show: opening a scene, and the acts that every control goes through. Each returns
 * whether it worked, having said why not. */
#ifndef TUI_ACTS_H
#define TUI_ACTS_H

#include "scenario/parameters/parameters.h"

struct app;

/* After a failure the scene that was open still is. */
enum status act_open(struct app *app, const struct scenario *scenario, struct error *error);
void act_close(struct app *app);

/* `source` is a built-in scene or a file. */
bool act_open_source(struct app *app, const char *source);

bool act_reset(struct app *app);

/* Plays from the start of a throw, resetting if need be. */
bool act_throw(struct app *app);

bool act_kick(struct app *app, const struct kick *kick);
bool act_set(struct app *app, const char *name, const char *value);

/* Does nothing if the parameter has that value already. */
bool act_set_number(struct app *app, const char *name, double value);

/* NAN if there is no such number. */
double act_number(const struct app *app, const char *name);

/* Tells the parameter's value, and if it must wait for a reset. */
void act_announce(struct app *app, const char *name);

/* Whether the scene throws a bottle at a table. */
bool act_is_a_throw(const struct app *app);

enum step_risk {
    STEP_SAFE,
    STEP_NEAR_LIMIT,
    STEP_UNSTABLE,
};

/* How a step that the user chose compares with the stable one. Writes a warning unless safe. */
enum step_risk act_step_risk(const struct app *app, char *warning, size_t size);

#endif
