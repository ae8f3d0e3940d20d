/* What a flight must keep, and a landing must not gain. These run at the default resolution. */
#include "base/random.h"
#include "validation/cases.h"

static const int DEFAULT_DROPLETS = 1000, SEEDS = 10;
static const double LANDING_TIME = 0.6; /* s watched after the first touch */

double measure_drift(int droplets, int seed)
{
    struct rig rig = rig_flip(droplets);
    rig.world.seed = seed;
    rig.world.air.density = 0;
    struct world *world = rig_start(&rig);
    const struct bottle *bottle = &world->bottles[0];
    double start = world_totals(world).angular_momentum;
    double worst = 0;
    for (next_frame(world); !bottle->flight.touched; next_frame(world)) {
        worst = fmax(worst, fabs(bottle->contents->drift / start));
    }
    world_destroy(world);
    return worst;
}

/* The largest rise of energy in one frame, over the energy before it. Heights count from the
 * table. */
static double worst_gain(const struct rig *rig)
{
    struct world *world = rig_start(rig);
    const struct flight *flight = &world->bottles[0].flight;
    double worst = 0, energy = INFINITY;
    while (!flight->touched || world->clock.time < flight->touchdown_time + LANDING_TIME) {
        struct totals totals = world_totals(world);
        worst = fmax(worst, totals_energy(&totals) / energy - 1);
        energy = totals_energy(&totals);
        next_frame(world);
    }
    world_destroy(world);
    return worst;
}

/* Each spin brings the bottle down at another angle. */
static double worst_gain_with(double fill, double shell)
{
    static const double RESTITUTIONS[] = {0, 0.4, 0.8};
    double worst = 0;
    for (int i = 0; i < 6; i++) {
        struct rig rig = rig_flip(DEFAULT_DROPLETS);
        rig.bottle.water.fill = fill;
        rig.bottle.mass = shell;
        rig.bottle.throw.spin = 4 * (i + 1);
        rig.world.table.surface.restitution = RESTITUTIONS[i % COUNT_OF(RESTITUTIONS)];
        worst = fmax(worst, worst_gain(&rig));
    }
    return worst;
}

void validate_conservation(struct report *report, int droplets)
{
    static const double FILLS[] = {0.02, 0.1, 0.33, 0.7, 1}, SHELLS[] = {0.009, 0.02, 0.3};
    (void)report;
    (void)droplets;
    double worst = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        worst = fmax(worst, measure_drift(DEFAULT_DROPLETS, seed));
    }
    row_begin("Angular momentum, drift before correction, worst seed (%%)");
    row_at_most(MUST_PASS, NAN, 100 * worst, 2);

    double gain = 0;
    for (int i = 0; i < COUNT_OF(FILLS) * COUNT_OF(SHELLS); i++) {
        gain =
            fmax(gain, worst_gain_with(FILLS[i / COUNT_OF(SHELLS)], SHELLS[i % COUNT_OF(SHELLS)]));
    }
    row_begin("Energy, worst gain in a frame of 90 landings (%%)");
    row_at_most(MUST_PASS, NAN, 100 * gain, 0.5);
}

/* No throw may gain energy: random vessels, fills, liquids and throws. */
static const int THROWS = 500;
static const double DURATION = 0.7; /* s: with a table, through the landing */

static double random_decades(struct random *random, double low, double high)
{
    return low * portable_exp(random_between(random, 0, portable_log(high / low)));
}

/* From half as tall as it is wide, to four times. */
static struct vessel_spec random_vessel(struct random *random, int kind)
{
    double width = random_between(random, 0.04, 0.1);
    double height = width * random_decades(random, kind == 2 ? 1.5 : 0.5, 4);
    struct vessel_spec vessel =
        kind == 0 ? box_of(width, height, width * random_between(random, 0.5, 1.2))
                  : cylinder_of(width / 2, height);
    vessel.shape = kind == 2 ? VESSEL_PET : vessel.shape;
    return vessel;
}

/* About a quarter are full. Two in five are inviscid, two are water, and one is thick. */
static struct rig random_throw(int seed)
{
    struct random random = random_seeded((uint64_t)seed, 1);
    struct rig rig = rig_flip((int)random_between(&random, 50, 300));
    rig.world.seed = seed;
    rig.world.air.density = 0;
    rig.world.table.present = seed % 2;
    rig.bottle.vessel = random_vessel(&random, seed % 3);
    rig.bottle.mass = random_decades(&random, 0.005, 0.3);
    rig.bottle.water.fill = fmin(random_between(&random, 0.03, 1.3), 1);
    rig.bottle.water.viscosity = seed % 5 < 2   ? 0
                                 : seed % 5 < 4 ? 0.001
                                                : random_decades(&random, 0.01, 1000);
    rig.bottle.throw = (struct throw_spec){.height = 0.5};
    rig.bottle.throw.spin = random_between(&random, -50, 50);
    rig.bottle.throw.angle = random_between(&random, -PI, PI);
    rig.bottle.throw.up = random_between(&random, -1, 2);
    rig.bottle.throw.forward = random_between(&random, -1, 1);
    return rig;
}

struct energy_gain measure_energy_gain(int seed)
{
    struct rig rig = random_throw(seed);
    struct world *world = rig_start(&rig);
    struct totals start = world_totals(world);
    double lowest = totals_energy(&start), rise = 0;
    while (world->clock.time < DURATION) {
        next_frame(world);
        struct totals now = world_totals(world);
        rise = fmax(rise, totals_energy(&now) - lowest);
        lowest = fmin(lowest, totals_energy(&now));
    }
    world_destroy(world);
    if (rig.world.table.present) {
        return (struct energy_gain){rise / totals_energy(&start), 0};
    }
    double of_spin = start.kinetic - vec2_dot(start.momentum, start.momentum) / (2 * start.mass);
    return (struct energy_gain){rise / start.kinetic, rise / of_spin};
}

void validate_energy(struct report *report, int droplets)
{
    (void)report;
    (void)droplets;
    struct energy_gain worst = {0, 0};
    for (int seed = 1; seed <= THROWS; seed++) {
        struct energy_gain gain = measure_energy_gain(seed);
        worst.of_throw = fmax(worst.of_throw, gain.of_throw);
        worst.of_spin = fmax(worst.of_spin, gain.of_spin);
    }
    row_begin("Energy, worst gain in %d random vessels, fills and throws (%%)", THROWS);
    row_at_most(MUST_PASS, NAN, 100 * worst.of_throw, 0.5);
    row_begin("Energy, the same in flight, against that of the spin alone (%%)");
    row_shown(NAN, 100 * worst.of_spin);
}
