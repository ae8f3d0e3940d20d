/* One throw of a plan, followed only until its verdict is certain; and the tally of many. */
#ifndef STUDY_SWEEP_TRIAL_H
#define STUDY_SWEEP_TRIAL_H

#include "session/session.h"
#include "study/sweep/plan.h"

/* What became of the first bottle. */
struct outcome {
    enum phase phase; /* no verdict if the scene ended first */
    bool unstable;
    bool refused;           /* the hand cannot make it, which is a miss */
    bool touched;           /* if not, all below are 0 */
    double touchdown_angle; /* unwrapped, rad */
    double spin_ratio;      /* the spin at touchdown over that at release; 0 without any */
    double touchdown_spin;  /* rad/s */
    double touchdown_speed; /* of the centre of mass, m/s */
    bool tipped;            /* it leaned beyond its tipping angle, at the first touch or later */
};

/* A clean landing stays within the lean from which gravity pulls the bottle upright. Any other
 * that ends upright owes that to a lucky bounce. */
static inline bool outcome_is_clean(const struct outcome *outcome)
{
    return !outcome->unstable && outcome->phase == PHASE_UPRIGHT && !outcome->tipped;
}

struct trial {
    struct session *session; /* NULL once it is over */
    bool has_actions;
    struct outcome outcome;
};

/* Whether a bottle is let go over a table, so that there will be a verdict. */
bool scenario_is_throw(const struct scenario *scenario);

struct outcome outcome_of(const struct bottle *bottle);

/* An unstable run or a refused throw is an outcome, not a failure. After a failure the trial is
 * over. */
enum status trial_start(struct trial *trial, const struct sweep_plan *plan, int cell, int attempt,
                        struct error *error);

/* One frame. */
enum status trial_advance(struct trial *trial, struct error *error);

/* Frees a trial that is not over yet; does nothing to one that is. */
void trial_end(struct trial *trial);

static inline bool trial_is_over(const struct trial *trial)
{
    return trial->session == NULL;
}

/* Start with `{0}`. An unstable throw says nothing about the bottle, so it counts in no rate and
 * no mean. */
struct tally {
    int throws, upright, unstable;
    int clean;     /* of the upright ones */
    int undecided; /* no verdict when the scene ended: these are not upright */
    int refused;
    int touched;
    double angle_sum, spin_ratio_sum;
};

void tally_add(struct tally *tally, const struct outcome *outcome);

/* The cell with the highest rate. Of equals, the one whose neighbours do best, which lies deepest
 * among throws that land. The last axis runs fastest; NAN is unknown. -1 if no throw landed. */
int most_forgiving(const double *rates, const int *counts, int axis_count);

#endif
