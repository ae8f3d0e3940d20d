/* Is a result converged? The scenario is run again with finer numerics, to see what moves. */
#ifndef STUDY_CONVERGENCE_H
#define STUDY_CONVERGENCE_H

#include "study/sweep/trial.h"

enum {
    MAX_QUANTITIES = MAX_COMPARISONS + 8,
    QUANTITY_LABEL_SIZE = 100,
};

/* The last two need fluid. Another seed is no finer: it shows how much is mere luck. */
enum refinement {
    AS_GIVEN,
    HALF_STEP,
    DOUBLE_DROPLETS,
    OTHER_SEED,
    REFINEMENT_COUNT,
};

struct convergence_measure {
    char label[QUANTITY_LABEL_SIZE]; /* with its unit */
    double value;                    /* NAN if the run did not give it */
    double tolerance;                /* how far it may move and still count as converged */
};

struct refined_run {
    bool made;
    enum status status; /* STATUS_OK, or why it gave no result: see `error` */
    struct error error;
    double step; /* the shortest that it took, s */
    int droplets;
    double cell; /* the edge of the first grid's cells, m; 0 if no water is on a grid */

    /* The first bottle's greatest drift of angular momentum in flight, before the grid solver's
     * correction, as a share of that at the release. NAN if there is none to tell. */
    double drift;
    enum phase phase;
    struct tally landings; /* of the plan's throws: see convergence_count_landings */
    struct convergence_measure quantities[MAX_QUANTITIES]; /* the same ones in every run */
    int quantity_count;
};

struct convergence {
    bool is_throw;      /* so that the phases are verdicts */
    int finer_droplets; /* that double the first bottle's cells */
    struct refined_run runs[REFINEMENT_COUNT];
};

/* Fails if the scenario as given does. A refined run that is unstable or refused is a finding. */
enum status convergence_study(const struct scenario *scenario, struct convergence *study,
                              struct error *error);

/* Whether a quantity lies further from its value as given than its tolerance allows. */
bool convergence_moves(const struct convergence *study, enum refinement refinement, int quantity);

/* Whether a run was made, and gave no result, or a quantity that moves. */
bool convergence_differs(const struct convergence *study, enum refinement refinement);

/* One throw may land by luck, so the landing is judged by the rate of many. Makes the throws of
 * `plan`, which has one cell, as given, with a quarter of the step, and with finer water. */
enum status convergence_count_landings(struct convergence *study, const struct sweep_plan *plan,
                                       int jobs,
                                       void (*progress)(void *context, int done, int total),
                                       void *context, struct error *error);

/* Whether the rate of landing lies further from that as given than its tolerance allows. */
bool convergence_rate_moves(const struct convergence *study, enum refinement refinement);

/* Whether every run gave the same verdict, and nearly every throw of the plan agrees with it. */
bool convergence_verdict_holds(const struct convergence *study);

#endif
