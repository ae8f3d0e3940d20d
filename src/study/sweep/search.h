/* Finding a cell's best throw: the values of the searched parameters that land most often. */
#ifndef STUDY_SWEEP_SEARCH_H
#define STUDY_SWEEP_SEARCH_H

#include "study/sweep/plan.h"

/* Both functions are required, and `should_stop` is called by several threads. */
struct search_client {
    void *context;
    void (*count_throw)(void *context);
    bool (*should_stop)(void *context);
};

/* Makes plan_tries() throws, and gives a value for each searched parameter. None of these throws
 * shares a seed with one of the plan's own, so those rate the winner fairly. `best` does not depend
 * on `jobs`, and means nothing if the client stopped the search. */
enum status search_best(const struct sweep_plan *plan, int cell, struct search_client client,
                        int jobs, double best[MAX_AXES], struct error *error);

#endif
