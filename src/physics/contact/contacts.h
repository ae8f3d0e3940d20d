/* Collisions and hinges: the stage of the step that acts by impulses. */
#ifndef PHYSICS_CONTACT_CONTACTS_H
#define PHYSICS_CONTACT_CONTACTS_H

#include "physics/world.h"

/* Allocates all that solving will ever need, for a world whose bodies and hinges are in place. */
enum status contacts_create(struct world *world, struct error *error);

/* The integrator has taken every body from `before` to `now` as if nothing were in the way.
 * This corrects `now`, and adds to each body's contact_impulse and touching, which the step clears.
 * It is called `again` in a step when a bottle's contents have knocked the shell. Then nothing
 * bounces, and friction may draw on the normal impulses that the step has given so far. */
enum status contacts_solve(struct world *world, double dt, bool again, struct error *error);

/* Always the same number of bytes. */
void contacts_archive(struct contacts *contacts, struct archive *archive);

#endif
