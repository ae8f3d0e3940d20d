/* The same rigid cylinder in MuJoCo, an independent engine. Without its library these give NAN. */
#ifndef TESTS_VALIDATION_YARDSTICK_H
#define TESTS_VALIDATION_YARDSTICK_H

#include "physics/spec.h"

/* A uniform cylinder on a rough table, under gravity that is turned by `tilt`. */
struct dry_run {
    double radius, height;
    double gravity, tilt;
    struct throw_spec throw; /* of its centre */
    double duration;
};

struct dry_result {
    double angle; /* between -pi and pi */
    vec2 centre;
};

struct dry_result mujoco_run(const struct dry_run *run);

#endif
