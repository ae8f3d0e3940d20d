/* A sphere full of syrup starts to turn. In slow flow each shell of syrup turns rigidly, and the
 * spin diffuses inwards, so that the angular momentum, over its final value, is
 *   1 - sum over n of (10 / k^2) exp(-k^2 nu t / R^2),   where tan k = k. */
#include "validation/cases.h"

static const double RADIUS = 0.03; /* m */
static const double SPIN = 3;      /* rad/s */
static const double MARK = 0.75;   /* the share of the final angular momentum that is timed */

static struct vessel_spec sphere(void)
{
    struct vessel_spec vessel = {.shape = VESSEL_PROFILE, .profile.count = 33};
    int last = vessel.profile.count - 1;
    for (int i = 0; i <= last; i++) {
        struct rotation latitude = rotation_of(PI * i / last);
        vessel.profile.at[i] =
            (vec2){i < last ? RADIUS * latitude.sin : 0, RADIUS * (1 - latitude.cos)};
    }
    return vessel;
}

/* `time` is nu t / R^2. */
static double spun_up(double time)
{
    double share = 1;
    for (int n = 1; n <= 200; n++) {
        double k = (n + 0.5) * PI;
        for (int i = 0; i < 10; i++) {
            k = n * PI + portable_atan2(k, 1);
        }
        share -= 10 / square(k) * portable_exp(-square(k) * time);
    }
    return share;
}

static double time_to_mark(void)
{
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 30; halving++) {
        double middle = (low + high) / 2;
        *(spun_up(middle) < MARK ? &low : &high) = middle;
    }
    return high;
}

static struct rig rig_sphere(double viscosity, double gravity, int droplets)
{
    struct rig rig = rig_tank(sphere(), 1, droplets);
    rig.bottle.centre = RADIUS;
    rig.bottle.water.viscosity = viscosity;
    rig.world.gravity = gravity;
    return rig;
}

static double share_gained(const struct world *world)
{
    struct totals water = rig_water_totals(world);
    return water.angular_momentum / (0.4 * water.mass * square(RADIUS) * SPIN);
}

/* Water's boundary layer is far thinner than a cell, so this tests the model of the wall. */
struct finding measure_wall_drag(int droplets)
{
    const double viscosity = 0.001, time = 0.1; /* about as long as the water of a flip runs */
    struct rig rig = rig_sphere(viscosity, 0, droplets);
    struct world *world = rig_start(&rig);
    world->bodies[0].now.spin = SPIN;
    run_until(world, time);
    struct finding share = {spun_up(viscosity / rig.bottle.water.density * time / square(RADIUS)),
                            share_gained(world)};
    world_destroy(world);
    return share;
}

struct finding measure_spin_up(struct report *report, double viscosity, double gravity,
                               int droplets)
{
    struct rig rig = rig_sphere(viscosity, gravity, droplets);
    rig.world.fps = 2000;
    double unit = square(RADIUS) * rig.bottle.water.density / viscosity; /* s */
    struct finding time = {time_to_mark() * unit, NAN};

    struct world *world = rig_start(&rig);
    world->bodies[0].now.spin = SPIN;
    double last = 0;
    while (world->clock.time < 3 * time.reference) {
        next_frame(world);
        double share = share_gained(world);
        if (isnan(time.ours) && share >= MARK) {
            time.ours = world->clock.time - (share - MARK) / (share - last) / rig.world.fps;
        }
        last = share;
        if (world->clock.frame % (1 + (int)(unit / 2)) == 0) {
            curve_add(report, "%.5f %.4f %.4f", world->clock.time / unit, share,
                      spun_up(world->clock.time / unit));
        }
    }
    curve_break(report);
    world_destroy(world);
    return time;
}

void validate_viscosity(struct report *report, int droplets)
{
    static const struct {
        double viscosity, gravity; /* Pa s, m/s^2 */
    } RUNS[] = {
        {0.1, 0}, {0.3, 0}, {1, 0}, {4, 0}, {0.1, 9.81}, {0.3, 9.81}, {1, 9.81}, {4, 9.81},
    };
    curve_open(report, "viscosity");
    for (int i = 0; i < COUNT_OF(RUNS); i++) {
        struct finding time = measure_spin_up(report, RUNS[i].viscosity, RUNS[i].gravity, droplets);
        row_begin("Spin-up of a syrup, %g Pa s, %s (ms)", RUNS[i].viscosity,
                  RUNS[i].gravity > 0 ? "under gravity" : "weightless");
        row_within_share(MUST_PASS, 1e3 * time.reference, 1e3 * time.ours, 0.1);
    }
    curve_close(report);
    for (int count = droplets / 4; count <= 25 * droplets; count *= 10) {
        struct finding share = measure_wall_drag(count);
        row_begin("Spin-up of water, %d droplets (%% after 0.1 s)", count);
        row_within_share(MUST_PASS, 100 * share.reference, 100 * share.ours, 0.1);
    }
}
