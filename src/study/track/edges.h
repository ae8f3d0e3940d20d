/* A second measure of the angle, from the long edges of the bands. A video stores colour coarsely,
 * which moves a band's centre. It stores brightness finely, and the edges show in that. */
#ifndef STUDY_TRACK_EDGES_H
#define STUDY_TRACK_EDGES_H

#include "study/track/band_pairs.h"

/* Sets the pair's `tilts`. */
void edges_measure(const struct video_frame *frame, struct band_pair *pair);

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
