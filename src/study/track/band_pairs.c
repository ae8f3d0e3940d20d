/* Seen from the side, the bands are like two rungs of a ladder. Little else in a room is. */
#include "study/track/band_pairs.h"

#include <stdlib.h>

enum {
    MOST_PAIRS = 24,    /* in one frame; those with the worst flaws are dropped */
    LEAST_SPACING = 20, /* pixels. Any less could not give an angle */
};

static const double LEAST_ELONGATION = 1.25;  /* a band's length over its width */
static const double MOST_SKEW = 0.45;         /* the sine of its angle from square to the span */
static const double SPACINGS[2] = {0.6, 7.0}; /* the least and most span, in lengths of a band */

/* INFINITY if it cannot be a band across this axis. */
static double band_flaw(const struct blob *blob, vec2 axis)
{
    double skew = fabs(vec2_dot(blob->along, axis));
    if (blob->length < LEAST_ELONGATION * blob->width || skew > MOST_SKEW) {
        return INFINITY;
    }
    return skew + fmax(1 - blob_solidity(blob), 0);
}

/* From 0 for equal sizes towards 1. */
static double unlikeness(double a, double b)
{
    return 1 - fmin(a, b) / fmax(a, b);
}

static bool make_pair(const struct blob *a, const struct blob *b, struct band_pair *pair)
{
    vec2 span = vec2_sub(b->centre, a->centre);
    double spacing = vec2_length(span);
    double longer = fmax(a->length, b->length), shorter = fmin(a->length, b->length);
    if (unlikeness(a->length, b->length) > 0.5 || unlikeness(a->width, b->width) > 0.6 ||
        spacing < LEAST_SPACING || spacing < SPACINGS[0] * longer ||
        spacing > SPACINGS[1] * longer) {
        return false;
    }
    vec2 axis = vec2_scale(span, 1 / spacing);
    double flaw = band_flaw(a, axis) + band_flaw(b, axis) + unlikeness(a->length, b->length) +
                  unlikeness(a->width, b->width) / 2;
    *pair = (struct band_pair){.middle = vec2_between(a->centre, b->centre, 0.5),
                               .span = span,
                               .lengths = {(float)longer, (float)shorter},
                               .width = (float)((a->width + b->width) / 2),
                               .flaw = (float)flaw};
    return isfinite(flaw);
}

/* Keeps a frame's pairs in order of flaw. There is room for one more than the most. */
static int insert(struct band_pair *kept, int count, struct band_pair pair)
{
    int at = count;
    for (; at > 0 && kept[at - 1].flaw > pair.flaw; at--) {
        kept[at] = kept[at - 1];
    }
    kept[at] = pair;
    return count < MOST_PAIRS ? count + 1 : count;
}

enum status band_pairs_add_frame(struct band_pairs *pairs, int frame, const struct blobs *first,
                                 const struct blobs *second, struct error *error)
{
    if (pairs->count + MOST_PAIRS >= pairs->capacity) {
        int capacity = 2 * (pairs->capacity + MOST_PAIRS);
        struct band_pair *items = realloc(pairs->items, (size_t)capacity * sizeof *items);
        if (!items) {
            return FAIL_MEMORY(error);
        }
        pairs->items = items;
        pairs->capacity = capacity;
    }
    int count = 0;
    for (int i = 0; i < first->count; i++) {
        for (int j = first == second ? i + 1 : 0; j < second->count; j++) {
            struct band_pair pair;
            if (make_pair(&first->items[i], &second->items[j], &pair)) {
                pair.frame = frame;
                count = insert(pairs->items + pairs->count, count, pair);
            }
        }
    }
    pairs->count += count;
    return STATUS_OK;
}
