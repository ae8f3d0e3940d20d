/* The picture of a world. A view remembers what one frame cannot show: where the camera was, and
 * where things have been. It never changes the world. */
#ifndef DRAW_SCENE_VIEW_H
#define DRAW_SCENE_VIEW_H

#include "draw/scene/trails.h"

/* Call trails_reset for each new scene or throw, the first included. */
struct view {
    struct trails trails;
    struct liquid liquid; /* working space */
    /* As last drawn, for clicks. */
    struct camera camera;
    struct rect inset;
};

/* Fills the whole canvas, and adds this frame to the trails. */
void view_draw(struct view *view, const struct world *world, const struct view_options *options,
               struct canvas canvas);

/* The point of the world at the middle of a cell of the canvas last drawn. False if that cell
 * is outside it, or belongs to an inset. */
bool view_cell_to_world(const struct view *view, int column, int row, vec2 *point);

/* The movable body, and the particle in it, drawn at or next to that cell; -1 where there is none.
 */
struct selection view_pick(const struct view *view, const struct world *world, int column, int row);

#endif
