/* Patches of one colour in a frame. Lengths are in pixels, with y down. */
#ifndef STUDY_TRACK_BLOBS_H
#define STUDY_TRACK_BLOBS_H

#include "video/video.h"

enum {
    MOST_BLOBS = 96, /* of one colour in one frame; the faintest are dropped */
};

/* A patch, and the rectangle that has the same second moments. */
struct blob {
    double area;
    vec2 centre;
    double xx, xy, yy; /* the variances and covariance of its pixels' places */
    double length, width;
    vec2 along;      /* unit vector */
    double strength; /* of its colour, from 0 to 255 */
};

struct blobs {
    struct blob items[MOST_BLOBS];
    int count;
};

/* Working memory, for frames of one size. Start with `{0}`, and free `pixels`. */
struct blob_finder {
    int width, height;
    unsigned char *strength, *depth; /* for each pixel */
    int *pixels;
    const unsigned char *rgb;
    int along[3], across[3]; /* the hue, and what is square to it, in 256ths */
};

enum status blobs_find(struct blob_finder *finder, const struct video_frame *frame, double hue,
                       struct blobs *blobs, struct error *error);

/* Near 1 for a rectangle or an ellipse; less for what is ragged, bent or hollow. */
static inline double blob_solidity(const struct blob *blob)
{
    return blob->area / (blob->length * blob->width);
}

#endif
