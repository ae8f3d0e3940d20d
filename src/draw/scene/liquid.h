/* Droplets seen as one body of liquid.
 *
 * The water is three-dimensional and the picture is flat. So each point of the picture gets a
 * fullness: the share of the line of sight through the vessel there that passes through water.
 * The surface is drawn where that is a little under one half, so that a thick sheet counts. */
#ifndef DRAW_SCENE_LIQUID_H
#define DRAW_SCENE_LIQUID_H

#include "physics/bottle/bottle.h"

#define LIQUID_SURFACE 0.4

enum {
    LIQUID_GRID = 80
};

typedef float liquid_field[LIQUID_GRID][LIQUID_GRID];

/* A grid in the vessel's frame, so water at rest in the bottle looks at rest. */
struct liquid {
    vec2 origin;    /* of node [0][0] */
    double spacing; /* m */
    int columns, rows;
    liquid_field fullness;
    liquid_field depth; /* to the nearest surface, m; below zero just outside it */
    liquid_field speed; /* relative to the bottle, m/s */
    liquid_field room;  /* the vessel's volume behind each node, m^3 */
};

/* The bottle must hold fluid. Details smaller than `finest` (m) are smoothed away. Unless
 * it is asked for, the speed is left at zero. */
void liquid_gather(struct liquid *liquid, const struct bottle *bottle, double finest,
                   bool with_speed);

/* One of its fields at a point in the vessel's frame. */
double liquid_sample(const struct liquid *liquid, const float *field, vec2 point);

/* The same with no corners between nodes, for a close view. It blurs a little more. */
double liquid_sample_smoothly(const struct liquid *liquid, const float *field, vec2 point);

#endif
