/* Every loop, over the kind of lanes that was included before this file. */
#ifndef PHYSICS_WATER_SPH_LOOPS_ALL_H
#define PHYSICS_WATER_SPH_LOOPS_ALL_H

#include "physics/water/sph/loops/density.h"
#include "physics/water/sph/loops/move.h"
#include "physics/water/sph/loops/pressure.h"
#include "physics/water/sph/loops/search.h"
#include "physics/water/sph/loops/viscosity.h"
#include "physics/water/sph/loops/wall.h"

static const struct loops LOOPS = {
    .find_speed = find_speed,
    .predict_places = predict_places,
    .list_neighbours = list_neighbours,
    .feel_walls = feel_walls,
    .find_density = find_density,
    .sum_recoil = sum_recoil,
    .set_pressure = set_pressure,
    .find_push = find_push,
    .publish_motion = publish_motion,
    .apply_viscosity = apply_viscosity,
    .find_clearance = find_clearance,
    .move = move_droplets,
};

#endif
