/* A bottle dropped upright. Water that has been stirred up takes the blow into its own motion. */
#include "validation/cases.h"

static const double DROP = 0.3;  /* m */
static const double STIR = 0.5;  /* the water's sideways speed, m/s */
static const double HOLD = 0.1;  /* s from the stir until it is let go */
static const double WATCH = 0.1; /* s after the first touch */

double measure_rebound(struct drop drop, int droplets)
{
    struct rig rig = rig_flip(droplets);
    rig.world.air.density = 0;
    rig.world.table.surface.restitution = drop.restitution;
    rig.bottle.held = true;
    rig.bottle.stiffness = drop.is_rigid ? AUTO : rig.bottle.stiffness;
    rig.bottle.water.model = drop.model;
    rig.bottle.water.fill = drop.fill;
    rig.bottle.water.nudge = drop.stir;
    rig.bottle.throw = (struct throw_spec){.height = DROP + rig.bottle.vessel.height / 5};
    struct world *world = rig_start(&rig);
    run_until(world, HOLD);
    struct error error;
    world->spec.bottles[0].held = false;
    require(world_retune(world, &error), &error);

    /* Of the common centre of mass. */
    const struct flight *flight = &world->bottles[0].flight;
    double down = 0;
    double up = 0;
    while (!flight->touched || world->clock.time < flight->touchdown_time + WATCH) {
        next_step(world);
        double momentum = world_totals(world).momentum.y;
        down = fmax(down, -momentum);
        up = fmax(up, momentum);
    }
    world_destroy(world);
    return up / down;
}

/* At the fill where it is farthest from the restitution. */
static double worst_calm_rebound(double restitution, int droplets)
{
    double worst = restitution;
    for (int fifths = 1; fifths <= 5; fifths++) {
        double rebound = measure_rebound(
            (struct drop){CONTENTS_FLUID, fifths / 5.0, restitution, 0, false}, droplets);
        worst = fabs(rebound - restitution) > fabs(worst - restitution) ? rebound : worst;
    }
    return worst;
}

void validate_bounce(struct report *report, int droplets)
{
    (void)report;
    for (int i = 0; i < 3; i++) {
        double restitution = 0.4 * i;
        row_begin("Rebound, calm, restitution %g, worst of fills 0.2 to 1", restitution);
        row_within(MUST_PASS, restitution, worst_calm_rebound(restitution, droplets), 0.1);
    }
    row_begin("Rebound, frozen, restitution 0.8");
    row_within_share(MUST_PASS, 0.8,
                     measure_rebound((struct drop){CONTENTS_ICE, 0.33, 0.8, 0, false}, droplets),
                     0.005);
    for (int is_rigid = 0; is_rigid < 2; is_rigid++) {
        row_begin("Rebound, stirred, restitution 0.8, %s base", is_rigid ? "rigid" : "soft");
        row_at_most(
            is_rigid ? MUST_PASS : KNOWN_MISS, NAN,
            measure_rebound((struct drop){CONTENTS_FLUID, 0.33, 0.8, STIR, is_rigid}, droplets),
            0.8 / 2);
    }
}
