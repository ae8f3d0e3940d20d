/* Air enters a tube of water that is closed at its far end. The water cannot simply fall out: it
 * leaves only as fast as the air's cavity advances. That speed, over sqrt(g D), is 0.542 in a level
 * tube (Benjamin, 1968), and 0.351 in one that is upside down (Dumitrescu, 1943). */
#include "validation/cases.h"

enum {
    SLABS = 35
};

static const double DIAMETER = 0.062, LENGTH = 0.7, PLUG = 0.35; /* m */
static const double FIRST_MARK = 0.06, LAST_MARK = 0.26;         /* m into the water */
static const double LONGEST_TIME = 3;                            /* s */

/* The cavity keeps its shape, so any depth of it can be timed. */
static const double FULLNESS_AT_NOSE = 0.8;

/* How far the cavity has gone into the plug of water, m. */
static double nose_of(const struct world *world)
{
    int markers = world->bottles[0].contents->marker_count;
    double fullness[SLABS + 2] = {0};
    for (int i = 0; i < markers; i++) {
        double place = clamp(droplet_place(world, i).y / PLUG * SLABS, 0, SLABS);
        fullness[(int)place] += (1 - (place - floor(place))) * SLABS / markers;
        fullness[(int)place + 1] += (place - floor(place)) * SLABS / markers;
    }
    int slab = 2;
    while (slab < SLABS && fullness[slab] > FULLNESS_AT_NOSE) {
        slab++;
    }
    double beyond = (FULLNESS_AT_NOSE - fullness[slab]) / (fullness[slab - 1] - fullness[slab]);
    return PLUG * (1 - (slab - clamp(beyond, 0, 1)) / SLABS);
}

double measure_cavity_speed(double angle, double cells_across)
{
    double cell = DIAMETER / cells_across;
    int droplets = (int)ceil(PI * square(DIAMETER / 2) * PLUG / (cell * cell * cell));
    struct rig rig = rig_tank(cylinder_of(DIAMETER / 2, LENGTH), PLUG / LENGTH, droplets);
    rig.bottle.throw.angle = angle;
    struct world *world = rig_start(&rig);

    /* The least-squares slope of the nose's place against the time. */
    double count = 0, t = 0, x = 0, tt = 0, tx = 0;
    for (double nose = 0; nose < LAST_MARK && world->clock.time < LONGEST_TIME;) {
        if (nose > FIRST_MARK) {
            count++;
            t += world->clock.time;
            x += nose;
            tt += square(world->clock.time);
            tx += world->clock.time * nose;
        }
        next_frame(world);
        nose = nose_of(world);
    }
    world_destroy(world);
    return (count * tx - t * x) / (count * tt - t * t) / sqrt(rig.world.gravity * DIAMETER);
}

void validate_cavity(struct report *report, int droplets)
{
    static const double LEVEL = 0.542, UPSIDE_DOWN = 0.351;
    static const double CELLS_ACROSS[] = {8, 12, 16};
    double errors[COUNT_OF(CELLS_ACROSS)];
    (void)report;
    (void)droplets;
    for (int i = 0; i < COUNT_OF(CELLS_ACROSS); i++) {
        double speed = measure_cavity_speed(PI / 2, CELLS_ACROSS[i]);
        errors[i] = 100 * fabs(speed / LEVEL - 1);
        row_begin("Air cavity, level tube, %g cells across", CELLS_ACROSS[i]);
        if (i == 0) {
            row_shown(LEVEL, speed);
        } else {
            row_within_share(MUST_PASS, LEVEL, speed, 0.08);
        }
    }
    row_begin("Air cavity, level tube, error at 16 cells, against 8 (%%)");
    row_at_most(MUST_PASS, NAN, errors[2], errors[0]);
    for (int i = 0; i < COUNT_OF(CELLS_ACROSS); i++) {
        row_begin("Air cavity, tube upside down, %g cells across", CELLS_ACROSS[i]);
        row_shown(UPSIDE_DOWN, measure_cavity_speed(PI, CELLS_ACROSS[i]));
    }
}
