#include "physics/water/sph/scales.h"

#include "physics/water/sph/settings.h"

/* The speed of sound over the speeds of the flow. Real water's 1,480 m/s would need steps a hundred
 * times shorter, to change the density by 0.0001 % instead of 1 %. */
static const double SOUND_OVER_FLOW = 10;
static const double SOUND_OVER_SWING = 6;
static const double SOUND_OVER_IMPACT = 4;
static const double SLOWEST_SOUND = 6; /* m/s */

/* In shells: see scales_quickest_time. */
static const double HEAVIEST_LAYER = 1.5;

/* It rises by rungs, so that the throws of a sweep share a few settled states. */
static double automatic_sound(const struct contents_setup *setup)
{
    const struct throw_spec *throw = &setup->bottle->throw;
    double gravity = fabs(setup->world->gravity);
    double wave = sqrt(gravity * starting_depth(setup));
    double flow = fmax(wave, fabs(setup->bottle->water.nudge));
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
        sound *= sqrt(sqrt(2));
    }
    return sound;
}

/* The integral of q^power times the kernel of loops/smoothing_kernel.h through the unit ball; power
 * is 0 or 2.
 */
static double kernel_moment(int power)
{
    const int shells = 100;
    double sum = 0;
    for (int i = 0; i < shells; i++) {
        double q = (i + 0.5) / shells, u = 1 - q * q, t = u + KERNEL_SHAPE;
        double kernel = u * u * t * square(square(square(square(t))));
        sum += 4 * PI * q * q / shells * kernel * (power == 2 ? q * q : 1);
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
        .kernel_scale = 1 / (kernel_moment(0) * SUPPORT * SUPPORT * SUPPORT),
        .kernel_width = kernel_moment(2) / kernel_moment(0) / 3,
    };
    scales.layer_mass = scales.droplet_mass * square(portable_cbrt(water->droplets));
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
    scales->relaxation_time = RELAXATION_TIME * crossing;
}

void scales_set_viscosity(struct scales *scales, double kinematic)
{
    double calming = CALMING * scales->spacing * sqrt(STANDARD_GRAVITY * scales->spacing);
    scales->viscosity = fmax(kinematic, calming);
    scales->wall_viscosity = kinematic;
}

double scales_viscous_rate(const struct scales *scales)
{
    return 50 * scales->viscosity / square(scales->support);
}

/* The fastest rate of wall friction: on one droplet, and on a shell that is lined with them. */
static double friction_rate(const struct scales *scales, const struct body *shell,
                            const struct vessel *vessel)
{
    double at_wall = 4 * scales->wall_viscosity / square(scales->spacing);

    double half_depth = vessel_half_depth(vessel);
    double area =
        4 * (vessel->radius + half_depth) * vessel->height + 8 * vessel->radius * half_depth;
    double lining = scales->droplet_mass * area / square(scales->spacing);
    double arm_squared = square(vessel->radius) + square(vessel->height / 2);
    double mobility = fmax(shell->inverse_mass, shell->inverse_inertia * arm_squared);
    return at_wall * (1 + lining * mobility / 2);
}

double scales_quickest_time(const struct scales *scales, const struct body *shell)
{
    double load = scales->layer_mass * shell->inverse_mass / HEAVIEST_LAYER;
    return scales->support / scales->sound / sqrt(fmax(1, load));
}

double scales_stable_step(const struct scales *scales, const struct body *shell,
                          const struct vessel *vessel, enum integrator integrator)
{
    /* Explicit Euler feeds every vibration. Its step must be so short that the damping of sound
     * takes out more than it puts in. */
    double for_sound =
        COURANT * scales_quickest_time(scales, shell) / (integrator == INTEGRATOR_EULER ? 10 : 1);
    return fmin(1 / (1 / for_sound + friction_rate(scales, shell, vessel) / 2),
                1 / scales_viscous_rate(scales));
}
