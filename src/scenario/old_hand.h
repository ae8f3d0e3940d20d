/* Release 1.0's hand, the cubic, made any swing. Today's, the pull, refuses some. So that what ran
 * then still runs, a swing for which nobody named a hand keeps the old one where it has to.
 *
 * The choice is made once, after the last setting, and becomes the scenario's throw.hand. So a
 * recording reruns with it, and the throws of one sweep or fit never mix the two hands. */
#ifndef SCENARIO_OLD_HAND_H
#define SCENARIO_OLD_HAND_H

#include "scenario/parameters/parameters.h"

/* Tells that a parameter is set, or will be: some of them ask for a hand. */
void old_hand_heed(struct scenario *scenario, struct parameter parameter);

/* Call it when a file in format 2 has been read. If that has a swing, it stands by its hand. */
void old_hand_heed_file(struct scenario *scenario, bool lists_everything);

/* Why the scenario has to keep the old hand, in words that follow "as"; NULL if it need not. */
const char *old_hand_reason(const struct scenario *scenario);

/* Gives every bottle the old hand, unless `reason` is NULL. */
void old_hand_keep(struct scenario *scenario, const char *reason);

static inline void old_hand_choose(struct scenario *scenario)
{
    old_hand_keep(scenario, old_hand_reason(scenario));
}

/* Adds a line that says so, if the scenario has kept it. */
void old_hand_explain(const struct scenario *scenario, struct buffer *lines);

#endif
