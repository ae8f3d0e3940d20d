/* The first sloshing mode of a held tank, against linear wave theory. */
#include "validation/cases.h"

enum {
    SAMPLES = 384, /* one a frame: about six periods */
};

static const double RADIUS = 0.031, WIDTH = 0.06, HEIGHT = 0.18; /* m */
static const double NUDGE = 0.1;                                 /* m/s */
static const double SOUND_FADES = 0.1;                           /* s */
static const double WATERS_DAMPING_RATIO = 0.01;

struct ringing {
    double omega, gamma;
};

/* How much of the signal's sum of squares the best exp(-gamma t) (a cos + b sin) explains. */
static double explained(const double *x, double interval, struct ringing ringing)
{
    double cc = 0, ss = 0, cs = 0, xc = 0, xs = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double envelope = portable_exp(-ringing.gamma * i * interval);
        double c = envelope * portable_cos(ringing.omega * i * interval);
        double s = envelope * portable_sin(ringing.omega * i * interval);
        cc += c * c;
        ss += s * s;
        cs += c * s;
        xc += x[i] * c;
        xs += x[i] * s;
    }
    return (xc * xc * ss - 2 * xc * xs * cs + xs * xs * cc) / (cc * ss - cs * cs);
}

/* Least squares, on a grid that closes in on its best point. */
static struct ringing fit_ringing(const double *x, double interval, double omega)
{
    struct ringing best = {omega, omega / 10};
    double most = 0;
    double spacing = omega / 25;
    for (int round = 0; round < 6; round++, spacing /= 3) {
        struct ringing middle = best;
        for (int i = -5; i <= 5; i++) {
            for (int j = -5; j <= 5; j++) {
                struct ringing trial = {middle.omega + i * spacing, middle.gamma + j * spacing};
                double share = explained(x, interval, trial);
                if (share > most) {
                    most = share;
                    best = trial;
                }
            }
        }
    }
    return best;
}

struct slosh measure_slosh(struct report *report, bool in_box, double depth, int droplets)
{
    struct vessel_spec vessel = in_box ? box_of(WIDTH, HEIGHT, WIDTH) : cylinder_of(RADIUS, HEIGHT);
    struct rig rig = rig_tank(vessel, depth / HEIGHT, droplets);
    rig.bottle.water.nudge = NUDGE;
    struct world *world = rig_start(&rig);
    run_until(world, SOUND_FADES);
    double x[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        x[i] = water_centre(world).x;
        curve_add(report, "%.4f %.4f", world->clock.time, 1e3 * x[i]);
        next_frame(world);
    }
    curve_break(report);
    world_destroy(world);

    double wavenumber = in_box ? PI / WIDTH : 1.841 / RADIUS;
    double theory = sqrt(rig.world.gravity * wavenumber * portable_tanh(wavenumber * depth));
    struct ringing ours = fit_ringing(x, 1 / rig.world.fps, theory);
    return (struct slosh){{theory, ours.omega},
                          ours.gamma / vec2_length((vec2){ours.omega, ours.gamma})};
}

static double frequency_error(struct slosh slosh)
{
    return 100 * fabs(slosh.frequency.ours / slosh.frequency.reference - 1);
}

void validate_slosh(struct report *report, int droplets)
{
    static const double DEPTHS[] = {0.02, 0.04, 0.06};
    const int runs = 2 * COUNT_OF(DEPTHS);
    double fine_error = 0;
    double coarse_error = 0;
    curve_open(report, "slosh");
    for (int i = 0; i < runs; i++) {
        bool in_box = i >= COUNT_OF(DEPTHS);
        double depth = DEPTHS[i % COUNT_OF(DEPTHS)];
        const char *vessel = in_box ? "box" : "cylinder";
        struct slosh slosh = measure_slosh(report, in_box, depth, droplets);
        row_begin("Slosh frequency, %s, %.0f mm deep (rad/s)", vessel, 1e3 * depth);
        row_within_share(MUST_PASS, slosh.frequency.reference, slosh.frequency.ours, 0.03);
        row_begin("Slosh damping ratio, %s, %.0f mm deep", vessel, 1e3 * depth);
        row_between(MUST_PASS, WATERS_DAMPING_RATIO, slosh.damping_ratio, 0.005, 0.015);
        fine_error += frequency_error(slosh) / runs;
        coarse_error += frequency_error(measure_slosh(report, in_box, depth, droplets / 8)) / runs;
    }
    curve_close(report);
    row_begin("Slosh frequency, mean error at %d droplets (%%)", droplets / 8);
    row_shown(NAN, coarse_error);
    row_begin("Slosh frequency, mean error at %d droplets (%%)", droplets);
    row_at_most(MUST_PASS, NAN, fine_error, coarse_error);
}
