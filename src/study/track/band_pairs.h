/* Pairs of blobs that could be the two bands. They are all that is kept of a frame. */
#ifndef STUDY_TRACK_BAND_PAIRS_H
#define STUDY_TRACK_BAND_PAIRS_H

#include "study/track/blobs.h"

/* Lengths are in pixels, with y down. */
struct band_pair {
    vec2 middle, span; /* the span runs from the band of the first colour to the other */
    float lengths[2];  /* of the longer band, then the shorter */
    float width;       /* the mean of the two */
    float tilts[2];    /* of each band's edges from square to the span, rad */
    float flaw;        /* 0 for two solid, like bars, square to the span */
    int frame;
    /* Pairs are linked from frame to frame into chains. */
    int previous; /* the index of the pair before it, or -1 */
    vec2 shift;   /* since the start of the chain, in spacings */
    double turn;  /* likewise, rad */
};

/* In the order of their frames. Start with `{0}`, and free `items`. */
struct band_pairs {
    struct band_pair *items;
    int count, capacity;
};

/* With one colour, give the same blobs twice. */
enum status band_pairs_add_frame(struct band_pairs *pairs, const struct video_frame *frame,
                                 const struct blobs *first, const struct blobs *second,
                                 struct error *error);

/* A second measure of the angle, from the long edges of the bands. A video stores colour coarsely,
 * which moves a band's centre. It stores brightness finely, and the edges show in that. */

/* How the edges count beside the centres, in one video. */
struct edge_weighing {
    double bias;   /* the mean tilt, rad, as from tape that is not quite square to the bottle */
    double weight; /* from 0 for the centres alone to 1 for the edges alone */
};

/* `chosen` has a pair for each frame, or NULL in a gap. */
struct edge_weighing edges_weigh(const struct band_pair *const *chosen, int frame_count);

/* The pair's span, turned by that share of its tilt. */
vec2 edges_correct(struct edge_weighing weighing, const struct band_pair *pair);

#endif
