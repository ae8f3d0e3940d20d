/* Seen from the side, the bands are like two rungs of a ladder. Little else in a room is. */
#include "study/track/stages.h"

#include <stdlib.h>

enum {
    MOST_PAIRS = 24,    /* in one frame; those with the worst flaws are dropped */
    LEAST_SPACING = 20, /* pixels. Any less could not give an angle */
    STRIPS = 13, /* side by side, along the band: the outer ones lie on the bottle beside it */
};

static const double LEAST_ELONGATION = 1.25;  /* a band's length over its width */
static const double MOST_SKEW = 0.45;         /* the sine of its angle from square to the span */
static const double SPACINGS[2] = {0.6, 7.0}; /* the least and most span, in lengths of a band */

static const double STRIP_WIDTH = 1.0 / 6; /* of the band's width */
static const double NARROWEST_STRIP = 1;   /* pixels */
static const double STRIP_LENGTH = 0.8;    /* of the band's length, so that its ends are left out */
static const double MOST_TILT = 10 * DEGREE; /* beyond it, what was measured is no edge of tape */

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

/* A strip's brightness is fitted by a straight line: its factors are these. */
enum {
    BRIGHTNESS,
    SLOPE
};

static void add_pixel(struct regression *strip, double weight, double place, double brightness)
{
    double root = sqrt(weight);
    strip->terms = 2;
    regression_add(strip, (double[]){root, root * place}, root * brightness);
}

/* The luma of ITU-R BT.601. */
static double brightness_at(const struct video_frame *frame, int column, int row)
{
    const unsigned char *rgb = frame->rgb + 3L * (row * frame->width + column);
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
}

/* If the edges are tilted by t from the strips, the brightness changes t times as fast along a
 * strip as from one strip to the next. This finds t by least squares (Lucas and Kanade, 1981). */
static double tilt_of(const struct video_frame *frame, vec2 centre, vec2 axis, double length,
                      double width)
{
    struct regression strips[STRIPS] = {0};
    double pitch = fmax(STRIP_WIDTH * width, NARROWEST_STRIP), half = STRIP_LENGTH * length / 2;
    double depth = pitch * (STRIPS - 1) / 2;
    vec2 reach = {half * fabs(axis.y) + depth * fabs(axis.x),
                  half * fabs(axis.x) + depth * fabs(axis.y)};
    for (int row = (int)fmax(centre.y - reach.y, 0);
         row < frame->height && row < centre.y + reach.y; row++) {
        for (int column = (int)fmax(centre.x - reach.x, 0);
             column < frame->width && column < centre.x + reach.x; column++) {
            vec2 offset = vec2_sub((vec2){column + 0.5, row + 0.5}, centre);
            double place = vec2_cross(axis, offset), at = (vec2_dot(axis, offset) + depth) / pitch;
            if (fabs(place) < half && at >= 0 && at < STRIPS - 1) {
                double brightness = brightness_at(frame, column, row), share = at - floor(at);
                add_pixel(&strips[(int)at], 1 - share, place, brightness);
                add_pixel(&strips[(int)at + 1], share, place, brightness);
            }
        }
    }
    double products = 0, squares = 0;
    regression_solve(&strips[1]);
    for (int i = 1; i + 2 < STRIPS; i++) { /* the outermost strips are only half covered */
        regression_solve(&strips[i + 1]);
        const double *one = strips[i].factors, *next = strips[i + 1].factors;
        double across = (next[BRIGHTNESS] - one[BRIGHTNESS]) / pitch;
        products += across * (one[SLOPE] + next[SLOPE]) / 2;
        squares += square(across);
    }
    return fabs(products) < MOST_TILT * squares ? products / squares : (double)NAN;
}

static void measure_tilts(const struct video_frame *frame, struct band_pair *pair)
{
    vec2 axis = vec2_scale(pair->span, 1 / vec2_length(pair->span));
    for (int i = 0; i < 2; i++) {
        vec2 centre = vec2_add_scaled(pair->middle, pair->span, i - 0.5);
        pair->tilts[i] = (float)tilt_of(frame, centre, axis, pair->lengths[1], pair->width);
    }
}

enum status band_pairs_add_frame(struct band_pairs *pairs, const struct video_frame *frame,
                                 const struct blobs *first, const struct blobs *second,
                                 struct error *error)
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
                pair.frame = frame->index;
                count = insert(pairs->items + pairs->count, count, pair);
            }
        }
    }
    for (; count > 0; count--) {
        measure_tilts(frame, &pairs->items[pairs->count++]);
    }
    return STATUS_OK;
}

static double mean_tilt(const struct band_pair *pair)
{
    return (pair->tilts[0] + pair->tilts[1]) / 2;
}

/* On average, the variance of an error that both bands' tilts have, and that is new in each frame.
 */
static double shared_jitter(const struct band_pair *before, const struct band_pair *pair)
{
    int first = vec2_dot(pair->span, before->span) < 0; /* bands of one colour come in any order */
    return (pair->tilts[0] - before->tilts[first]) * (pair->tilts[1] - before->tilts[1 - first]) /
           2;
}

/* A tilt is the edge's error less the span's. So the jitter that both bands share is the span's,
 * and the weight of least variance is that part of the tilts' whole variance. Faint edges add to
 * the whole, and so does the slow tilt that perspective gives: then the centres count for more.
 * Two standard errors come off the jitter, so that chance alone gives the edges no weight. */
struct edge_weighing edges_weigh(const struct band_pair *const *chosen, int frame_count)
{
    /* A fit of one constant gives the mean, and its residual is the standard deviation. */
    struct regression tilts = {.terms = 1}, jitters = {.terms = 1};
    for (int i = 0; i < frame_count; i++) {
        if (!chosen[i] || isnan(mean_tilt(chosen[i]))) {
            continue;
        }
        regression_add(&tilts, (double[]){1}, mean_tilt(chosen[i]));
        if (i > 0 && chosen[i - 1] && !isnan(mean_tilt(chosen[i - 1]))) {
            regression_add(&jitters, (double[]){1}, shared_jitter(chosen[i - 1], chosen[i]));
        }
    }
    regression_solve(&tilts);
    regression_solve(&jitters);
    double jitter = jitters.factors[0] - 2 * jitters.residual / sqrt(jitters.count - 1);
    double weight = jitters.count > 1 ? jitter / square(tilts.residual) : 0;
    return (struct edge_weighing){tilts.factors[0], weight > 0 ? fmin(weight, 1) : 0};
}

vec2 edges_correct(struct edge_weighing weighing, const struct band_pair *pair)
{
    double turn = weighing.weight * (mean_tilt(pair) - weighing.bias);
    return isnan(turn) ? pair->span : vec2_rotate(pair->span, rotation_of(turn));
}
