/* Running one function on several cores. This is all that the studies know of OpenMP. */
#ifndef STUDY_PARALLEL_H
#define STUDY_PARALLEL_H

#include <stdbool.h>

/* False in a build without OpenMP. */
bool parallel_is_built_in(void);

/* Calls work(context, job) for each job from 0, side by side, and returns when all have. A build
 * without OpenMP calls them in turn. */
void parallel_run(int jobs, void (*work)(void *context, int job), void *context);

/* Calls work(context) while no other job is inside such a call. */
void parallel_alone(void (*work)(void *context), void *context);

/* How many jobs can really run at once. */
int parallel_capacity(void);

#endif
