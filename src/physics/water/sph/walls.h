/* The vessel's walls, laid out for the loops: the side as a chain of straight segments in the
 * plane of radius and height, a floor, a lid, and for a box a front and a back. */
#ifndef PHYSICS_WATER_SPH_WALLS_H
#define PHYSICS_WATER_SPH_WALLS_H

#include "physics/bottle/vessel.h"

struct wall_segment {
    float radius, height;             /* of its lower end */
    float along_radius, along_height; /* the unit vector towards its upper end */
    float length;
    float crease; /* how sharply the wall turns inwards at its lower end: 1 for a right angle */
    float top;    /* the height of its upper end */
};

struct walls {
    const struct vessel *vessel;
    int count;
    struct wall_segment side[MAX_POINTS];
};

/* `vessel` must outlive them. */
void walls_init(struct walls *walls, const struct vessel *vessel, double support);

#endif
