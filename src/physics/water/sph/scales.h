/* The lengths, speeds and times of the solver, worked out from the scene. */
#ifndef PHYSICS_WATER_SPH_SCALES_H
#define PHYSICS_WATER_SPH_SCALES_H

#include "physics/water/start.h"

struct scales {
    double spacing;      /* the edge of a cube with one droplet's volume, m */
    double support;      /* how far a droplet's smoothing kernel reaches, m */
    double droplet_mass; /* kg */
    double layer_mass;   /* of one layer of droplets across the water, kg */
    double kernel_scale; /* makes the smoothing kernel add up to 1 in water at rest */
    double kernel_width; /* the kernel's variance along one axis, in supports squared */

    double sound;           /* m/s */
    double step;            /* the longest that sound allows, s */
    double relaxation_time; /* s */

    /* Kinematic, m^2/s. */
    double viscosity;      /* between droplets: the liquid's own, or the least that calms them */
    double wall_viscosity; /* against the wall: always the liquid's own */
};

struct scales scales_of(const struct contents_setup *setup);

void scales_set_sound(struct scales *scales, double sound);
void scales_set_viscosity(struct scales *scales, double kinematic);

/* The fastest rate at which viscosity evens out the velocities of neighbours, 1/s. */
double scales_viscous_rate(const struct scales *scales);

/* The time that sound takes to cross the support; less, if the shell is lighter than a layer of
 * droplets, or a blow would make it recoil by a whole spacing. */
double scales_quickest_time(const struct scales *scales, const struct body *shell);

double scales_stable_step(const struct scales *scales, const struct body *shell,
                          const struct vessel *vessel, enum integrator integrator);

#endif
