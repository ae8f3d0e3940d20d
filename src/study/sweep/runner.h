/* Making many throws on several cores, all at once or in slices of time. */
#ifndef STUDY_SWEEP_RUNNER_H
#define STUDY_SWEEP_RUNNER_H

#include "study/sweep/trial.h"

struct planned_throw {
    const struct sweep_plan *plan;
    int cell, attempt;
};

/* Only `plan` and `take` are required. Only `should_pause` is called by several threads. */
struct runner_client {
    const struct sweep_plan *plan;
    void *context;
    /* Is offered each of the plan's throws in order, and may change it. False leaves it out. */
    bool (*choose)(void *context, struct planned_throw *throw);
    /* Throws start in order, but need not end so. */
    enum status (*take)(void *context, struct planned_throw throw, const struct outcome *outcome,
                        struct error *error);
    /* Asked after every frame. */
    bool (*should_pause)(void *context);
};

struct runner;

/* NULL if memory ran out. The outcomes do not depend on `jobs`. */
struct runner *runner_create(struct runner_client client, int jobs);

/* Goes on until every throw is made, one fails, or the client pauses it. Throws that are under way
 * then wait for the next call. */
enum status runner_work(struct runner *runner, struct error *error);

/* Drops the throws that are under way. NULL is allowed. */
void runner_destroy(struct runner *runner);

/* All three at once. */
enum status runner_run(struct runner_client client, int jobs, struct error *error);

#endif
