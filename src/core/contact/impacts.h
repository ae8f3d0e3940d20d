/* Continuous collision detection: each impact is found along the two paths, and takes place at
 * its own instant within the step, in order of time. */
#ifndef CORE_CONTACT_IMPACTS_H
#define CORE_CONTACT_IMPACTS_H

#include "core/contact/agenda.h"
#include "core/contact/pairs.h"

/* The agenda is working space, with room for every pair. */
void impacts_resolve(struct pairs *pairs, struct agenda *agenda, double dt);

#endif
