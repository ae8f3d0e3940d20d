/* The smooth forces. Each has a file of its own, and one line in the table in forces.c. */
#ifndef PHYSICS_FORCE_FORCES_H
#define PHYSICS_FORCE_FORCES_H

#include "physics/world.h"

/* Sums every force on every body, and finds the accelerations of the bottles' contents. */
void forces_evaluate(struct world *world, double time);

/* Where forces are summed: on the world's own bodies for a step, or on a copy of one of them for a
 * report. */
struct force_sums {
    struct body *bodies; /* stand for the world's, from `first` on */
    int first, count;
    struct body *other; /* takes the forces on the rest */
    double time;        /* at which the forces are wanted, s */
};

/* The body to which a force on world->bodies[index] is added. */
static inline struct body *sum_for(struct force_sums *sums, int index)
{
    int place = index - sums->first;
    return place >= 0 && place < sums->count ? &sums->bodies[place] : sums->other;
}

/* Each adds to the force and torque in the sums. */
void gravity_apply(const struct world *world, struct force_sums *sums);
void air_drag_apply(const struct world *world, struct force_sums *sums);
void drag_apply(const struct world *world, struct force_sums *sums);
void buoyancy_apply(const struct world *world, struct force_sums *sums);
void pool_drag_apply(const struct world *world, struct force_sums *sums);
void springs_apply(const struct world *world, struct force_sums *sums);
void loads_apply(const struct world *world, struct force_sums *sums);

/* The acceleration of free fall at a point. */
vec3 gravity_at(const struct world_spec *spec, vec3 point);

/* Potential energies, J. */
double gravity_energy(const struct world_spec *spec, double mass, vec3 point);
double buoyancy_energy(const struct world *world, int index);
double spring_energy(const struct spring *spring);

/* Between its two ends now, m. */
double spring_span(const struct spring *spring);

/* The most that the load can do to its body now, W. */
double load_peak_power(const struct load *load);

/* How fast the forces on one body can make it oscillate, and how fast they slow it. These bound
 * the step. */
struct stiffness {
    double omega_squared; /* 1/s^2 */
    double rate;          /* 1/s */
};
struct stiffness spring_stiffness(const struct spring *spring);
struct stiffness drag_stiffness(const struct world *world, int index);
struct stiffness air_drag_stiffness(const struct world *world, int index);
struct stiffness pool_stiffness(const struct world *world, int index);

/* dF/du of a drag c u^2 at the body's terminal speed, N s/m. A body that is dropped can reach that
 * speed within the frame for which the step is being chosen. */
double terminal_slope(const struct world *world, const struct body *body, double quadratic_drag);

#endif
