/* Finds where a scene lies in a video of its throw: in time, in place and in size. Only the swing
 * is matched, so the flight that is drawn stays a prediction. */
#ifndef FIGURE_MOVIE_FOOTAGE_H
#define FIGURE_MOVIE_FOOTAGE_H

#include "scenario/scenario.h"
#include "video/video.h"

/* Set the first four, zero the rest, and free it after a failure too. */
struct footage {
    const char *path;
    double aspect; /* width over height */
    /* The base in each frame, from malloc. Lengths are heights of the picture, from its bottom left
     * corner; the point and the angle are NAN where the bottle was not seen. */
    struct observation *seen;
    int frame_count;

    double *times;              /* of the scene, at each frame */
    bool mirror;                /* the scene's x runs to the left */
    struct bounds view;         /* what a frame shows, m; x is negated if `mirror` */
    bool by_swing;              /* false if the scene has none, so that its flight was matched */
    double angle_rms, base_rms; /* of that match, rad and m */
};

/* Fails if the video does not show the throw of the scene's first bottle. */
enum status footage_match(struct footage *footage, const struct scenario *scenario,
                          struct error *error);

void footage_free(struct footage *footage);

#endif
