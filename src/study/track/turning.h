/* The bottle's angle through the video, from the direction of its bands in each frame. */
#ifndef STUDY_TRACK_TURNING_H
#define STUDY_TRACK_TURNING_H

#include "text/buffer.h"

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
