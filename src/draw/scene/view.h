/* The picture of a world. A view remembers what one frame cannot show: where the camera was, and
 * where things have been. It never changes the world. */
#ifndef DRAW_SCENE_VIEW_H
#define DRAW_SCENE_VIEW_H

#include "draw/scene/viewport.h"

enum {
    MOST_TRACKS = 8,
    TRACK_LENGTH = 1024,
};

struct footprint {
    vec2 position; /* of the body's anchor */
    vec2 centre;   /* of its mass, contents included */
    double z, angle;
};

/* trails.c: where things have been. */
struct trails {
    int track_count;
    int bodies[MOST_TRACKS]; /* whose each track is */
    int length;
    int past;         /* footprints up to the frame on show; any others lie ahead of it */
    long long stride; /* frames between footprints: it grows when the tracks are full */
    long long frames[TRACK_LENGTH];
    struct footprint tracks[MOST_TRACKS][TRACK_LENGTH];

    struct bounds side, top; /* of everything so far: in x and y, and in x and -z */
    double top_speed;        /* of any point of any body so far, m/s */
};

void trails_reset(struct trails *trails);

/* Call it after frames that are not drawn too, to keep the trails even. The same frame again
 * changes nothing, and an earlier one shows the trails only that far. The first few movable bodies
 * get tracks. */
void trails_observe(struct trails *trails, const struct world *world);

/* Forgets what lies ahead of the world's frame: call it when the future has been changed. */
void trails_branch(struct trails *trails, const struct world *world);

/* Makes sure that this body has a track, in place of the last one if need be. */
void trails_follow(struct trails *trails, const struct world *world, int body);

/* From above, -z takes the place of y. */
void draw_paths(const struct viewport *viewport, const struct trails *trails,
                const struct world *world, bool from_above);

/* The body's outline at equal times. */
void draw_strobe(const struct viewport *viewport, const struct trails *trails,
                 const struct world *world, int body);

/* Call trails_reset for each new scene or throw, the first included. */
struct view {
    struct trails trails;
    struct liquid liquid; /* working space */
    /* As last drawn, for clicks. */
    struct viewport shots[2]; /* the whole scene, and the close-up; either may have no width */
    int divide;               /* the first column of the close-up */
};

/* Such a world is shown in two shots, unless the options say otherwise. */
bool is_lone_free_bottle(const struct world *world);

/* Fills the whole canvas, and adds this frame to the trails. */
void view_draw(struct view *view, const struct world *world, const struct view_options *options,
               struct canvas canvas);

/* The point of the world at the middle of a cell of the canvas last drawn. False if that cell
 * is outside the picture. */
bool view_cell_to_world(const struct view *view, int column, int row, vec2 *point);

/* The movable body, and the particle in it, drawn at or next to that cell; -1 where there is none.
 */
struct selection view_pick(const struct view *view, const struct world *world, int column, int row);

#endif
