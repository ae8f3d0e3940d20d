/* Whether the flip has converged: its angle at touchdown against the resolution. */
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
    row_begin("Touchdown of toss, %d droplets against %d (degrees)", 5 * droplets, droplets / 4);
    row_within(KNOWN_MISS, usual, mean_degrees_of_toss(5 * droplets, 1), 3);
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
