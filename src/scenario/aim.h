/* Aiming a projectile: the elevation and azimuth at which its launch speed carries it to a target,
 * through whatever gravity, drag and wind the world has. */
#ifndef SCENARIO_AIM_H
#define SCENARIO_AIM_H

#include "physics/spec.h"

/* The [aim] section. */
struct aim_spec {
    char body[NAME_SIZE];   /* the projectile; empty if the scene has nothing to aim */
    char target[NAME_SIZE]; /* the body at whose starting position it is aimed */
    bool high;              /* the lob, instead of the flat shot */
};

/* For the projectile's parameters of the same names. */
struct aim {
    double elevation, azimuth;
};

/* Fires trial shots with the world's own integrator and step. A target out of reach is
 * STATUS_BAD_INPUT, with a message that says how far short the best shot falls. */
enum status aim_solve(const struct world_spec *world, const struct aim_spec *spec, struct aim *aim,
                      struct error *error);

#endif
