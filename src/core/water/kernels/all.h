/* Every kernel, over the kind of lanes that was included before this file. */
#ifndef CORE_WATER_KERNELS_ALL_H
#define CORE_WATER_KERNELS_ALL_H

#include "core/water/kernels/density.h"
#include "core/water/kernels/move.h"
#include "core/water/kernels/pressure.h"
#include "core/water/kernels/search.h"
#include "core/water/kernels/viscosity.h"
#include "core/water/kernels/wall.h"

static const struct kernels KERNELS = {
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
