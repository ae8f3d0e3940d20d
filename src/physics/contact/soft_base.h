/* A bottle gives when it meets the table. docs/physics.md has the law, and its sources. */
#ifndef PHYSICS_CONTACT_SOFT_BASE_H
#define PHYSICS_CONTACT_SOFT_BASE_H

#include "physics/body/body.h"

struct bottle;
struct world;

enum {
    MERIDIANS = 9,                /* from the right of the outline round to its left */
    BASE_SPRINGS = 2 * MERIDIANS, /* each has a spring at either end of the bottle */
};

struct soft_base {
    double stiffness;                /* of bottle and table in series, N/m; INFINITY if rigid */
    double damping;                  /* c, which gives table.restitution */
    double blow_speed[BASE_SPRINGS]; /* the fastest that each has closed since it touched, m/s */
    struct twist force;              /* the table's, as a mean over the last step */
    double work;                     /* that it did in that step, less what the springs hold, J */
};

/* Takes up the stiffnesses and the restitution of the spec. */
void soft_base_retune(const struct world *world, struct bottle *bottle);

/* A bottle that starts on the table sinks until the springs carry it. */
void soft_base_settle(const struct world *world, struct bottle *bottle);

/* The step has taken the shell from `before` to `now` as if there were no table. This corrects
 * `now`, and returns the base as the step leaves it. Nothing else changes, so a step may try again,
 * and ends with soft_base_accept. */
struct soft_base soft_base_press(const struct world *world, const struct bottle *bottle);
void soft_base_accept(const struct world *world, struct bottle *bottle, struct soft_base base);

/* In the springs, J. */
double soft_base_energy(const struct world *world, const struct bottle *bottle);

/* The most by which giving can lower the energy of any pose, as a height, m. */
double soft_base_sag(const struct bottle *bottle, double weight);

#endif
