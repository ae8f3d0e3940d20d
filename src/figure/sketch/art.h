/* How each thing in the world looks on a sketch. */
#ifndef FIGURE_SKETCH_ART_H
#define FIGURE_SKETCH_ART_H

#include "figure/sketch/sketch.h"
#include "physics/world.h"

#define INK 0x2b3a4aU /* of outlines and words */

enum water_tint {
    TINT_DEPTH, /* by the distance to the nearest surface */
    TINT_SPEED, /* by the speed relative to the bottle */
};

enum {
    TINT_BANDS = 12,
};

/* The colour of a band, and the depth (m) or the speed (m/s) at which the last band ends. */
unsigned tint_colour(enum water_tint tint, int band);
double tint_range(enum water_tint tint, const struct bottle *bottle);

/* In the vessel's frame, where the sketch must be placed. The bottle must hold fluid. */
void sketch_water(struct sketch *sketch, const struct bottle *bottle, enum water_tint tint);

/* The shell and its contents. */
void sketch_bottle(struct sketch *sketch, const struct bottle *bottle, enum water_tint tint);

/* A hand at a bottle's cap. */
struct grip {
    vec2 at;
    double angle;  /* of the bottle */
    double side;   /* 1 if the thrower stands on the left, or -1 */
    double let_go; /* s ago, or 0 */
};

struct grip grip_of(const struct bottle *bottle);

/* The fingers go behind the bottle, and the rest in front of it. */
void sketch_fingers(struct sketch *sketch, struct grip grip);
void sketch_hand(struct sketch *sketch, struct grip grip);

void sketch_spring(struct sketch *sketch, vec2 from, vec2 to, int coils, double radius);
void sketch_ball(struct sketch *sketch, unsigned colour, vec2 centre, double radius);
void sketch_centre_of_mass(struct sketch *sketch, vec2 centre);

/* Each draws what lies within `view`. The pool goes over the bodies that float in it. */
void sketch_backdrop(struct sketch *sketch, struct bounds view, double grid_step);
void sketch_ground(struct sketch *sketch, const struct world *world, struct bounds view);
void sketch_pool(struct sketch *sketch, const struct world *world, struct bounds view);

/* The bodies that are not bottles, with the springs. Pivots go over the bottles too. */
void sketch_bodies(struct sketch *sketch, const struct world *world);
void sketch_pivots(struct sketch *sketch, const struct world *world);

#endif
