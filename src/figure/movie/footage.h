/* Finds where a scene lies in a video of its throw: in time, in place and in size. Only the swing
 * is matched, so the flight that is drawn stays a prediction. */
#ifndef FIGURE_MOVIE_FOOTAGE_H
#define FIGURE_MOVIE_FOOTAGE_H

#include "scenario/scenario.h"

/* The bottle at one instant. In a video, lengths are heights of the picture, from its bottom left
 * corner, and the base and the angle are NAN where the bottle was not seen. */
struct filmed_pose {
    double time;
    vec2 base;
    double angle;
};

/* Set the first four, zero the rest, and free it after a failure too. */
struct footage {
    const char *path;
    double aspect;            /* width over height */
    struct filmed_pose *seen; /* one for each frame, from malloc */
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
