/* A hand that pinches the cap between thumb and fingers, for the terminal and for figures. It is
 * only a picture: the physics knows the path of the bottle, and nothing of an arm. */
#ifndef DRAW_SCENE_HAND_H
#define DRAW_SCENE_HAND_H

#include "physics/world.h"

/* Two discs and all between them, m. */
struct bone {
    vec2 from;
    double from_radius;
    vec2 to;
    double to_radius;
};

/* Where each part starts among a grip's bones. */
enum {
    BONE_FINGERS = 0, /* two of two bones each, behind the bottle */
    BONE_PALM = 4,    /* with the thumb and first finger, in front of it */
    BONE_FOREARM = 10,
    BONE_NAIL,
    BONE_COUNT,
};

struct grip {
    vec2 at;       /* the middle of the cap */
    double let_go; /* s ago, or 0 */
    struct bone bones[BONE_COUNT];
};

/* False if no hand holds the bottle at this time of the world, or has just let it go. */
bool grip_find(struct grip *grip, const struct bottle *bottle, double time);

#endif
