/* Finds the bodies that a spec's pivots, springs and loads name, and fastens them on. */
#ifndef PHYSICS_ATTACH_H
#define PHYSICS_ATTACH_H

#include "physics/world.h"

/* The point of this body's frame that a pivot pins to the world, or NULL. */
const vec2 *attach_world_pivot(const struct world_spec *spec, const char *body);

/* Once every body is where it starts. */
enum status attach_all(struct world *world, struct error *error);

#endif
