/* Making a plan's throws on several cores. */
#ifndef STUDY_SWEEP_SWEEP_H
#define STUDY_SWEEP_SWEEP_H

#include "study/sweep/trial.h"

/* Only `cell_done` is required. All but `should_stop` are called by one thread at a time. */
struct sweep_client {
    void *context;
    bool (*wants_cell)(void *context, int cell);
    /* Cells start in order, but need not end so. `outcomes` holds one for each throw, in order. */
    enum status (*cell_done)(void *context, int cell, const struct outcome *outcomes,
                             struct error *error);
    void (*throw_done)(void *context);
    /* Asked before every frame. Cells that are not finished by then are dropped. */
    bool (*should_stop)(void *context);
};

/* The outcomes do not depend on `jobs`. Stopping on request is no failure. */
enum status sweep_run(const struct sweep_plan *plan, int jobs, const struct sweep_client *client,
                      struct error *error);

#endif
