/* The part of a vessel where a field is above zero, by marching squares (Lorensen and Cline, 1987,
 * in two dimensions). */
#ifndef FIGURE_SKETCH_CONTOUR_H
#define FIGURE_SKETCH_CONTOUR_H

#include "figure/sketch/sketch.h"
#include "physics/bottle/vessel.h"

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

/* Fills that part, or draws its edge. */
void sketch_contour(struct sketch *sketch, struct paint paint, const struct mesh *mesh,
                    mesh_field field);

#endif
