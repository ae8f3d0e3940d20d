/* The lengths, speeds and times of the solver, worked out from the scene. */
#ifndef CORE_WATER_SCALES_H
#define CORE_WATER_SCALES_H

#include "core/contents/contents.h"

struct scales {
    double spacing;      /* the edge of a cube with one droplet's volume, m */
    double support;      /* how far a droplet's smoothing kernel reaches, m */
    double droplet_mass; /* kg */
    double weight;       /* makes the smoothing kernel add up to 1 in water at rest */

    double sound;     /* m/s */
    double step;      /* the longest that sound allows, s */
    double bulk_time; /* s */

    /* Kinematic, m^2/s. */
    double viscosity;      /* between droplets: the liquid's own, or the least that calms them */
    double wall_viscosity; /* against the wall: always the liquid's own */
};

struct scales scales_of(const struct contents_setup *setup);

void scales_set_sound(struct scales *scales, double sound);
void scales_set_viscosity(struct scales *scales, double kinematic);

double scales_stable_step(const struct scales *scales, const struct body *shell,
                          const struct vessel *vessel, enum integrator integrator);

/* The water's depth in the upright vessel, or the height of its column. */
double starting_depth(const struct contents_setup *setup);

#endif
