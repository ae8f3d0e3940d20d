/* Mass, momentum and energy summed over many parts. */
#ifndef PHYSICS_TOTALS_H
#define PHYSICS_TOTALS_H

#include "base/vector.h"

/* Start from all zeros. Moments are kept about the running centre of mass, so that they stay
 * accurate far from the origin. */
struct totals {
    double mass;
    vec2 centre;             /* of mass */
    vec2 momentum;           /* kg m/s */
    double inertia;          /* about the z axis through `centre`, kg m^2 */
    double angular_momentum; /* about the same axis, kg m^2/s */
    double kinetic;          /* J */
    double potential;        /* of gravity and buoyancy; zero at the origin in uniform gravity */
    double elastic;          /* in springs and squeezed water */
};

void totals_add(struct totals *sum, const struct totals *part);

/* Adds a point mass, with its kinetic energy. */
void totals_add_point(struct totals *sum, double mass, vec2 position, vec3 velocity);

static inline double totals_energy(const struct totals *totals)
{
    return totals->kinetic + totals->potential + totals->elastic;
}

#endif
