/* Whether the flight has converged: its angle against the resolution, and against OpenFOAM. */
#include "validation/cases.h"

static const int SEEDS = 3, TOSS_SEEDS = 6;

/* With a refinement, no step is longer than that share of the automatic one at the release. */
static double touchdown_angle(struct rig rig, int seed, int refinement)
{
    rig.world.seed = seed;
    struct world *world = rig_start(&rig);
    if (refinement > 1) {
        run_until(world, world->bottles[0].swing.duration + 1 / rig.world.fps);
        rig.world.dt = world->clock.dt / refinement;
        world_destroy(world);
        world = rig_start(&rig);
    }
    double angle = run_to_touchdown(world)->touchdown_angle;
    world_destroy(world);
    return angle;
}

double measure_touchdown_angle(int droplets, int seed, int refinement)
{
    return touchdown_angle(rig_flip(droplets), seed, refinement);
}

static double mean_degrees_of_toss(int droplets, int refinement)
{
    struct scenario toss;
    struct error error;
    require(scenario_parse(&toss, "base = toss", "rig", &error), &error);
    struct rig rig = rig_flip(droplets);
    rig.bottle.throw = toss.world.bottles[0].throw;
    scenario_free(&toss);
    double mean = 0;
    for (int seed = 1; seed <= TOSS_SEEDS; seed++) {
        mean += touchdown_angle(rig, seed, refinement) / DEGREE / TOSS_SEEDS;
    }
    return mean;
}

static void validate_toss(int droplets)
{
    double usual = mean_degrees_of_toss(droplets / 4, 1);
    row_begin("Touchdown of toss, %d droplets, a quarter of the step (degrees)", droplets / 4);
    row_within(MUST_PASS, usual, mean_degrees_of_toss(droplets / 4, 4), 3);
    for (int fine = 5 * droplets; fine <= 25 * droplets; fine *= 5) {
        row_begin("Touchdown of toss, %d droplets against %d (degrees)", fine, droplets / 4);
        row_within(fine == 5 * droplets ? MUST_PASS : KNOWN_MISS, usual,
                   mean_degrees_of_toss(fine, 1), 3);
    }
}

static double mean_degrees(struct report *report, int droplets, int refinement)
{
    double mean = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        double degrees = measure_touchdown_angle(droplets, seed, refinement) / DEGREE;
        curve_add(report, "%d %.2f", droplets, degrees);
        mean += degrees / SEEDS;
    }
    return mean;
}

void validate_touchdown(struct report *report, int droplets)
{
    double least = INFINITY;
    double most = -INFINITY;
    double usual = NAN;
    curve_open(report, "touchdown");
    for (int eighths = 1; eighths <= 16; eighths *= 2) {
        double degrees = mean_degrees(report, droplets * eighths / 8, 1);
        row_begin("Touchdown angle, %d droplets (degrees)", droplets * eighths / 8);
        row_shown(NAN, degrees);
        least = fmin(least, degrees);
        most = fmax(most, degrees);
        usual = eighths == 2 ? degrees : usual;
    }
    row_begin("Touchdown angle, range of those (degrees)");
    row_at_most(MUST_PASS, NAN, most - least, 5);

    curve_break(report);
    double finer = mean_degrees(report, droplets / 4, 2);
    row_begin("Touchdown angle, %d droplets, step halved (degrees)", droplets / 4);
    row_within(MUST_PASS, usual, finer, 5);
    curve_close(report);
    validate_toss(droplets);
}

/* The flight against another solver: interFoam of OpenFOAM v2412, which solves the air in the
 * bottle too, with surface tension, on a mesh that fits the wall. We made these runs, with no drag
 * outside. Their own error, judged from coarser meshes, is about 5 degrees. */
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
