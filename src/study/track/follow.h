/* Chooses, in each frame, the pair that is the bottle. */
#ifndef STUDY_TRACK_FOLLOW_H
#define STUDY_TRACK_FOLLOW_H

#include "study/track/band_pairs.h"

struct following {
    const struct band_pair *
        *chosen; /* for each frame, or NULL where none will do; the caller frees it */
    int frame_count;
    int surest_frame; /* one in the midst of the throw */
    double spacing;   /* the usual distance between the bands, pixels */
};

/* Fails if no pair moves as a thrown bottle does. */
enum status follow_bottle(const struct band_pairs *pairs, int frame_count,
                          struct following *following, struct error *error);

#endif
