/* Eight droplets, as seen from the shell. */
#ifndef PHYSICS_WATER_SPH_LOOPS_SHELL_H
#define PHYSICS_WATER_SPH_LOOPS_SHELL_H

#include "physics/water/sph/lanes/vectors.h"
#include "physics/water/sph/loops.h"

/* A loop has all that it calls inlined, or its lanes would travel through memory. */
#if defined(__GNUC__)
#define LOOP static __attribute__((flatten)) void
#else
#define LOOP static void
#endif

/* A struct shell_view in every lane. */
struct shell_lanes {
    lanes3 position, velocity, anchor;
    lanes cosine, sine, spin;
};

static inline lanes3 every_in_plane(vec2 a)
{
    return (lanes3){every(a.x), every(a.y), splat(0)};
}

static inline struct shell_lanes shell_lanes_of(const struct shell_view *shell)
{
    return (struct shell_lanes){
        .position = every_in_plane(shell->position),
        .velocity = every_in_plane(shell->velocity),
        .anchor = every_in_plane(shell->anchor),
        .cosine = every(shell->rotation.cos),
        .sine = every(shell->rotation.sin),
        .spin = every(shell->spin),
    };
}

/* From the shell's anchor to the droplets, along the world's axes. */
static inline lanes3 arm_to(const struct shell_lanes *shell, const struct droplets *droplets,
                            int first)
{
    return sub3(fetch3(droplets->position, first), shell->position);
}

static inline lanes3 in_vessel_frame(const struct shell_lanes *shell, lanes3 arm)
{
    return add3(shell->anchor, rotate3(arm, shell->cosine, sub(splat(0), shell->sine)));
}

/* The droplets' velocity less the one that they would have if frozen to the shell. */
static inline lanes3 slip_of(const struct shell_lanes *shell, const struct droplets *droplets,
                             int first)
{
    lanes3 arm = arm_to(shell, droplets, first);
    lanes3 slip = sub3(fetch3(droplets->velocity, first), shell->velocity);
    slip.x = add(slip.x, mul(shell->spin, arm.y));
    slip.y = sub(slip.y, mul(shell->spin, arm.x));
    return scale3(slip, fetch(droplets->present + first));
}

#endif
