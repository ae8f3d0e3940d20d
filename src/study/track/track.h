/* Follows two bands of tape through a video. docs/video.md has the method, and stages.h its parts.
 */
#ifndef STUDY_TRACK_TRACK_H
#define STUDY_TRACK_TRACK_H

#include "table/table.h"
#include "video/video.h"

struct track_options {
    double heights[2]; /* of the middle of the low band and of the high one, above the base, m */
    double hues[2];    /* of their tape, rad: 0 is red, and green is a third of a turn on */
    bool swap;         /* reverse the choice of which band is the low one */
    bool mirror;
    double fps;           /* the rate of filming, or 0 to use the file's times */
    double slow;          /* how many times slower than life it plays, or 0 to ask the file */
    struct output *sheet; /* open, to take a contact sheet as a PNG; or NULL */
    void (*progress)(void *context, int done, int total); /* counts frames; may be NULL */
    void *context;
};

/* Where the track's world lies in the picture. Lengths in the picture are shares of its height, so
 * that they hold at any size. */
struct track_view {
    double scale; /* picture heights in a metre */
    vec2 origin;  /* right of and below the top left corner */
    bool mirror;  /* x runs to the left */
};

struct track {
    /* Of enum track_column. Row i is frame i, with NAN where we are unsure. x is 0 where the base
     * is first seen, and y is 0 where it is last seen. */
    struct table table;
    struct track_view view;
    double aspect; /* the picture's width over its height */
    enum video_transfer transfer;
};

/* Adds lines to `notes` that say what it found and assumed. Free `track->table` after success. */
enum status track_video(const char *path, const struct track_options *options, struct track *track,
                        struct buffer *notes, struct error *error);

/* Leaves out each row that has the time of the one before, as its frame only repeats that one. */
void track_drop_repeats(struct table *table);

/* A point of the world, as pixels from the top left corner of a frame that is `height` high. */
static inline vec2 track_to_pixels(const struct track_view *view, vec2 point, int height)
{
    vec2 offset = {view->mirror ? -point.x : point.x, -point.y};
    return vec2_scale(vec2_add_scaled(view->origin, offset, view->scale), height);
}

#endif
