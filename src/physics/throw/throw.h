/* The hand: how a bottle is put in the world, held, swung and let go. */
#ifndef PHYSICS_THROW_THROW_H
#define PHYSICS_THROW_THROW_H

#include "physics/world.h"

/* Gives the bottle and its contents their motion at t = 0. `pivot` is the point of its frame that
 * is pinned to the world, or NULL. */
enum status throw_begin(const struct world *world, struct bottle *bottle, const vec2 *pivot,
                        struct error *error);

/* What throw.height stands for, also when it is `auto`, m. */
double throw_release_height(const struct world *world, const struct bottle *bottle);

/* Where the hand has the bottle at a time of its swing. No velocities. */
struct point_motion swing_pose(const struct bottle *bottle, double time);

/* Takes hold or lets go, if bottle.held has changed. */
void throw_retune(const struct world *world, struct bottle *bottle);

/* Before and after each step: steers a swing, and lets go at its end. */
void throw_steer(const struct world *world, struct bottle *bottle);
void throw_end_swing(const struct world *world, struct bottle *bottle);

/* The top of the cap, where a swinging hand holds it now or let it go. False if no hand did. */
bool throw_grip(const struct bottle *bottle, struct point_motion *cap);

#endif
