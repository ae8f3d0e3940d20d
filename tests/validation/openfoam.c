/* The flight against another solver: interFoam of OpenFOAM v2412, which solves the air in the
 * bottle too, with surface tension, on a mesh that fits the wall. We made these runs, with no drag
 * outside. Their own error, judged from coarser meshes, is about 5 degrees. */
#include "validation/cases.h"

static const double INTERVAL = 0.01; /* s */

/* Degrees turned since the release, with cells of 2.0 mm and 2.7 mm. */
static const double FLIP_TURNS[] = {
    0.00,   9.97,   19.95,  29.94,  39.94,  49.94,  59.94,  69.93,  79.90,  89.82,  99.67,  109.40,
    118.96, 128.28, 137.33, 146.04, 154.34, 162.25, 169.85, 177.21, 184.14, 190.48, 196.40, 202.00,
    207.16, 211.76, 216.06, 220.32, 224.47, 228.51, 232.43, 236.30, 240.13, 243.90, 247.64, 251.36,
    255.05, 258.72, 262.37, 266.02, 269.66, 273.29, 276.90, 280.51, 284.12, 287.73};
static const double TOSS_TURNS[] = {
    0.00,   12.06,  24.18,  36.32,  48.40,  60.35,  72.05,  83.35,  94.14,  104.38, 114.10,
    123.32, 131.84, 138.84, 144.49, 149.23, 153.53, 157.64, 161.64, 165.56, 169.43, 173.28,
    177.13, 180.95, 184.74, 188.50, 192.24, 195.96, 199.69, 203.43, 207.17, 210.93, 214.69,
    218.46, 222.25, 226.05, 229.85, 233.66, 237.46, 241.25, 245.05};

static const struct {
    const char *name;
    struct throw_spec throw;
    const double *turns;
    int count;
} FLIGHTS[] = {
    {"flip",
     {.angle = 90 * DEGREE, .spin = 17.4, .up = 1.6, .height = AUTO},
     FLIP_TURNS,
     COUNT_OF(FLIP_TURNS)},
    {"toss",
     {.mode = THROW_SWING,
      .angle = 125 * DEGREE,
      .spin = 21,
      .up = 1.3,
      .height = AUTO,
      .backswing = -35 * DEGREE},
     TOSS_TURNS,
     COUNT_OF(TOSS_TURNS)},
};

static struct rig rig_of(struct throw_spec throw, int droplets)
{
    struct rig rig = rig_flip(droplets);
    rig.world.table.present = false;
    rig.world.air.density = 0;
    rig.bottle.vessel =
        (struct vessel_spec){.shape = VESSEL_PET, .height = 0.205, .radius = 0.0325};
    rig.bottle.mass = 0.02;
    rig.bottle.centre = 0.121712;
    rig.bottle.inertia = 1.04310e-4;
    rig.bottle.water.volume = 169.43e-6;
    rig.bottle.throw = throw;
    return rig;
}

double measure_openfoam_error(struct report *report, int flight, int droplets)
{
    struct rig rig = rig_of(FLIGHTS[flight].throw, droplets);
    struct world *world = rig_start(&rig);
    const struct bottle *bottle = &world->bottles[0];
    double worst = 0;
    for (int i = 0; i < FLIGHTS[flight].count; i++) {
        /* The frames keep their usual length, so the nearest one is carried on to this time. */
        double time = bottle->swing.duration + i * INTERVAL, theirs = FLIGHTS[flight].turns[i];
        run_until(world, time);
        const struct motion *now = &bottle->body->now;
        double angle = now->angle + now->spin * (time - world->clock.time);
        double ours = (angle - rig.bottle.throw.angle) / DEGREE;
        worst = fmax(worst, fabs(ours - theirs));
        curve_add(report, "%.2f %.2f %.2f", i * INTERVAL, theirs, ours);
    }
    curve_break(report);
    world_destroy(world);
    return worst;
}

void validate_openfoam(struct report *report, int droplets)
{
    curve_open(report, "openfoam");
    for (int flight = 0; flight < COUNT_OF(FLIGHTS); flight++) {
        for (int count = droplets / 4; count <= 2 * droplets; count *= 8) {
            double worst = measure_openfoam_error(report, flight, count);
            row_begin("OpenFOAM's %s, %d droplets, worst (degrees)", FLIGHTS[flight].name, count);
            row_at_most(MUST_PASS, NAN, worst, 8);
        }
    }
    curve_close(report);
}
