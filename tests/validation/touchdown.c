/* Whether the flip has converged: its angle at touchdown against the resolution. */
#include "validation/cases.h"

static const int SEEDS = 3;

double measure_touchdown_angle(int droplets, int seed, int refinement)
{
    struct rig rig = rig_flip(droplets);
    rig.world.seed = seed;
    struct world *world = rig_start(&rig);
    if (refinement > 1) {
        next_frame(world);
        rig.world.dt = world->clock.dt / refinement;
        world_destroy(world);
        world = rig_start(&rig);
    }
    double angle = run_to_touchdown(world)->touchdown_angle;
    world_destroy(world);
    return angle;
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
}
