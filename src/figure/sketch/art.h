/* How each thing in the world looks on a sketch. */
#ifndef FIGURE_SKETCH_ART_H
#define FIGURE_SKETCH_ART_H

#include "draw/scene/hand.h"
#include "figure/sketch/sketch.h"
#include "physics/world.h"

#define INK 0x2b3a4aU /* of outlines and words */

enum {
    MESH_SIZE = 144,
};

/* Nodes that fit the vessel: each row runs from wall to wall, so a contour follows the wall. */
struct mesh {
    const struct vessel *vessel;
    int columns, rows;
};

typedef float mesh_field[MESH_SIZE][MESH_SIZE]; /* [row][column] */

/* With nodes about `spacing` (m) apart, or as near to that as there is room for. */
struct mesh mesh_of(const struct vessel *vessel, double spacing);

/* In the vessel's frame. */
vec2 mesh_point(const struct mesh *mesh, double column, double row);

/* Fills the part where the field is above zero, or draws its edge. */
void sketch_contour(struct sketch *sketch, struct paint paint, const struct mesh *mesh,
                    mesh_field field);

enum tint_kind {
    TINT_DEPTH, /* the distance to the nearest surface */
    TINT_SPEED, /* relative to the bottle */
};

enum {
    TINT_BANDS = 12,
};

/* What the water's colour shows. */
struct tint {
    enum tint_kind kind;
    double range; /* where the last band ends, m or m/s */
};

/* With a range that suits this bottle. */
struct tint tint_for(enum tint_kind kind, const struct bottle *bottle);
unsigned tint_colour(enum tint_kind kind, int band);

/* In the vessel's frame, where the sketch must be placed. The bottle must hold fluid. With no
 * `tint` it is one clear colour. */
void sketch_water(struct sketch *sketch, const struct bottle *bottle, const struct tint *tint);

/* The shell and its contents. `bands` may give the heights of two bands of red tape, m. */
void sketch_bottle(struct sketch *sketch, const struct bottle *bottle, struct tint tint,
                   const double *bands);

/* The same as a bright outline, through which a filmed bottle can be seen. */
void sketch_ghost(struct sketch *sketch, const struct bottle *bottle);
void sketch_ghost_line(struct sketch *sketch, const vec2 *outline, int count);

/* With the hand, if one is near: its fingers behind the bottle, and the rest in front. */
void sketch_bottle_in_hand(struct sketch *sketch, const struct world *world, int index,
                           struct tint tint, const double *bands);

void sketch_spring(struct sketch *sketch, vec2 from, vec2 to, int coils, double radius);
void sketch_ball(struct sketch *sketch, unsigned colour, vec2 centre, double radius);
void sketch_centre_of_mass(struct sketch *sketch, vec2 centre);

/* From back to front. The bodies are all but the bottles, with the springs. The foreground goes
 * over the bottles too: pivots, and the pool. */
void sketch_backdrop(struct sketch *sketch, double grid_step);
void sketch_ground(struct sketch *sketch, const struct world *world);
void sketch_bodies(struct sketch *sketch, const struct world *world);
void sketch_foreground(struct sketch *sketch, const struct world *world);

#endif
