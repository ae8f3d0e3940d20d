/* Changing the session on show: every control goes through these acts. Each returns whether it
 * worked, and says why if it did not. */
#ifndef TUI_ACTS_H
#define TUI_ACTS_H

#include "scenario/parameters/parameters.h"
#include "tui/playback.h"

bool act_reset(struct playback *playback);

/* Plays from the start of a throw, resetting if need be. */
bool act_throw(struct playback *playback);

bool act_kick(struct playback *playback, const struct kick *kick);

/* Does nothing if the parameter has that value already. */
bool act_set_number(struct playback *playback, const char *name, double value);

/* These three also announce the new value. The second keeps within the range, and to the few digits
 * that a person would type. The third steps to another choice, or to a round number nearby. */
bool act_choose(struct playback *playback, const char *name, const char *value);
void act_add(struct playback *playback, const char *name, double change);
void act_cycle(struct playback *playback, const char *name, int direction);

/* NAN if there is no such number. */
double act_number(const struct playback *playback, const char *name);

enum {
    VALUE_SIZE = 64
};

/* Rounded, with its unit, and angles in degrees. Returns `text`. */
char *value_for_people(const struct scenario *settings, struct parameter parameter,
                       char text[VALUE_SIZE]);

/* Tells the parameter's value, and if it must wait for a reset. */
void act_announce(struct playback *playback, const char *name);

/* Whether the scene throws a bottle at a table. */
bool act_is_a_throw(const struct playback *playback);

enum step_risk {
    STEP_SAFE,
    STEP_TINY,
    STEP_NEAR_LIMIT,
    STEP_UNSTABLE,
};

/* Whether the step is tiny, or was chosen too long. Writes a warning unless it is safe. */
enum step_risk act_step_risk(const struct playback *playback, char *warning, size_t size);

#endif
