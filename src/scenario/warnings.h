/* Settings that are allowed, but are probably not what their author meant. */
#ifndef SCENARIO_WARNINGS_H
#define SCENARIO_WARNINGS_H

#include "scenario/parameters/parameters.h"

/* One setting, as the user gave it. */
struct given_setting {
    struct parameter parameter;
    int line;      /* of the file; 0 for an option */
    bool varies;   /* a sweep gives it many values */
    double number; /* that it gave */
};

/* parameter_set, which also remembers the setting. A file's line that changes nothing is not
 * remembered. */
enum status given_set(struct scenario *scenario, struct parameter parameter, const char *text,
                      int line, struct error *error);

/* The same for "KEY=VALUE", as --set takes it. */
enum status given_assign(struct scenario *scenario, const char *assignment, struct error *error);

/* Remembers "KEY=FROM:TO:COUNT" or "KEY=A,B,C". Whatever is wrong with it is left to the sweep. */
enum status given_vary(struct scenario *scenario, const char *range, struct error *error);

/* For values that the user did not choose, as those of a built-in scene. */
void given_forget(struct scenario *scenario, bool for_presets_too);

/* The first that replaces its value, on the timeline or in the script up to `latest` s; or NULL. */
const struct action *action_that_sets(const struct scenario *scenario, struct parameter parameter,
                                      double latest);
/* Whether setting it is in vain: it has no effect now, and nothing is to give it one. */
bool parameter_is_idle(const struct scenario *scenario, struct parameter parameter);

/* Adds a line for each doubtful setting that is remembered, and for an upgrade. */
void scenario_warnings(const struct scenario *scenario, struct buffer *lines);

#endif
