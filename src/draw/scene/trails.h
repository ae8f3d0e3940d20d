/* Where things have been: what trails and the whole-scene camera are made from. */
#ifndef DRAW_SCENE_TRAILS_H
#define DRAW_SCENE_TRAILS_H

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

/* `body` is -1 for all of them. From above, -z takes the place of y. */
void draw_paths(const struct viewport *viewport, const struct trails *trails,
                const struct world *world, int body, bool from_above);

/* The body's outline at equal times. */
void draw_strobe(const struct viewport *viewport, const struct trails *trails,
                 const struct world *world, int body);

#endif
