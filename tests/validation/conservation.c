/* What a flight must keep, and a landing must not gain. These run at the default resolution. */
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
