/* The picture of a world. A view remembers what one frame cannot show: where the camera was, and
 * where things have been. It never changes the world. */
#ifndef DRAW_SCENE_VIEW_H
#define DRAW_SCENE_VIEW_H

#include "draw/canvas.h"
#include "draw/scene/camera.h"
#include "physics/world.h"

/* In the order that the `c` key visits them. */
enum camera_mode {
    CAMERA_AUTO,   /* follows a lone bottle; otherwise shows the whole scene */
    CAMERA_FOLLOW, /* close to the selected body, with a small view of its whole arc */
    CAMERA_SCENE,  /* everything; from the side and from above if something leaves the plane */
    CAMERA_COUNT,
};

enum trail_mode {
    TRAIL_AUTO, /* paths where there are few enough bodies to tell them apart */
    TRAIL_PATH,
    TRAIL_STROBE, /* the selected body's outline at equal times */
    TRAIL_NONE,
    TRAIL_COUNT,
};

enum shading {
    SHADING_DEPTH,
    SHADING_SPEED, /* relative to the bottle */
    SHADING_COUNT,
};

enum {
    ARROW_VELOCITY = 1,
    ARROW_FORCES = 2,
    ARROW_RIM = 4, /* the velocity and acceleration of a point on the selected body's rim */
};

struct selection {
    int body;     /* an index of world->bodies, or -1 */
    int particle; /* a droplet or ball in that body, if it is a bottle; or -1 */
};

/* The bottle that holds the selected particle; NULL if there is no such particle. */
const struct bottle *selected_particle_bottle(const struct world *world, struct selection selected);

/* All zeros, but for selected.particle, is a good start. */
struct view_options {
    enum camera_mode camera;
    enum trail_mode trail;
    enum shading shading;
    unsigned arrows; /* any of the ARROW_ flags */
    struct selection selected;
    int zoom; /* steps closer than the camera would choose, each of sqrt 2; may be negative */
};

struct view;

enum status view_create(struct view **view, struct error *error);
void view_destroy(struct view *view);

/* Forgets the camera and the trails: call it for a new scene or a new throw. */
void view_reset(struct view *view);

/* Notes where things are. view_draw does so too; call it after frames that are not drawn to keep
 * the trails even. If the clock has gone back, the trails are shown only that far. */
void view_observe(struct view *view, const struct world *world);

/* Forgets the trails beyond the world's frame: call it when the future has been changed. */
void view_branch(struct view *view, const struct world *world);

/* Fills the whole canvas. */
void view_draw(struct view *view, const struct world *world, const struct view_options *options,
               struct canvas canvas);

/* The point of the world at the middle of a cell of the canvas last drawn. False if that cell
 * is outside it, or belongs to an inset. */
bool view_cell_to_world(const struct view *view, int column, int row, vec2 *point);

/* The movable body, and the particle in it, drawn at or next to that cell; -1 where there is none.
 */
struct selection view_pick(const struct view *view, const struct world *world, int column, int row);

/* For the status line: "follow", "strobe", "speed" and so on. */
const char *camera_mode_name(enum camera_mode mode);
const char *trail_mode_name(enum trail_mode mode);
const char *shading_name(enum shading shading);

#endif
