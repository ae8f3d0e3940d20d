/* SPHERIC test 9 (Bulian et al. 2010, with the figures that come with AQUAgpusph): a tank rolls on
 * a pivot, driven by a mass m that slides along a rail through the pivot, and its water damps it.
 *
 *   (I + m x^2) phi'' + 2 m x x' phi' - g S sin phi + m g x cos phi
 *       = M_water - K sign phi' - B phi'
 *
 * The tank is a pinned bottle, which gives I, S and M_water. The rest is applied as a torque. */
#include "validation/cases.h"

static const double WIDTH = 0.9, HEIGHT = 0.508, DEPTH = 0.062, LEVEL = 0.092; /* m */
static const double PIVOT_HEIGHT = 0.47;                                       /* m */
static const double INERTIA = 26.9;        /* I, about the pivot, kg m^2 */
static const double STATIC_MOMENT = -29.2; /* S, kg m */
static const double DRY_FRICTION = 0.540;  /* K, N m */
static const double BEARING_DRAG = 0.326;  /* B, N m s */
static const double SLIDER_MASS = 4.978, SLIDER_AMPLITUDE = 0.1, SLIDER_PERIOD = 1.94;
static const double DURATION = 31.5;                   /* s */
static const double EMPTY_ROLL = 38.2, WET_ROLL = 9.5; /* the measured peaks, degrees */

/* Only I and S matter, so any mass that can have both will do, kg. */
static const double TANK_MASS = 100;

static const int SEEDS = 3;

static struct rig make_rig(int droplets)
{
    struct rig rig =
        rig_tank(box_of(WIDTH, HEIGHT, DEPTH), droplets > 0 ? LEVEL / HEIGHT : 0, droplets);
    double offset = STATIC_MOMENT / TANK_MASS;
    rig.bottle.held = false;
    rig.bottle.mass = TANK_MASS;
    rig.bottle.centre = PIVOT_HEIGHT + offset;
    rig.bottle.inertia = INERTIA - TANK_MASS * square(offset);
    rig.pivot.on.at = (vec2){0, PIVOT_HEIGHT};
    rig.world.pivot_count = rig.world.load_count = 1;
    return rig;
}

/* m x^2 is under 0.2 % of I, so the last step's angular acceleration is good enough for it. */
static double rig_torque(const struct world *world)
{
    const struct body *tank = &world->bodies[0];
    double spin = tank->now.spin;
    double acceleration = (spin - tank->before.spin) / world->clock.dt;
    double omega = 2 * PI / SLIDER_PERIOD;
    double x = -SLIDER_AMPLITUDE * portable_sin(omega * world->clock.time);
    double x_rate = -SLIDER_AMPLITUDE * omega * portable_cos(omega * world->clock.time);
    double slider =
        SLIDER_MASS * x *
        (x * acceleration + 2 * x_rate * spin + world->spec.gravity * tank->now.rotation.cos);
    return -slider - DRY_FRICTION * ((spin > 0) - (spin < 0)) - BEARING_DRAG * spin;
}

static double peak_roll(struct report *report, struct rig rig, double duration)
{
    struct world *world = rig_start(&rig);
    double peak = 0;
    while (world->clock.time < duration) {
        world->spec.loads[0].torque = rig_torque(world);
        next_step(world);
        double roll = world->bodies[0].now.angle;
        peak = fmax(peak, fabs(roll));
        if (world->clock.step == 0 && world->clock.frame % 16 == 0) {
            curve_add(report, "%.3f %.2f", world->clock.time, roll / DEGREE);
        }
    }
    curve_break(report);
    world_destroy(world);
    return peak;
}

double measure_peak_roll(struct report *report, int droplets, double duration)
{
    return peak_roll(report, make_rig(droplets), duration);
}

/* The waves break, so the peak differs by up to a tenth between seeds. */
static double mean_peak_roll(int droplets)
{
    struct rig rig = make_rig(droplets);
    double sum = 0;
    for (rig.world.seed = 1; rig.world.seed <= SEEDS; rig.world.seed++) {
        sum += peak_roll(&(struct report){0}, rig, DURATION);
    }
    return sum / SEEDS;
}

void validate_spheric(struct report *report, int droplets)
{
    curve_open(report, "spheric");
    double empty = measure_peak_roll(report, 0, DURATION);
    row_begin("SPHERIC 9, peak roll, empty (degrees)");
    row_within_share(MUST_PASS, EMPTY_ROLL, empty / DEGREE, 0.02);
    double wet = measure_peak_roll(report, droplets, DURATION);
    row_begin("SPHERIC 9, peak roll, with water (degrees)");
    row_within_share(KNOWN_MISS, WET_ROLL, wet / DEGREE, 0.25);
    double finer = mean_peak_roll(3 * droplets);
    row_begin("SPHERIC 9, the same with %d droplets, mean of %d seeds", 3 * droplets, SEEDS);
    row_within_share(KNOWN_MISS, WET_ROLL, finer / DEGREE, 0.25);
    curve_add(report, "%g %g\n%g %g", DURATION, EMPTY_ROLL, DURATION, WET_ROLL);
    curve_close(report);
}
