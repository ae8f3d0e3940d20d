/* The forces on one body or particle, by name, for the inspector and the arrows. */
#ifndef PHYSICS_FORCE_FORCE_REPORT_H
#define PHYSICS_FORCE_FORCE_REPORT_H

#include "base/vector.h"

enum {
    MAX_NAMED_FORCES = 12
};

struct named_force {
    const char *name;
    vec3 force;    /* N */
    double torque; /* about the body's anchor, N m */
};

struct force_report {
    int count;
    struct named_force forces[MAX_NAMED_FORCES];
};

/* A force that is zero is left out. */
static inline void force_report_add(struct force_report *report, const char *name, vec3 force,
                                    double torque)
{
    if (report->count < MAX_NAMED_FORCES &&
        (force.x != 0 || force.y != 0 || force.z != 0 || torque != 0)) {
        report->forces[report->count++] = (struct named_force){name, force, torque};
    }
}

#endif
