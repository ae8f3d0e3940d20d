/* A full cylinder turned about a transverse axis. The water slips past the wall, so it has less
 * inertia than ice: Zhukovsky's potential flow says how much. */
#include "validation/cases.h"

static const double RADIUS = 0.031; /* m */
static const double DURATION = 0.3; /* s */

/* It turns by about 50 degrees, and too gently for the water to leave the wall, rad/s^2. */
static const double ACCELERATION = 20;

double measure_inertia_ratio(double slenderness, double gravity, int droplets)
{
    double height = 2 * RADIUS * slenderness;
    struct rig rig = rig_tank(cylinder_of(RADIUS, height), 1, droplets);
    double mass = rig.bottle.water.density * PI * square(RADIUS) * height;
    double frozen = mass * (square(RADIUS) / 4 + square(height) / 12);
    rig.world.gravity = gravity;
    rig.bottle.held = false;
    rig.bottle.inertia = frozen;
    rig.bottle.mass = mass;
    rig.pivot.on.at = (vec2){0, height / 2};
    rig.load.torque = 1.5 * frozen * ACCELERATION;
    rig.world.pivot_count = rig.world.load_count = 1;

    /* The least-squares slope of the water's angular momentum against the spin. */
    struct world *world = rig_start(&rig);
    double product = 0;
    double spin_squared = 0;
    while (world->clock.time < DURATION) {
        next_frame(world);
        product += rig_water_totals(world).angular_momentum * world->bodies[0].now.spin;
        spin_squared += square(world->bodies[0].now.spin);
    }
    world_destroy(world);
    return product / spin_squared / frozen;
}

void validate_inertia(struct report *report, int droplets)
{
    static const struct {
        double slenderness, ratio;
    } ZHUKOVSKY[] = {{1, 0.164}, {1.5, 0.356}, {2, 0.538}, {3, 0.748}};

    (void)report;
    for (int i = 0; i < COUNT_OF(ZHUKOVSKY); i++) {
        double slenderness = ZHUKOVSKY[i].slenderness;
        row_begin("Inertia over ice's, height/diameter %g, weightless, %d droplets", slenderness,
                  droplets);
        row_within(MUST_PASS, ZHUKOVSKY[i].ratio, measure_inertia_ratio(slenderness, 0, droplets),
                   0.05);
    }
    for (int i = 0; i < COUNT_OF(ZHUKOVSKY); i++) {
        double slenderness = ZHUKOVSKY[i].slenderness;
        row_begin("Inertia over ice's, height/diameter %g, under gravity", slenderness);
        row_within(MUST_PASS, ZHUKOVSKY[i].ratio,
                   measure_inertia_ratio(slenderness, 9.81, droplets), 0.05);
    }
}
