/* The experiments. Each has a measurement, which the quick tests make coarsely, and a case, which
 * makes it at full resolution and reports it. `droplets` is a case's standard resolution. */
#ifndef TESTS_VALIDATION_CASES_H
#define TESTS_VALIDATION_CASES_H

#include "validation/report.h"
#include "validation/rig.h"

struct finding {
    double reference, ours;
};

struct slosh {
    struct finding frequency; /* rad/s */
    double damping_ratio;
};
struct slosh measure_slosh(struct report *report, bool in_box, double depth, int droplets);
void validate_slosh(struct report *report, int droplets);

struct stillness {
    struct finding level;  /* m */
    double pressure_error; /* of the worst layer, as a share of the pressure on the floor */
    double speed;          /* rms, m/s */
};
struct stillness measure_still_water(struct report *report, int droplets);
void validate_still(struct report *report, int droplets);

/* The front's worst error, as a share, after the time shift. */
double measure_dam_error(int droplets);
void validate_dam(struct report *report, int droplets);

/* The water's inertia over that of ice, in a full cylinder of this height over diameter. */
double measure_inertia_ratio(double slenderness, double gravity, int droplets);
void validate_inertia(struct report *report, int droplets);

/* In radians. No droplets means an empty tank. */
double measure_peak_roll(struct report *report, int droplets, double duration);
void validate_spheric(struct report *report, int droplets);

/* The time that a syrup takes to gain three quarters of its final angular momentum. */
struct finding measure_spin_up(struct report *report, double viscosity, double gravity,
                               int droplets);
/* The share that water gains in 0.1 s. */
struct finding measure_wall_drag(int droplets);
void validate_viscosity(struct report *report, int droplets);

/* In radians, of a frozen cylinder. */
struct finding measure_tipping(double radius, double height);
void validate_rigid(struct report *report, int droplets);

/* In radians. The step is the automatic one over `refinement`. */
double measure_touchdown_angle(int droplets, int seed, int refinement);
void validate_touchdown(struct report *report, int droplets);

/* The speed of the rebound over that of the fall. `stir` is the water's sideways speed, m/s. */
struct drop {
    enum contents_model model;
    double fill, restitution, stir;
    bool is_rigid;
};
double measure_rebound(struct drop drop, int droplets);
void validate_bounce(struct report *report, int droplets);

/* The spin at touchdown over that at release. */
double measure_spin_ratio(double fill, int droplets);
void validate_spin(struct report *report, int droplets);

/* `spin` is the most in the 20 ms after the first touch, rad/s. */
struct leaning_drop {
    bool stands;
    double spin;
};
struct leaning_drop measure_leaning_drop(const char *preset, double height, double lean,
                                         int droplets);

/* Of an empty bottle that falls flat: its time on the table, s, and its speed out over that in. */
struct blow {
    double time, rebound;
};
void measure_flat_drop(double stiffness, double restitution, struct blow *law, struct blow *ours);
void validate_drops(struct report *report, int droplets);

void validate_window(struct report *report, int droplets);
void validate_seeds(struct report *report, int droplets);
void validate_assumptions(struct report *report, int droplets);
void validate_scatter(struct report *report, int droplets);
void validate_success(struct report *report, int droplets);

/* Over sqrt(g D), in a tube at this angle from upright. */
double measure_cavity_speed(double angle, double cells_across);
void validate_cavity(struct report *report, int droplets);

/* The worst error of angular momentum in the default flight, as a share, before the solver
 * corrects it. */
double measure_drift(int droplets, int seed);
void validate_conservation(struct report *report, int droplets);

/* The greatest rise of energy in one random throw: over the kinetic energy at the release, and that
 * of the fall if there is a table; and in free flight, over the energy of the spin alone. */
struct energy_gain {
    double of_throw, of_spin;
};
struct energy_gain measure_energy_gain(int seed);
void validate_energy(struct report *report, int droplets);

/* The worst difference of angle, in degrees, in flight 0 (flip) or 1 (toss). */
double measure_openfoam_error(struct report *report, int flight, int droplets);
void validate_openfoam(struct report *report, int droplets);

void validate_video(struct report *report, int droplets);
void validate_flips(struct report *report, int droplets);
void validate_prediction(struct report *report, int droplets);

#endif
