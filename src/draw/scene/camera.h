/* Where to point the camera, and where the world then falls on a canvas. */
#ifndef DRAW_SCENE_CAMERA_H
#define DRAW_SCENE_CAMERA_H

#include <stdbool.h>

#include "physics/world.h"

/* A cell's height over its width. */
#define CELL_ASPECT 2.0

/* Grows the bounds to hold a disc. */
void bounds_include(struct bounds *bounds, vec2 centre, double radius);
void bounds_join(struct bounds *bounds, struct bounds other);
struct bounds bounds_turned(struct bounds bounds, struct rotation by);

static inline bool bounds_are_empty(struct bounds bounds)
{
    return bounds.low.x > bounds.high.x;
}

static inline vec2 bounds_size(struct bounds bounds)
{
    return vec2_sub(bounds.high, bounds.low);
}

struct camera {
    vec2 centre;       /* the point of the world in the middle of the canvas */
    double scale;      /* columns a metre */
    int width, height; /* of the canvas */
};

/* The closest camera that shows all of `bounds`, with a margin of about a cell. */
struct camera camera_framing(struct bounds bounds, int width, int height);

/* Columns and rows from the top left corner: (0.5, 0.5) is the middle of the first cell. */
static inline vec2 camera_to_screen(const struct camera *camera, vec2 point)
{
    vec2 offset = vec2_scale(vec2_sub(point, camera->centre), camera->scale);
    return (vec2){camera->width / 2.0 + offset.x, camera->height / 2.0 - offset.y / CELL_ASPECT};
}

static inline vec2 camera_to_world(const struct camera *camera, vec2 screen)
{
    vec2 offset = {screen.x - camera->width / 2.0, (camera->height / 2.0 - screen.y) * CELL_ASPECT};
    return vec2_add_scaled(camera->centre, offset, 1 / camera->scale);
}

struct bounds body_bounds(const struct body *body);

/* Of every body, spring and planet, and of the table and the pool's surface under them. */
struct bounds scene_bounds(const struct world *world);

/* Of where the bodies are heading, so that the camera need not chase them. */
struct bounds scene_expected_bounds(const struct world *world);

/* Shows the bounds, with the table, if there is one, at the foot of the picture. */
struct camera camera_on_scene(const struct world *world, struct bounds bounds, int width,
                              int height);

/* As close as shows the body whole at any angle, then `zoom` times closer. */
struct camera camera_on_body(const struct world *world, int index, double zoom, int width,
                             int height);

#endif
