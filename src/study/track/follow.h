/* Follows the bottle through the video: which pair it is in each frame, and how far it has turned.
 */
#ifndef STUDY_TRACK_FOLLOW_H
#define STUDY_TRACK_FOLLOW_H

#include "study/track/band_pairs.h"
#include "study/track/track.h"
#include "text/buffer.h"

struct following {
    const struct band_pair *
        *chosen; /* for each frame, or NULL where none will do; the caller frees it */
    int frame_count;
    int surest_frame; /* one in the midst of the throw */
    double spacing;   /* the usual distance between the bands, pixels */
};

/* How far one pair lies from another, in spacings, plus how far it is turned. */
double distance_between(const struct band_pair *a, const struct band_pair *b);

/* Links the pairs from `first` on, which are of one frame, to those of the frame before. Returns
 * how far any has turned, rad, less what is only noise. */
double follow_link(struct band_pairs *pairs, int first);

/* Leaves `chosen` NULL if no pair moves as a thrown bottle does. */
enum status follow_bottle(const struct band_pairs *pairs, int frame_count,
                          struct following *following, struct error *error);

/* Turns the frames' stamps into the times at which they were filmed, from 0. A frame that only
 * repeats the one before gets that one's time. */
enum status clock_set(double *times, const struct following *following, const struct video *video,
                      const struct track_options *options, struct buffer *notes,
                      struct error *error);

/* One for each frame. An angle is NAN in a gap, and is known only up to a multiple of `period`: a
 * whole turn for bands of two colours, and half a turn for bands of one. */
struct turning {
    double *angles;
    const double *times;
    int count;
    double period;
};

/* Makes the angles continuous, outward from the frame `start`. If the turns within a gap cannot be
 * counted, all that lies beyond it becomes a gap too, with a note. */
void turning_unwrap(struct turning *turning, int start, struct buffer *notes);

/* A throw starts with the bottle hanging, or ends with it standing. Returns the first or the last
 * frame with an angle: whichever has the bottle more nearly still and vertical. */
int turning_upright_frame(const struct turning *turning);

#endif
