/* Pairs are linked from frame to frame into chains. The chain that moves most is the bottle, and
 * shows what its bands look like. From there we follow that look to both ends of the video. */
#include "study/track/stages.h"

#include <stdlib.h>

enum {
    SPIN_FRAMES = 4, /* over which a spin is measured */
};

/* Distances are in spacings: the distance between the two bands. */
static const double MOST_STEP = 1.3;         /* from one frame to the next */
static const double MOST_TURN = 55 * DEGREE; /* likewise */
static const double MOST_STRETCH = 0.2;      /* of a length, by perspective and blur */
static const double LEAST_STRETCH = 0.06;    /* that is taken for a hidden part */
static const double MOST_FLAW = 0.6;         /* beyond the usual */
static const double SAME_PLACE = 0.08;
static const double STEP_CREDIT = 0.1;
static const double LEAST_MOTION = 0.8; /* of a chain: its shift plus its turn */

enum {
    SPACING,
    LONGER_BAND,
    INEQUALITY,
    MEASURES
};

/* The logarithms of the bottle's usual measures, and how far each may stray. */
struct look {
    double usual[MEASURES], tolerance[MEASURES];
    double flaw; /* the median */
};

static double spacing_of(const struct band_pair *pair)
{
    return vec2_length(pair->span);
}

static double step_between(const struct band_pair *a, const struct band_pair *b)
{
    return vec2_length(vec2_sub(a->middle, b->middle)) / spacing_of(a);
}

/* The least turn, since either end of a pair may be the low one. */
static double turn_between(const struct band_pair *a, const struct band_pair *b)
{
    double turn = portable_atan2(vec2_cross(a->span, b->span), vec2_dot(a->span, b->span));
    return wrap_angle(2 * turn) / 2;
}

double distance_between(const struct band_pair *a, const struct band_pair *b)
{
    return step_between(a, b) + fabs(turn_between(a, b));
}

/* Each step counts for at most STEP_CREDIT, so that a hop between two still things is no motion. */
static void link_back(struct band_pair *pairs, int index)
{
    struct band_pair *pair = &pairs[index];
    pair->previous = -1;
    double least = INFINITY;
    for (int i = index - 1; i >= 0 && pairs[i].frame >= pair->frame - 1; i--) {
        double step = step_between(&pairs[i], pair), turn = turn_between(&pairs[i], pair);
        double stretch = fabs(spacing_of(pair) / spacing_of(&pairs[i]) - 1);
        double cost = step + fabs(turn) + stretch + pairs[i].flaw / 4;
        if (pairs[i].frame < pair->frame && step < MOST_STEP && fabs(turn) < MOST_TURN &&
            stretch < MOST_STRETCH / 2 && cost < least) {
            least = cost;
            vec2 shift = vec2_sub(pair->middle, pairs[i].middle);
            double credit = STEP_CREDIT / fmax(step, STEP_CREDIT) / spacing_of(&pairs[i]);
            pair->previous = i;
            pair->shift = vec2_add_scaled(pairs[i].shift, shift, credit);
            pair->turn = pairs[i].turn + clamp(turn, -STEP_CREDIT, STEP_CREDIT);
        }
    }
}

double follow_link(struct band_pairs *pairs, int first)
{
    const double noise = 0.02;
    double most = 0;
    for (int i = first; i < pairs->count; i++) {
        link_back(pairs->items, i);
        int previous = pairs->items[i].previous;
        most =
            fmax(most, previous < 0 ? 0 : fabs(pairs->items[i].turn - pairs->items[previous].turn));
    }
    return square(most) / (most + noise);
}

/* The last pair of the chain that moves most, or -1 if none moves. */
static int find_chain(const struct band_pairs *pairs)
{
    int best = -1;
    double most = LEAST_MOTION;
    for (int i = 0; i < pairs->count; i++) {
        double motion = fabs(pairs->items[i].turn) + vec2_length(pairs->items[i].shift);
        if (motion > most) {
            most = motion;
            best = i;
        }
    }
    return best;
}

static double measure_of(const struct band_pair *pair, int which)
{
    const double measures[] = {[SPACING] = spacing_of(pair),
                               [LONGER_BAND] = pair->lengths[0] / spacing_of(pair),
                               [INEQUALITY] = pair->lengths[0] / pair->lengths[1]};
    return portable_log(measures[which]);
}

/* The usual look is that of the less flawed half of the chain, which may hold a hand in places.
 * A band that is partly hidden has a false centre. It shows by being shorter than its fellow, so
 * that measure is held as tightly as its scatter allows: to six median deviations, or 4 sigma. */
static struct look learn_look(const struct band_pair *pairs, int last, double *scratch)
{
    struct look look = {.tolerance = {MOST_STRETCH, MOST_STRETCH}};
    int count = 0;
    for (int i = last; i >= 0; i = pairs[i].previous) {
        scratch[count++] = pairs[i].flaw;
    }
    look.flaw = values_quantile(scratch, count, 0.5);
    for (int which = 0; which < MEASURES; which++) {
        count = 0;
        for (int i = last; i >= 0; i = pairs[i].previous) {
            if (pairs[i].flaw <= look.flaw) {
                scratch[count++] = measure_of(&pairs[i], which);
            }
        }
        look.usual[which] = values_quantile(scratch, count, 0.5);
    }
    count = 0;
    for (int i = last; i >= 0; i = pairs[i].previous) {
        scratch[count++] = fabs(measure_of(&pairs[i], INEQUALITY) - look.usual[INEQUALITY]);
    }
    /* Videos store colour in blocks of two pixels, so a length is never surer than that. */
    double block = 2 / portable_exp(look.usual[SPACING] + look.usual[LONGER_BAND]);
    look.tolerance[INEQUALITY] = fmin(
        fmax(6 * values_quantile(scratch, count, 0.5), fmax(block, LEAST_STRETCH)), MOST_STRETCH);
    return look;
}

/* INFINITY if it is not the bottle. */
static double mismatch(const struct look *look, const struct band_pair *pair)
{
    double sum = pair->flaw > look->flaw + MOST_FLAW ? INFINITY : pair->flaw;
    for (int which = 0; which < MEASURES; which++) {
        double off = fabs(measure_of(pair, which) - look->usual[which]);
        sum += off > look->tolerance[which] ? INFINITY : off;
    }
    return sum;
}

/* Whether it already lay there, beside the bottle, in the frame where we last saw that. */
static bool is_scenery(const struct band_pairs *pairs, const struct band_pair *pair, int seen)
{
    const struct band_pair *bottle = &pairs->items[seen];
    while (seen > 0 && pairs->items[seen - 1].frame == bottle->frame) {
        seen--;
    }
    for (; seen < pairs->count && pairs->items[seen].frame == bottle->frame; seen++) {
        const struct band_pair *other = &pairs->items[seen];
        if (distance_between(other, pair) < SAME_PLACE &&
            distance_between(other, bottle) > 4 * SAME_PLACE) {
            return true;
        }
    }
    return false;
}

/* From the pair `seen` to one end of the video; `direction` is 1 or -1. */
static void follow(const struct band_pairs *pairs, const struct look *look, int seen, int direction,
                   const struct band_pair **chosen)
{
    int best = -1;
    double least = INFINITY;
    for (int i = seen + direction; i >= 0 && i < pairs->count; i += direction) {
        const struct band_pair *pair = &pairs->items[i];
        if (best >= 0 && pair->frame != pairs->items[best].frame) {
            seen = best;
            best = -1;
            least = INFINITY;
        }
        int frames = abs(pair->frame - pairs->items[seen].frame);
        double step = step_between(&pairs->items[seen], pair);
        double cost = mismatch(look, pair) + step;
        if (step < MOST_STEP * frames && cost < least && !is_scenery(pairs, pair, seen)) {
            chosen[pair->frame] = pair;
            best = i;
            least = cost;
        }
    }
}

/* The pair that looks best, in the middle half of the chain's turning. */
static int find_surest(const struct band_pair *pairs, int last, const struct look *look)
{
    int surest = last;
    double least = INFINITY;
    for (int i = last; i >= 0; i = pairs[i].previous) {
        bool midway = fabs(2 * pairs[i].turn - pairs[last].turn) < fabs(pairs[last].turn) / 2;
        double cost = mismatch(look, &pairs[i]) + (midway ? 0 : 1);
        if (cost < least) {
            least = cost;
            surest = i;
        }
    }
    return surest;
}

enum status follow_bottle(const struct band_pairs *pairs, int frame_count,
                          struct following *following, struct error *error)
{
    *following = (struct following){.frame_count = frame_count};
    int last = find_chain(pairs);
    if (last < 0) {
        return STATUS_OK;
    }
    following->chosen = calloc((size_t)frame_count, sizeof(struct band_pair *));
    following->scratch = calloc(2 * (size_t)frame_count + 1, sizeof(double));
    if (!following->chosen || !following->scratch) {
        return FAIL_MEMORY(error);
    }
    struct look look = learn_look(pairs->items, last, following->scratch);
    int surest = find_surest(pairs->items, last, &look);
    following->spacing = portable_exp(look.usual[SPACING]);
    following->surest_frame = pairs->items[surest].frame;
    following->chosen[following->surest_frame] = &pairs->items[surest];
    follow(pairs, &look, surest, 1, following->chosen);
    follow(pairs, &look, surest, -1, following->chosen);
    return STATUS_OK;
}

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

/* 1 if it is still and vertical. `usual_spin` sets what counts as still, whatever the clock. */
static double uprightness(const struct turning *turning, int frame, int inward, double usual_spin)
{
    double haste = fabs(spin_from(turning, frame, inward)) / usual_spin;
    return square(portable_cos(turning->angles[frame])) / (1 + (isnan(haste) ? 1 : haste));
}

static int upright_frame(const struct turning *turning)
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

int turning_unwrap(struct turning *turning, int start, struct buffer *notes)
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
    return upright_frame(turning);
}
