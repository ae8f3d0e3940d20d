/* What both transfers share: the eight nodes of one lattice that surround a marker, for trilinear
 * weights. */
#ifndef PHYSICS_WATER_GRID_STENCIL_H
#define PHYSICS_WATER_GRID_STENCIL_H

#include "physics/water/water.h"

struct stencil {
    int first[WIDTH];   /* the lowest node, times the floats in a node */
    float8 share[AXES]; /* of the way from that node to the next, along each axis */
};

/* Faces lie at whole numbers along their own axis, and at halves along the others. Within half a
 * cell of the mirror a node and its image are equal, so the one node takes all the weight. */
INLINE struct stencil stencil_of(const struct grid *grid, const float8 position[AXES], int lattice,
                                 int floats)
{
    struct stencil stencil;
    int8 first = {0};
    UNROLL
    for (int axis = 0; axis < AXES; axis++) {
        float8 place = axis == lattice ? position[axis] : position[axis] - 0.5F;
        if (axis == Z && lattice != Z) {
            place = larger(place, all(0));
        }
        int8 node = whole_part(place);
        stencil.share[axis] = place - as_float(node);
        first += node * (axis == Z ? floats : floats * grid->stride[axis]);
    }
    memcpy(stencil.first, &first, sizeof first);
    return stencil;
}

/* Many markers outgrow the processor's near cache. This asks for a bundle before it is needed. */
INLINE void fetch_ahead(const struct grid_water *water, const struct bundle *bundle)
{
    const int ahead = 8; /* bundles */
    if (water->bundles + water->bundle_count - bundle > ahead) {
        UNROLL
        for (size_t byte = 0; byte < sizeof *bundle; byte += CACHE_LINE) {
            __builtin_prefetch((const char *)(bundle + ahead) + byte);
        }
    }
}

#endif
