/* Where the world falls on a canvas. */
#ifndef DRAW_CAMERA_H
#define DRAW_CAMERA_H

#include "core/vector.h"

/* A cell's height over its width. */
#define CELL_ASPECT 2.0

/* A rectangle of the world, m. */
struct bounds {
    vec2 low, high;
};

struct camera {
    vec2 centre;       /* the point of the world in the middle of the canvas */
    double scale;      /* columns a metre */
    int width, height; /* of the canvas */
};

/* The closest camera that shows all of `bounds`. */
struct camera camera_framing(struct bounds bounds, int width, int height);

/* Columns and rows from the canvas's top left corner: (0.5, 0.5) is the middle of the first cell.
 */
vec2 camera_to_screen(const struct camera *camera, vec2 point);
vec2 camera_to_world(const struct camera *camera, vec2 screen);

#endif
