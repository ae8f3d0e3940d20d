/* The classic teaching model of the water: ten droplets on the bottle's axis, joined by springs.
 * The first is tied to the base and the last is free.
 *
 * Droplets move in the world frame, like beads on a wire that the bottle carries. Every force or
 * impulse on one is returned to the shell at the same point, so the two conserve momentum and
 * angular momentum. */
#ifndef PHYSICS_CONTENTS_CHAIN_H
#define PHYSICS_CONTENTS_CHAIN_H

#include "physics/contents/contents.h"

enum {
    CHAIN_DROPLETS = 10,
};

/* Changes ten heights as little as possible (in the sense of least squares) so that they are in
 * order and within 0 to `top`. Velocities obey the same rule, with `top` zero.
 *
 * Only the limits that are `closed` count: 0 is the base's stop, 1 to 9 lie between droplets, and
 * 10 is the top's stop. The stops give way by `recoil` for each unit that they push a droplet. */
void chain_obey_stops(double value[CHAIN_DROPLETS], const bool closed[CHAIN_DROPLETS + 1],
                      double top, double recoil);

#endif
