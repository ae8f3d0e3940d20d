/* Worlds for tests, without a scenario file:
 *
 *     struct world_spec spec = plain_world();
 *     add_body(&spec, "ball")->position.y = 1;
 *     struct world *world = make_world(&spec);
 *     run_for(world, 0.5);
 *     world_destroy(world);
 *
 * Any failure ends the test. */
#ifndef TESTS_SUPPORT_SPECS_H
#define TESTS_SUPPORT_SPECS_H

#include "physics/world.h"

/* Gravity of 9.81, 240 frames a second, no air and nothing in it. Setting table.present gives a
 * table at y = 0, with friction 0.5 and restitution 0.2. */
struct world_spec plain_world(void);

/* Each returns the new part, which stays where it is until the next of its kind is added. */

/* A 20 g PET bottle of 205 x 65 mm, a third full of 200 droplets, standing at the origin. */
struct bottle_spec *add_bottle(struct world_spec *spec, enum contents_model model);
/* A solid 1 kg circle of radius 0.05 (0.1 square, as a box), frictionless and elastic. */
struct body_spec *add_body(struct world_spec *spec, const char *name);
struct spring_spec *add_spring(struct world_spec *spec, const char *from, const char *to);
struct pivot_spec *add_pivot(struct world_spec *spec, const char *body, vec2 at);
struct load_spec *add_load(struct world_spec *spec, const char *body);

/* Frees the spec; the world has its own copy. */
struct world *make_world(struct world_spec *spec);

/* To the nearest whole frame. */
void run_for(struct world *world, double seconds);

#endif
