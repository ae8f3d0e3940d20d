/* What a scene predicts for a measured column: where to read it. */
#ifndef STUDY_FIT_PROBE_H
#define STUDY_FIT_PROBE_H

#include "session/session.h"

/* A column of the scene, or a coordinate of the first bottle's cap or base. */
struct probe {
    enum {
        PROBE_COLUMN,
        PROBE_BASE,
        PROBE_CAP
    } kind;
    int column;
    bool is_y;
};

/* "x_m" and the like mean the first body that moves, if there is no bottle. */
enum status probe_find(const struct world *world, const char *name, struct probe *probe,
                       struct error *error);

double probe_read(struct probe probe, struct reading *reading);

#endif
