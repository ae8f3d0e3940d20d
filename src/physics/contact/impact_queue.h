/* The impacts still to come in this step, earliest first: a binary heap of pairs. */
#ifndef PHYSICS_CONTACT_IMPACT_QUEUE_H
#define PHYSICS_CONTACT_IMPACT_QUEUE_H

#include <stdbool.h>

struct appointment {
    int pair;
    double left; /* from the impact to the end of the step, s */
};

struct agenda {
    struct appointment *heap; /* from index 1 */
    int *place;               /* of each pair in the heap; 0 if it is not there */
    int count;
};

/* False if memory ran out. */
bool agenda_init(struct agenda *agenda, int capacity);
void agenda_free(struct agenda *agenda);

/* Replaces any appointment that the pair has. */
void agenda_set(struct agenda *agenda, struct appointment appointment);
void agenda_cancel(struct agenda *agenda, int pair);

/* False if there is none. */
bool agenda_take_earliest(struct agenda *agenda, struct appointment *appointment);

#endif
