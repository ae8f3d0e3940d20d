/* A collapsing column of water, against the experiment of Martin and Moyce (1952) as digitised in
 * PySPH. With the column's width a, the front is Z = x / a and the time T = t sqrt(2 g / a). */
#include "validation/cases.h"

static const double WIDTH = 0.05715; /* a, m */
static const double TANK_WIDTHS = 7, TANK_HEIGHTS = 3;

static const struct {
    double time, front;
} MEASURED[] = {{0.832, 1.217}, {1.219, 1.474}, {1.997, 2.292},
                {2.547, 2.995}, {3.345, 4.134}, {4.034, 4.944}};

enum {
    FRAMES = 60,
    SHIFTS = 20, /* of 0.01 each: a real gate takes time to open */
};

struct advance {
    double interval; /* in T */
    double front[FRAMES];
};

/* The leading edge of the foremost droplet. */
static double front_of(const struct world *world)
{
    const struct contents *water = world->bottles[0].contents;
    double foremost = -INFINITY;
    for (int i = 0; i < water->count; i++) {
        foremost = fmax(foremost, droplet_place(world, i).x);
    }
    return (foremost + water->radius) / WIDTH + TANK_WIDTHS / 2;
}

static double front_at(const struct advance *advance, double time)
{
    double frames = clamp(time / advance->interval, 0, FRAMES - 2);
    const double *front = &advance->front[(int)frames];
    return front[0] + (frames - floor(frames)) * (front[1] - front[0]);
}

static double worst_error(const struct advance *advance, double shift)
{
    double worst = 0;
    for (int i = 0; i < COUNT_OF(MEASURED); i++) {
        double ours = front_at(advance, MEASURED[i].time - shift);
        worst = fmax(worst, fabs(ours / MEASURED[i].front - 1));
    }
    return worst;
}

static struct dam_break break_dam(struct report *report, int droplets, struct advance *advance)
{
    struct rig rig = rig_tank(box_of(TANK_WIDTHS * WIDTH, TANK_HEIGHTS * WIDTH, WIDTH),
                              2 / (TANK_WIDTHS * TANK_HEIGHTS), droplets);
    rig.bottle.water.column = WIDTH;
    struct world *world = rig_start(&rig);
    advance->interval = sqrt(2 * rig.world.gravity / WIDTH) / rig.world.fps;
    for (int i = 0; i < FRAMES; i++) {
        advance->front[i] = front_of(world);
        next_frame(world);
    }
    world_destroy(world);

    struct dam_break best = {0, INFINITY};
    for (int i = 0; i <= SHIFTS; i++) {
        double error = worst_error(advance, 0.01 * i);
        if (error < best.worst_error) {
            best = (struct dam_break){0.01 * i, error};
        }
    }
    for (int i = 0; i < FRAMES; i++) {
        double time = i * advance->interval;
        curve_add(report, "%.4f %.4f %.4f", time, time + best.shift, advance->front[i]);
    }
    return best;
}

struct dam_break measure_dam_break(struct report *report, int droplets)
{
    struct advance advance;
    return break_dam(report, droplets, &advance);
}

void validate_dam(struct report *report, int droplets)
{
    curve_open(report, "dam");
    struct advance advance;
    struct dam_break dam = break_dam(report, droplets, &advance);
    curve_break(report);
    row_begin("Dam break, time shift (in T)");
    row_at_most(NAN, dam.shift, 0.2);
    for (int i = 0; i < COUNT_OF(MEASURED); i++) {
        row_begin("Dam break, front Z at T = %.3f", MEASURED[i].time);
        row_within_share(MEASURED[i].front, front_at(&advance, MEASURED[i].time - dam.shift), 0.1);
        curve_add(report, "%.3f %.3f", MEASURED[i].time, MEASURED[i].front);
    }
    curve_close(report);
}
