/* Why a throw ended as it did, from its physics. */
#ifndef GAME_COACH_H
#define GAME_COACH_H

#include "physics/world.h"

enum {
    ADVICE_SIZE = 80 /* so a line fits the narrowest usual terminal */
};

/* How far past upright it had turned when it touched down, rad; negative if it fell short. */
double coach_overshoot(const struct world *world, const struct bottle *bottle);

/* How many times a bottle that now stands has gone over; 0 if it only dropped. */
int coach_flips(const struct world *world, const struct bottle *bottle);

/* One line, such as "over-rotated by 40 degrees: less spin or less power". For any bottle that has
 * touched down, in the game or out of it. */
void coach_explain(const struct world *world, const struct bottle *bottle, char line[ADVICE_SIZE]);

#endif
