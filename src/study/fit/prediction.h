/* What a scenario says that some measured columns should be, at any time. */
#ifndef STUDY_FIT_PREDICTION_H
#define STUDY_FIT_PREDICTION_H

#include "session/session.h"
#include "table/table.h"

enum {
    MAX_PROBES = 16,
};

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

struct prediction {
    struct table table; /* a row for each frame, and a column for each probe */
    double fps;
    double touchdown; /* of the first bottle, s; or NAN */
};

/* With `flight_only` it ends early, at the first bottle's last frame in the air. Free its table
 * after a failure too. */
enum status prediction_make(struct prediction *prediction, const struct scenario *scenario,
                            struct session_options options, const struct probe *probes,
                            int probe_count, double duration, bool flight_only,
                            struct error *error);

/* A cubic between frames, and a straight line beyond the ends. */
double prediction_at(const struct prediction *prediction, int probe, double time);

#endif
