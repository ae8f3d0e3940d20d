/* A bottle dropped upright. Water that has been stirred up takes the blow into its own motion. */
#include "validation/cases.h"

static const double DROP = 0.3;        /* m */
static const double RESTITUTION = 0.6; /* of a springy bottle on a hard floor */
static const double STIR = 0.5;        /* the water's sideways speed, m/s */
static const double HOLD = 0.1;        /* s from the stir until it is let go */
static const double WATCH = 0.1;       /* s after the first touch */

double measure_rebound(enum contents_model model, double stir, int droplets)
{
    struct rig rig = rig_flip(droplets);
    rig.world.air.density = 0;
    rig.world.table.surface.restitution = RESTITUTION;
    rig.bottle.held = true;
    rig.bottle.water.model = model;
    rig.bottle.water.nudge = stir;
    rig.bottle.throw = (struct throw_spec){.height = DROP + rig.bottle.vessel.height / 5};
    struct world *world = rig_start(&rig);
    run_until(world, HOLD);
    struct error error;
    world->spec.bottles[0].held = false;
    require(world_retune(world, &error), &error);

    /* Heights go as the squares of the speeds of the common centre of mass. */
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
    return square(up / down);
}

void validate_bounce(struct report *report, int droplets)
{
    (void)report;
    double frozen = measure_rebound(CONTENTS_ICE, 0, droplets);
    row_begin("Rebound over drop, frozen");
    row_within_share(MUST_PASS, square(RESTITUTION), frozen, 0.01);
    double calm = measure_rebound(CONTENTS_FLUID, 0, droplets);
    row_begin("Rebound over drop, calm water");
    row_shown(NAN, calm);
    double stirred = measure_rebound(CONTENTS_FLUID, STIR, droplets);
    row_begin("Rebound over drop, stirred water");
    row_at_most(MUST_PASS, NAN, stirred, frozen / 4);
}
