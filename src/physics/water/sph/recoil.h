/* A shell of a few grams, pressed by hundreds of droplets, would rattle far faster than sound
 * crosses one droplet, and so set the step for everything. Instead each pressure is found as if the
 * shell had already given way by as much as the water's push moves it in about one step:
 *
 *     recoil = lag^2 push(recoil) / mass
 *
 * The same pressures then act on shell and droplets alike, so momentum is kept exactly. It is a
 * spring in series with the wall, and gives about 0.01 mm under the default bottle's water. */
#ifndef PHYSICS_WATER_SPH_RECOIL_H
#define PHYSICS_WATER_SPH_RECOIL_H

#include "physics/water/sph/fluid.h"

/* Solves for fluid->recoil. The blocks' sums must be those for a recoil of zero. */
void recoil_solve(struct fluid *fluid, const struct body *shell);

#endif
