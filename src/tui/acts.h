/* The session on show: opening a scene, and the acts that every control goes through. Each returns
 * whether it worked, having said why not. */
#ifndef TUI_ACTS_H
#define TUI_ACTS_H

#include "scenario/parameters/parameters.h"

struct app;

/* After a failure the scene that was open still is. */
enum status stage_open(struct app *app, const struct scenario *scenario, struct error *error);
void stage_close(struct app *app);

/* `source` is a built-in scene or a file. */
bool stage_load(struct app *app, const char *source);

bool stage_reset(struct app *app);

/* Plays from the start of a throw, resetting if need be. */
bool stage_throw(struct app *app);

bool stage_kick(struct app *app, const struct kick *kick);
bool stage_set(struct app *app, const char *name, const char *value);

/* Does nothing if the parameter has that value already. */
bool stage_set_number(struct app *app, const char *name, double value);

/* NAN if there is no such number. */
double stage_number(const struct app *app, const char *name);

/* Tells the parameter's value, and if it must wait for a reset. */
void stage_announce(struct app *app, const char *name);

/* Whether the scene throws a bottle at a table. */
bool stage_is_a_throw(const struct app *app);

enum step_risk {
    STEP_SAFE,
    STEP_NEAR_LIMIT,
    STEP_UNSTABLE,
};

/* How a step that the user chose compares with the stable one. Writes a warning unless safe. */
enum step_risk stage_step_risk(const struct app *app, char *warning, size_t size);

#endif
