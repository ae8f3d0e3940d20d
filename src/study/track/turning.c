#include "study/track/turning.h"

#include <stdlib.h>

#include "base/maths.h"

enum {
    SPIN_FRAMES = 4, /* over which a spin is measured */
};

static bool has_angle(const struct turning *turning, int frame)
{
    return frame >= 0 && frame < turning->count && !isnan(turning->angles[frame]);
}

/* The value of `angle` that lies nearest to `expected`. */
static double nearest(const struct turning *turning, double angle, double expected)
{
    return angle + turning->period * round((expected - angle) / turning->period);
}

/* Over the next few frames in that direction; NAN if the very next is a gap. */
static double spin_from(const struct turning *turning, int start, int direction)
{
    double angle = turning->angles[start];
    int frame = start;
    while (abs(frame - start) < SPIN_FRAMES && has_angle(turning, frame + direction)) {
        frame += direction;
        angle = nearest(turning, turning->angles[frame], angle);
    }
    double elapsed = turning->times[frame] - turning->times[start];
    return elapsed != 0 ? (angle - turning->angles[start]) / elapsed : NAN;
}

/* Returns the frame before a gap that it could not cross, or -1. Within a gap the spin is taken to
 * change evenly from its value on one side to that on the other. */
static int unwrap_towards(struct turning *turning, int seen, int direction)
{
    double *angles = turning->angles;
    double spin = 0;
    for (int frame = seen + direction; frame >= 0 && frame < turning->count; frame += direction) {
        if (!has_angle(turning, frame)) {
            continue;
        }
        double known = spin_from(turning, seen, -direction);
        spin = isnan(known) ? spin : known;
        double expected = angles[seen], doubt = 0;
        if (frame != seen + direction) {
            double elapsed = turning->times[frame] - turning->times[seen];
            double beyond = spin_from(turning, frame, direction);
            beyond = isnan(beyond) ? spin : beyond;
            expected += (spin + beyond) / 2 * elapsed;
            doubt = fabs((beyond - spin) * elapsed) / 4;
        }
        angles[frame] = nearest(turning, angles[frame], expected);
        if (doubt + fabs(angles[frame] - expected) > 0.4 * turning->period) {
            return seen;
        }
        seen = frame;
    }
    return -1;
}

void turning_unwrap(struct turning *turning, int start, struct buffer *notes)
{
    for (int direction = -1; direction <= 1; direction += 2) {
        int edge = unwrap_towards(turning, start, direction);
        if (edge < 0) {
            continue;
        }
        buffer_printf(notes,
                      "left out all %s frame %d, because the turns in the gap there cannot be "
                      "counted%s\n",
                      direction < 0 ? "before" : "after", edge,
                      turning->period < 2 * PI ? "; bands of two colours would help" : "");
        for (int i = edge + direction; i >= 0 && i < turning->count; i += direction) {
            turning->angles[i] = NAN;
        }
    }
}

/* 1 if it is still and vertical. `usual_spin` sets what counts as still, whatever the clock. */
static double uprightness(const struct turning *turning, int frame, int inward, double usual_spin)
{
    double haste = fabs(spin_from(turning, frame, inward)) / usual_spin;
    return square(portable_cos(turning->angles[frame])) / (1 + (isnan(haste) ? 1 : haste));
}

int turning_upright_frame(const struct turning *turning)
{
    int first = -1, last = -1;
    double fastest = 0;
    for (int frame = 0; frame < turning->count; frame++) {
        if (has_angle(turning, frame)) {
            first = first < 0 ? frame : first;
            last = frame;
            fastest = fmax(fastest, fabs(spin_from(turning, frame, 1)));
        }
    }
    /* The start counts for more: a bottle may land on its cap, but does not hang from its base. */
    double at_start = 2 * uprightness(turning, first, 1, fastest / 4);
    return at_start >= uprightness(turning, last, -1, fastest / 4) ? first : last;
}
