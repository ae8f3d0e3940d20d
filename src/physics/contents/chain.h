/* The classic teaching model of the water: ten droplets on the bottle's axis, joined by springs.
 * The first is tied to the base and the last is free.
 *
 * Droplets move in the world frame, like beads on a wire that the bottle carries. Every force or
 * impulse on one is returned to the shell at the same point, so the two conserve momentum and
 * angular momentum. chain.c has the forces, chain_axis.c what holds the droplets on the axis, and
 * chain_stops.c what keeps them in order between the base and the top. */
#ifndef PHYSICS_CONTENTS_CHAIN_H
#define PHYSICS_CONTENTS_CHAIN_H

#include "physics/contents/mass_point.h"

enum {
    CHAIN_DROPLETS = 10,
};

/* On each droplet from the shell, N s. */
struct chain_impulses {
    double along[CHAIN_DROPLETS], across[CHAIN_DROPLETS];
};

struct chain {
    struct mass_points points;
    const struct world_spec *world;
    const struct bottle_spec *bottle;
    double length;                       /* of the axis, from stop to stop */
    double start_height[CHAIN_DROPLETS]; /* above the base, at t = 0 */
    struct mass_point droplets[CHAIN_DROPLETS];
    double axis_force[CHAIN_DROPLETS]; /* across the axis, at the last evaluation, N */
    bool supported;                    /* whether a contact pushed the shell in the last step */
    struct chain_impulses support;     /* what the shell passed on from that contact */
};

/* The bottle's axis from base to top, and the direction to the right of it. */
static inline vec2 chain_along(const struct body *shell)
{
    return vec2_rotate((vec2){0, 1}, shell->now.rotation);
}

static inline vec2 chain_across(const struct body *shell)
{
    return vec2_rotate((vec2){1, 0}, shell->now.rotation);
}

/* The shell's inverse mass, as a push along the axis finds it. */
static inline double chain_shell_mobility(const struct body *shell)
{
    return shell->inverse_mass + shell->inverse_inertia * square(shell->anchor.x);
}

/* Adds the forces across the axis that keep the droplets on it. Call after all other forces. */
void chain_add_axis_forces(struct chain *chain, struct body *shell);

/* Undoes what a step left of straying from the axis or through a stop. Returns whether it moved
 * the shell. */
bool chain_confine(struct contents *contents, struct body *shell, double dt);

/* Changes ten heights as little as possible (in the sense of least squares) so that they are in
 * order and within 0 to `top`. Velocities obey the same rule, with `top` zero.
 *
 * Only the limits that are `closed` count: 0 is the base's stop, 1 to 9 lie between droplets, and
 * 10 is the top's stop. The stops give way by `recoil` for each unit that they push a droplet. */
void chain_obey_stops(double value[CHAIN_DROPLETS], const bool closed[CHAIN_DROPLETS + 1],
                      double top, double recoil);

/* The same for heights, where every limit counts. */
void chain_order_heights(double height[CHAIN_DROPLETS], double top, double recoil);

#endif
