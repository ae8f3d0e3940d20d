/* Makes a video of a bottle with two bands of tape, along any path, to test what reads videos. */
#ifndef TESTS_SUPPORT_FILM_H
#define TESTS_SUPPORT_FILM_H

#include "base/status.h"
#include "base/vector.h"

#include <stdbool.h>

struct film_pose {
    vec2 base; /* m */
    double theta;
};

struct film {
    int width, height; /* pixels; both even */
    double rate;       /* frames a second; there is one pose for each */
    vec2 centre;       /* of the picture, in the world, m */
    double view;       /* the picture's height, m */
    double bottle_height, radius, bands[2], tape_width; /* m */
    unsigned colours[2];                                /* of the low and high band: 0xRRGGBB */
    double exposure; /* the share of a frame for which the shutter is open, which blurs */
    double noise;    /* rms in each channel, of 255 */
    int held_until;  /* before this frame a reddish hand holds the neck, and touches the tape */
    int hidden[2];   /* from the first frame up to the second, it slides over the high band */
    bool glint;      /* a white streak along the bottle cuts both bands in two */
    bool clutter;    /* still red things behind, two of them just like the bands */
    int quality;     /* MPEG-4's quantiser, from 2 to 31; or 0 for H.264, as phones use */
    int crf;         /* of H.264: less gives a larger, finer file */
    int seed;
};

/* 480 by 360 at 120 a second, showing 0.9 m; red bands at 4 and 14 cm; blur and noise. */
struct film film_default(void);

/* A plain flip in closed form, `time` s after it starts to swing. It hangs, is let go at 0.3 s,
 * and stands at the origin from 0.85 s. It fits the default picture. */
struct film_pose film_flip(double time);

enum status film_write(const struct film *film, const struct film_pose *poses, int count,
                       const char *path, struct error *error);

#endif
