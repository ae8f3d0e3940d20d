/* Continuous collision detection: each impact is found along the two paths, and takes place at
 * its own instant within the step, in order of time. */
#ifndef PHYSICS_CONTACT_IMPACTS_H
#define PHYSICS_CONTACT_IMPACTS_H

#include <stdbool.h>

#include "physics/contact/pairs.h"

struct impact_event {
    int pair;
    double left; /* from the impact to the end of the step, s */
};

/* The impacts still to come in this step, earliest first: a binary heap of pairs. */
struct impact_queue {
    struct impact_event *heap; /* from index 1 */
    int *place;                /* of each pair in the heap; 0 if it is not there */
    int count;
};

/* False if memory ran out. */
bool impact_queue_init(struct impact_queue *queue, int capacity);
void impact_queue_free(struct impact_queue *queue);

/* The queue is working space, with room for every pair. */
void impacts_resolve(struct pairs *pairs, struct impact_queue *queue, double dt);

#endif
