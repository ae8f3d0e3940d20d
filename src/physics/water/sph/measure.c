/* What the rest of the engine may ask of the water. */
#include "physics/water/sph/fluid.h"
#include "physics/water/sph/settings.h"

struct particle fluid_droplet(const struct fluid *fluid, int slot)
{
    const struct origin *origin = &fluid->origin;
    vec3 at = field3_get(fluid->droplets.position, slot);
    vec3 speed = field3_get(fluid->droplets.velocity, slot);
    return (struct particle){
        {origin->position.x + at.x, origin->position.y + at.y, at.z},
        {origin->velocity.x + speed.x, origin->velocity.y + speed.y, speed.z},
    };
}

struct particle fluid_particle(const struct contents *contents, const struct body *shell, int index)
{
    (void)shell;
    const struct fluid *fluid = (const struct fluid *)contents;
    return fluid_droplet(fluid, fluid->droplets.slot[index]);
}

/* The work done against one droplet's pressure (loops/pressure.h) and its relaxation strain, J/kg.
 */
static double stored_energy(const struct fluid *fluid, int slot)
{
    double stiffness = square(fluid->scales.sound);
    double pressure = fluid->droplets.pressure[slot];
    double soft = pressure < fluid->soft_pressure ? pressure : fluid->soft_pressure;
    double in_soft = soft > 0 ? SOFT_SQUEEZE * square(soft) / fluid->soft_pressure : 0;
    double in_stiff = (square(pressure) - square(soft)) / stiffness;
    return (in_soft + in_stiff +
            stiffness / RELAXATION_STRAIN * square(fluid->droplets.relaxation_strain[slot])) /
           2;
}

void fluid_add_totals(const struct contents *contents, const struct body *shell,
                      struct totals *totals)
{
    (void)shell;
    const struct fluid *fluid = (const struct fluid *)contents;
    const struct droplets *droplets = &fluid->droplets;

    /* Sums over droplets, about the travelling origin. */
    vec2 place = {0, 0}, motion = {0, 0};
    double spread = 0, whirl = 0, speed = 0, stored = 0;
    for (int i = 0; i < droplets->count; i++) {
        vec2 at = {droplets->position.x[i], droplets->position.y[i]};
        vec2 velocity = {droplets->velocity.x[i], droplets->velocity.y[i]};
        place = vec2_add(place, at);
        motion = vec2_add(motion, velocity);
        spread += vec2_dot(at, at);
        whirl += vec2_cross(at, velocity);
        speed += vec2_dot(velocity, velocity) + square(droplets->velocity.z[i]);
        stored += stored_energy(fluid, i);
    }

    double mass = fluid->scales.droplet_mass;
    vec2 centre = vec2_scale(place, 1.0 / droplets->count);
    vec2 drift = vec2_scale(motion, 1.0 / droplets->count);
    vec2 velocity = vec2_add(fluid->origin.velocity, drift);
    struct totals water = {
        .mass = contents->mass,
        .centre = vec2_add(fluid->origin.position, centre),
        .momentum = vec2_scale(velocity, contents->mass),
        .inertia = mass * (spread - vec2_dot(centre, place)),
        .angular_momentum = mass * (whirl - vec2_cross(centre, motion)),
        .kinetic = contents->mass * vec2_dot(velocity, velocity) / 2 +
                   mass * (speed - vec2_dot(drift, motion)) / 2,
        .elastic = mass * stored + fluid->recoil_energy,
    };
    totals_add(totals, &water);
}

static void report_force(struct force_report *report, const char *name, vec3 acceleration,
                         double mass)
{
    vec3 force = {mass * acceleration.x, mass * acceleration.y, mass * acceleration.z};
    force_report_add(report, name, force, 0);
}

void fluid_report(const struct contents *contents, const struct body *shell, int index,
                  struct particle_report *report)
{
    (void)shell;
    const struct fluid *fluid = (const struct fluid *)contents;
    const struct droplets *droplets = &fluid->droplets;
    int slot = droplets->slot[index];
    double mass = fluid->scales.droplet_mass, rest_density = fluid->setup.bottle->water.density;
    *report = (struct particle_report){
        .mass = mass,
        .density = rest_density * droplets->density[slot],
        .pressure = rest_density * droplets->pressure[slot],
    };
    report_force(&report->forces, "gravity", (vec3){fluid->gravity.x, fluid->gravity.y, 0}, mass);
    report_force(&report->forces, "pressure", field3_get(droplets->by_pressure, slot), mass);
    report_force(&report->forces, "viscosity", field3_get(droplets->by_viscosity, slot), mass);
    report_force(&report->forces, "wall", field3_get(droplets->by_wall, slot), mass);
}
