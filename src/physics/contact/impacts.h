/* Continuous collision detection: each impact is found along the two paths, and takes place at
 * its own instant within the step, in order of time. */
#ifndef PHYSICS_CONTACT_IMPACTS_H
#define PHYSICS_CONTACT_IMPACTS_H

#include "physics/contact/impact_queue.h"
#include "physics/contact/pairs.h"

/* The queue is working space, with room for every pair. */
void impacts_resolve(struct pairs *pairs, struct impact_queue *queue, double dt);

#endif
