/* Building a sweep's plan from what a user typed. Set its scenario and throws first, then add the
 * axes, any search, and the scatters. */
#ifndef STUDY_SWEEP_PLAN_PARSE_H
#define STUDY_SWEEP_PLAN_PARSE_H

#include "study/sweep/plan.h"

/* "KEY=FROM:TO:COUNT", "KEY=FROM:TO:COUNT:log" or "KEY=A,B,C". Values may carry units, or be a
 * choice's names. */
enum status plan_add_axis(struct sweep_plan *plan, const char *typed, struct error *error);

/* "KEY=FROM:TO": the range in which each cell's best throw is sought. */
enum status plan_add_search(struct sweep_plan *plan, const char *typed, struct error *error);

/* "KEY=SIGMA", in the parameter's unit, or as a percentage of its value. */
enum status plan_add_scatter(struct sweep_plan *plan, const char *typed, struct error *error);

/* Refuses a plan that has no verdict to count, or whose first or last cell, or a listed value, is
 * no valid scenario. Adds a line to `notes` for each parameter that has no effect, and one if the
 * step is tiny in one of those cells. */
enum status plan_check(const struct sweep_plan *plan, struct buffer *notes, struct error *error);

#endif
