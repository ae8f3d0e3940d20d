/* A collapsing column of water, against the experiment of Martin and Moyce (1952) as digitised in
 * PySPH. With the column's width a, the front is Z = x / a and the time T = t sqrt(2 g / a). */
#include "validation/cases.h"

static const double WIDTH = 0.05715; /* a, m */
static const double TANK_WIDTHS = 7, TANK_HEIGHTS = 3;

/* In T. A real gate takes time to open, and solvers usually lead these points by about this much.
 * It is an allowance, not a measurement, so the errors without it are published too. */
static const double SHIFT = 0.2;

static const struct {
    double time, front;
} MEASURED[] = {{0.832, 1.217}, {1.219, 1.474}, {1.997, 2.292},
                {2.547, 2.995}, {3.345, 4.134}, {4.034, 4.944}};

enum {
    FRAMES = 60,
};

struct advance {
    double interval; /* in T */
    double front[FRAMES];
};

/* Of the foremost droplet. */
static double front_of(const struct world *world)
{
    const struct contents *water = world->bottles[0].contents;
    double foremost = -INFINITY;
    for (int i = 0; i < water->count; i++) {
        foremost = fmax(foremost, droplet_place(world, i).x);
    }
    return foremost / WIDTH;
}

static double front_at(const struct advance *advance, double time)
{
    double frames = clamp(time / advance->interval, 0, FRAMES - 2);
    const double *front = &advance->front[(int)frames];
    return front[0] + (frames - floor(frames)) * (front[1] - front[0]);
}

static void break_dam(int droplets, struct advance *advance)
{
    struct rig rig = rig_tank(box_of(TANK_WIDTHS * WIDTH, TANK_HEIGHTS * WIDTH, WIDTH),
                              2 / (TANK_WIDTHS * TANK_HEIGHTS), droplets);
    rig.bottle.water.column = WIDTH;
    struct world *world = rig_start(&rig);
    advance->interval = sqrt(2 * rig.world.gravity / WIDTH) / rig.world.fps;
    double start = front_of(world); /* it stands for the column's edge, Z = 1 */
    for (int i = 0; i < FRAMES; i++) {
        advance->front[i] = 1 + front_of(world) - start;
        next_frame(world);
    }
    world_destroy(world);
}

double measure_dam_error(int droplets)
{
    struct advance advance;
    break_dam(droplets, &advance);
    double worst = 0;
    for (int i = 0; i < COUNT_OF(MEASURED); i++) {
        double ours = front_at(&advance, MEASURED[i].time - SHIFT);
        worst = fmax(worst, fabs(ours / MEASURED[i].front - 1));
    }
    return worst;
}

void validate_dam(struct report *report, int droplets)
{
    struct advance advance;
    break_dam(droplets, &advance);
    curve_open(report, "dam");
    for (int i = 0; i < FRAMES; i++) {
        double time = i * advance.interval;
        curve_add(report, "%.4f %.4f %.4f", time, time + SHIFT, advance.front[i]);
    }
    curve_break(report);
    for (int i = 0; i < COUNT_OF(MEASURED); i++) {
        double time = MEASURED[i].time, front = MEASURED[i].front;
        row_begin("Dam break, front Z at T = %.3f, unshifted", time);
        row_within_share(KNOWN_MISS, front, front_at(&advance, time), 0.1);
        row_begin("Dam break, front Z at T = %.3f, shifted by %g", time, SHIFT);
        row_within_share(MUST_PASS, front, front_at(&advance, time - SHIFT), 0.1);
        curve_add(report, "%.3f %.3f", time, front);
    }
    curve_close(report);
}
