#include "study/track/edges.h"

enum {
    STRIPS = 13, /* side by side, along the band: the outer ones lie on the bottle beside it */
};

static const double STRIP_WIDTH = 1.0 / 6; /* of the band's width */
static const double NARROWEST_STRIP = 1;   /* pixels */
static const double STRIP_LENGTH = 0.8;    /* of the band's length, so that its ends are left out */
static const double MOST_TILT = 10 * DEGREE; /* beyond it, what was measured is no edge of tape */

/* Sums for a straight line through the brightness along one strip. */
struct strip {
    double weight, place, place_squared, brightness, product;
};

static void add_pixel(struct strip *strip, double weight, double place, double brightness)
{
    strip->weight += weight;
    strip->place += weight * place;
    strip->place_squared += weight * place * place;
    strip->brightness += weight * brightness;
    strip->product += weight * place * brightness;
}

static double brightness_of(const struct strip *strip)
{
    return strip->brightness / strip->weight;
}

static double slope_of(const struct strip *strip)
{
    double middle = strip->place / strip->weight;
    return (strip->product - middle * strip->brightness) /
           (strip->place_squared - middle * strip->place);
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
    struct strip strips[STRIPS] = {0};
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
    for (int i = 1; i + 2 < STRIPS; i++) { /* the outermost strips are only half covered */
        double across = (brightness_of(&strips[i + 1]) - brightness_of(&strips[i])) / pitch;
        products += across * (slope_of(&strips[i]) + slope_of(&strips[i + 1])) / 2;
        squares += square(across);
    }
    return fabs(products) < MOST_TILT * squares ? products / squares : (double)NAN;
}

void edges_measure(const struct video_frame *frame, struct band_pair *pair)
{
    vec2 axis = vec2_scale(pair->span, 1 / vec2_length(pair->span));
    for (int i = 0; i < 2; i++) {
        vec2 centre = vec2_add_scaled(pair->middle, pair->span, i - 0.5);
        pair->tilts[i] = (float)tilt_of(frame, centre, axis, pair->lengths[1], pair->width);
    }
}

/* A mean and a variance in the making. */
struct sample {
    double count, sum, squares;
};

static void add_value(struct sample *sample, double value)
{
    if (!isnan(value)) {
        *sample = (struct sample){sample->count + 1, sample->sum + value,
                                  sample->squares + square(value)};
    }
}

static double variance_of(struct sample sample)
{
    return (sample.squares - square(sample.sum) / sample.count) / (sample.count - 1);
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
    struct sample tilts = {0}, jitters = {0};
    for (int i = 0; i < frame_count; i++) {
        if (chosen[i]) {
            add_value(&tilts, mean_tilt(chosen[i]));
        }
        if (chosen[i] && i > 0 && chosen[i - 1]) {
            add_value(&jitters, shared_jitter(chosen[i - 1], chosen[i]));
        }
    }
    double jitter = jitters.sum / jitters.count - 2 * sqrt(variance_of(jitters) / jitters.count);
    double weight = jitter / variance_of(tilts);
    return (struct edge_weighing){tilts.sum / tilts.count, weight > 0 ? fmin(weight, 1) : 0};
}

vec2 edges_correct(struct edge_weighing weighing, const struct band_pair *pair)
{
    double turn = weighing.weight * (mean_tilt(pair) - weighing.bias);
    return isnan(turn) ? pair->span : vec2_rotate(pair->span, rotation_of(turn));
}
