/* Pairs of blobs that could be the two bands. They are all that is kept of a frame. */
#ifndef STUDY_TRACK_BAND_PAIRS_H
#define STUDY_TRACK_BAND_PAIRS_H

#include "study/track/blobs.h"

/* Lengths are in pixels, with y down. */
struct band_pair {
    vec2 middle, span; /* the span runs from the band of the first colour to the other */
    float lengths[2];  /* of the longer band, then the shorter */
    float width;       /* the mean of the two */
    float tilts[2];    /* of each band's edges from square to the span, rad: see edges.h */
    float flaw;        /* 0 for two solid, like bars, square to the span */
    int frame;
};

/* In the order of their frames. Start with `{0}`, and free `items`. */
struct band_pairs {
    struct band_pair *items;
    int count, capacity;
};

/* With one colour, give the same blobs twice. */
enum status band_pairs_add_frame(struct band_pairs *pairs, int frame, const struct blobs *first,
                                 const struct blobs *second, struct error *error);

#endif
