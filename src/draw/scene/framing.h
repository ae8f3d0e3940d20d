/* Where to point the camera. */
#ifndef DRAW_SCENE_FRAMING_H
#define DRAW_SCENE_FRAMING_H

#include "draw/scene/camera.h"
#include "physics/world.h"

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
