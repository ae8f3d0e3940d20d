/* The impacts still to come in this step, earliest first: a binary heap of pairs. */
#ifndef PHYSICS_CONTACT_IMPACT_QUEUE_H
#define PHYSICS_CONTACT_IMPACT_QUEUE_H

#include <stdbool.h>

struct appointment {
    int pair;
    double left; /* from the impact to the end of the step, s */
};

struct impact_queue {
    struct appointment *heap; /* from index 1 */
    int *place;               /* of each pair in the heap; 0 if it is not there */
    int count;
};

/* False if memory ran out. */
bool impact_queue_init(struct impact_queue *queue, int capacity);
void impact_queue_free(struct impact_queue *queue);

/* Replaces any appointment that the pair has. */
void impact_queue_set(struct impact_queue *queue, struct appointment appointment);
void impact_queue_cancel(struct impact_queue *queue, int pair);

/* False if there is none. */
bool impact_queue_take_earliest(struct impact_queue *queue, struct appointment *appointment);

#endif
