#include "core/water/scales.h"

#include "core/water/settings.h"

/* The speed of sound over the speeds of the flow. Real water's 1,480 m/s would need steps a hundred
 * times shorter, to change the density by 0.0001 % instead of 1 %. */
static const double SOUND_OVER_FLOW = 10;
static const double SOUND_OVER_SWING = 6;
static const double SOUND_OVER_IMPACT = 4;
static const double SLOWEST_SOUND = 7.5; /* m/s */

double starting_depth(const struct contents_setup *setup)
{
    double column = setup->bottle->water.column;
    if (is_auto(column)) {
        return vessel_level(setup->vessel, setup->volume);
    }
    return setup->volume / (column * 2 * setup->vessel->half_depth);
}

/* It rises by rungs, so that the throws of a sweep share a few settled states. */
static double automatic_sound(const struct contents_setup *setup)
{
    const struct throw_spec *throw = &setup->bottle->throw;
    double gravity = fabs(setup->world->gravity);
    double collapse = sqrt(2 * gravity * starting_depth(setup));
    double flow = fmax(collapse, fabs(setup->bottle->water.nudge));
    double swing = fabs(throw->spin) * fmax(setup->vessel->height / 2, setup->vessel->radius);
    double drop = 0;
    if (setup->world->table.present && !setup->bottle->held && !setup->pivoted &&
        !is_auto(throw->height)) {
        drop = fmax(0, throw->height - setup->world->table.height);
    }
    double impact = sqrt(square(throw->up) + square(throw->forward) + 2 * gravity * drop);
    if (!setup->world->table.present && setup->world->body_count + setup->world->bottle_count < 2) {
        impact = 0;
    }

    double needed =
        fmax(SOUND_OVER_FLOW * flow, fmax(SOUND_OVER_SWING * swing, SOUND_OVER_IMPACT * impact));
    double sound = SLOWEST_SOUND;
    while (sound < needed) {
        sound *= sqrt(2);
    }
    return sound;
}

/* The smoothing kernel, summed over a cubic lattice of droplets. */
static double lattice_sum(void)
{
    int reach = (int)SUPPORT;
    double sum = 0;
    for (int i = -reach; i <= reach; i++) {
        for (int j = -reach; j <= reach; j++) {
            for (int k = -reach; k <= reach; k++) {
                double gap = fmax(0, 1 - sqrt(i * i + j * j + k * k) / SUPPORT);
                sum += square(square(gap)) * (5 - 4 * gap);
            }
        }
    }
    return sum;
}

struct scales scales_of(const struct contents_setup *setup)
{
    const struct water_spec *water = &setup->bottle->water;
    double droplet_volume = setup->volume / water->droplets;
    struct scales scales = {
        .spacing = portable_cbrt(droplet_volume),
        .droplet_mass = water->density * droplet_volume,
        .weight = 1 / lattice_sum(),
    };
    scales.support = SUPPORT * scales.spacing;
    scales_set_sound(&scales, unless_auto(water->sound, automatic_sound(setup)));
    scales_set_viscosity(&scales, water->viscosity / water->density);
    return scales;
}

void scales_set_sound(struct scales *scales, double sound)
{
    double crossing = scales->support / sound;
    scales->sound = sound;
    scales->step = COURANT * crossing;
    scales->bulk_time = BULK_TIME * crossing;
}

void scales_set_viscosity(struct scales *scales, double kinematic)
{
    double calming = CALMING * scales->spacing * sqrt(STANDARD_GRAVITY * scales->spacing);
    scales->viscosity = fmax(kinematic, calming);
    scales->wall_viscosity = kinematic;
}

/* The fastest rate at which viscosity evens out velocities, 1/s: between droplets, between a
 * droplet and the wall, and between the shell and all the droplets that could line it. */
static double viscous_rate(const struct scales *scales, const struct body *shell,
                           const struct vessel *vessel)
{
    double between = 60 * scales->viscosity / square(scales->support);
    double at_wall = 4 * scales->wall_viscosity / square(scales->spacing);

    double half_depth = vessel->is_box ? vessel->half_depth : vessel->radius;
    double area =
        4 * (vessel->radius + half_depth) * vessel->height + 8 * vessel->radius * half_depth;
    double lining = scales->droplet_mass * area / square(scales->spacing);
    double arm_squared = square(vessel->radius) + square(vessel->height / 2);
    double mobility = fmax(shell->inverse_mass, shell->inverse_inertia * arm_squared);
    return between + at_wall * (1 + lining * mobility / 2);
}

double scales_stable_step(const struct scales *scales, const struct body *shell,
                          const struct vessel *vessel, enum integrator integrator)
{
    /* Explicit Euler feeds every vibration. Its step must be so short that the damping of sound
     * takes out more than it puts in. */
    double for_sound = integrator == INTEGRATOR_EULER ? scales->bulk_time / 2 : scales->step;
    return 1 / (1 / for_sound + viscous_rate(scales, shell, vessel) / 2);
}
