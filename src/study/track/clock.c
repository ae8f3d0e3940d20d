/* A camera films at a steady rate, but its file need not show that. Stamps are rounded or late,
 * frames are lost, and a change of rate repeats or skips some. So this counts the camera's frames,
 * by the stamps and by the bottle's motion, and fits a straight line of time to that count. */
#include <stdlib.h>

#include "study/track/follow.h"

enum {
    NEIGHBOURS = 8,     /* intervals on each side, that show the usual one */
    LONGEST_HOLD = 32,  /* repeats of one frame */
    MOST_ACCIDENTS = 3, /* repeats or skips, that are no change of rate */
    FEWEST_STEADY = 5,  /* frames that are worth a line */
};

static const double LOST_FRAME = 1.6;      /* usual intervals; rounded stamps give up to 1.5 */
static const double SLOWEST_STRIDE = 0.01; /* spacings, that are surely motion */
static const double SLOWEST_TAGGED = 100;  /* frames a second. Phones tag ordinary clips too */

struct film_clock {
    double *times;
    double *counts; /* of the camera's frames, from the frame before to this one */
    int frames;
};

static double interval_at(const struct film_clock *clock, int frame)
{
    return clock->times[frame] - clock->times[frame - 1];
}

/* Three long intervals in a row are a slower rate, and not lost frames. */
static double count_by_stamps(const struct film_clock *clock, int frame)
{
    double nearby[2 * NEIGHBOURS + 1], sum = 0, ordinary = 0;
    int first = (int)fmax(frame - NEIGHBOURS, 1),
        count = (int)fmin(frame + NEIGHBOURS + 1, clock->frames) - first;
    for (int i = 0; i < count; i++) {
        nearby[i] = interval_at(clock, first + i);
    }
    double limit = LOST_FRAME * values_quantile(nearby, count, 0.25);
    for (int i = first, run = 0; i < first + count; i++) {
        run = interval_at(clock, i) < limit ? 0 : run + 1;
        if (run >= 3 && i >= frame && i - run < frame) {
            return 1;
        }
        sum += run == 0 ? interval_at(clock, i) : 0;
        ordinary += run == 0;
    }
    return interval_at(clock, frame) < limit ? 1
                                             : round(interval_at(clock, frame) * ordinary / sum);
}

/* Puts the times from `first` to `last` on a line, if none strays from it by more than `slack` and
 * their own jitter. Otherwise the rate changes, and each side of the worst one gets its own line.
 */
static void straighten(struct film_clock *clock, int first, int last, double slack)
{
    if (last - first + 1 < FEWEST_STEADY) {
        return;
    }
    double *times = clock->times, count = 0, jitter = 0, worst = 0;
    struct regression line = {.terms = 2};
    for (int i = first; i <= last; i++) {
        count += clock->counts[i];
        regression_add(&line, (double[]){1, count}, times[i]);
    }
    regression_solve(&line);
    double period = line.factors[1], fitted = line.factors[0];
    int corner = first, margin = (last - first) / 8;
    for (int i = first; i <= last; i++) {
        fitted += period * clock->counts[i];
        jitter += i > first ? fabs(interval_at(clock, i) - period * clock->counts[i]) : 0;
        if (fabs(times[i] - fitted) > worst) {
            worst = fabs(times[i] - fitted);
            corner = i;
        }
    }
    if (!(worst <= fmax(slack, fmin(3 * jitter / (last - first), 0.3 * period)))) {
        corner = (int)clamp(corner, first + margin, last - margin - 1);
        straighten(clock, first, corner, slack);
        straighten(clock, corner + 1, last, slack);
        return;
    }
    for (int i = first; i <= last; i++) {
        times[i] = (i > first ? times[i - 1] : line.factors[0]) + period * clock->counts[i];
    }
}

/* How the bands move into this frame, in spacings: NAN unless both frames have them. */
struct stride {
    vec2 shift;
    double turn, size;
};

static struct stride stride_into(const struct following *following, int frame)
{
    if (frame < 1 || frame >= following->frame_count || !following->chosen[frame] ||
        !following->chosen[frame - 1]) {
        return (struct stride){.size = NAN};
    }
    const struct band_pair *from = following->chosen[frame - 1], *to = following->chosen[frame];
    vec2 span = vec2_scale(to->span, vec2_dot(from->span, to->span) < 0 ? -1 : 1);
    vec2 shift = vec2_scale(vec2_sub(to->middle, from->middle), 1 / following->spacing);
    double turn = portable_atan2(vec2_cross(from->span, span), vec2_dot(from->span, span));
    return (struct stride){shift, turn, sqrt(vec2_dot(shift, shift) + square(turn))};
}

/* A moving bottle cannot stop dead and go on as before, so such frames are repeats. Slow motion
 * proves little: they count only if one of them lies in fast motion. Returns how many there are. */
static int find_repeats(const struct following *following, bool *is_repeat)
{
    const double still = 0.2, fast = 0.08;
    int count = 0;
    bool is_sure = false;
    for (int i = 2; i < following->frame_count; i++) {
        double before = stride_into(following, i - 1).size, most = 0;
        int end = i;
        for (; end < i + LONGEST_HOLD &&
               stride_into(following, end).size < fmin(still * before, 2 * SLOWEST_STRIDE);
             end++) {
            most = fmax(most, stride_into(following, end).size);
        }
        double after = stride_into(following, end).size;
        if (before > SLOWEST_STRIDE && after > SLOWEST_STRIDE && most < still * after) {
            for (; i < end; i++, count++) {
                is_repeat[i] = true;
                is_sure |= fmin(before, after) > fast;
            }
        }
    }
    return is_sure ? count : 0;
}

/* A fast stride that is just two or more of those on each side spans as many frames. */
static double count_by_motion(const struct following *following, const bool *is_repeat, int frame)
{
    int previous = frame - 1, next = frame + 1;
    while (is_repeat[previous]) {
        previous--;
    }
    while (is_repeat[next]) {
        next++;
    }
    struct stride a = stride_into(following, previous), b = stride_into(following, next),
                  own = stride_into(following, frame);
    double count = round(2 * own.size / (a.size + b.size));
    vec2 shift = vec2_add_scaled(own.shift, vec2_add(a.shift, b.shift), -count / 2);
    double turn = own.turn - count / 2 * (a.turn + b.turn);
    double usual = (a.size + b.size) / 2, miss = sqrt(vec2_dot(shift, shift) + square(turn));
    bool is_even = usual > 0.02 && fabs(a.size - b.size) < 0.7 * usual;
    return is_even && count > 1 && miss < 0.3 * usual ? count : 1;
}

/* If nearly all of the `odd` counts from `first` to `last` recur in a cycle, it holds where the
 * bottle is too slow to show it, too. */
static bool extend_pattern(struct film_clock *clock, const struct following *following, int first,
                           int last, int odd)
{
    for (int cycle = 2; cycle <= LONGEST_HOLD && 2 * cycle <= last - first; cycle++) {
        double pattern[LONGEST_HOLD];
        int explained = 0, filmed = 0;
        for (int phase = 0; phase < cycle; phase++) {
            int votes[3] = {0}, all = 0;
            bool moves = false;
            for (int i = first + phase; i <= last; i += cycle, all++) {
                votes[(int)fmin(clock->counts[i], 2)]++;
                moves |= stride_into(following, i).size > 2 * SLOWEST_STRIDE;
            }
            int count = !moves && votes[0] > 0 ? 0 : 2 * votes[2] > all ? 2 : 1;
            pattern[(first + phase) % cycle] = count;
            filmed += count;
            explained += count == 1 ? 0 : votes[count];
        }
        if (filmed > 0 && explained >= 0.9 * odd) {
            for (int i = 1; i < clock->frames; i++) {
                clock->counts[i] = pattern[i % cycle];
            }
            return true;
        }
    }
    return false;
}

/* A change of rate repeats or skips frames all through, and the stamps are right only on average. A
 * few are accidents, which put all later frames out. `period` is the file's. */
static void heed_motion(struct film_clock *clock, const struct following *following,
                        bool *is_repeat, double period, struct buffer *notes)
{
    int repeats = find_repeats(following, is_repeat), skips = 0, first = 0, last = 0;
    for (int i = 1; i < clock->frames; i++) {
        is_repeat[i] &= repeats > 0;
    }
    for (int i = 1; i < clock->frames; i++) {
        double count = is_repeat[i] ? 0 : count_by_motion(following, is_repeat, i);
        if (count == 0 || (count > 1 && interval_at(clock, i) < LOST_FRAME * period)) {
            clock->counts[i] = count;
            skips += count > 1;
            first = first > 0 ? first : i;
            last = i;
        }
    }
    bool is_converted = repeats + skips > MOST_ACCIDENTS;
    if (is_converted && extend_pattern(clock, following, first, last, repeats + skips)) {
        first = 1;
        last = clock->frames - 1;
        repeats = skips = 0;
        for (int i = first; i <= last; i++) {
            repeats += clock->counts[i] == 0;
            skips += clock->counts[i] > 1;
        }
    }
    double shift = 0;
    for (int i = first; first > 0 && i < clock->frames; i++) {
        if (!is_converted && i <= last && interval_at(clock, i) + shift < LOST_FRAME * period) {
            shift += (clock->counts[i] - 1) * period;
        }
        clock->times[i] = clock->counts[i] == 0 ? clock->times[i - 1] : clock->times[i] + shift;
    }
    if (is_converted) {
        straighten(clock, first - 1, last, 0.7 * period);
    }
    if (repeats > 0) {
        buffer_printf(notes, "dropped %d repeated frame%s\n", repeats, repeats == 1 ? "" : "s");
    }
    if (skips > 0) {
        buffer_printf(notes,
                      "allowed for frames that its motion shows to be missing, in %d place%s\n",
                      skips, skips == 1 ? "" : "s");
    }
}

/* The median time of one of the camera's frames. */
static double period_of(const struct film_clock *clock, double *scratch)
{
    int count = 0;
    for (int i = 1; i < clock->frames; i++) {
        if (clock->counts[i] > 0) {
            scratch[count++] = interval_at(clock, i) / clock->counts[i];
        }
    }
    return values_quantile(scratch, count, 0.5);
}

enum status clock_set(double *times, const struct following *following, const struct video *video,
                      const struct track_options *options, struct buffer *notes,
                      struct error *error)
{
    size_t frames = (size_t)following->frame_count;
    double *scratch = calloc(frames + 1, 2 * sizeof *scratch + sizeof(bool));
    if (!scratch) {
        return FAIL_MEMORY(error);
    }
    struct film_clock clock = {times, scratch + frames, following->frame_count};
    for (int i = 2; i < clock.frames; i++) {
        clock.counts[i] = fmax(count_by_stamps(&clock, i), 1);
    }
    /* Android lengthens the first frame, to keep in step with the sound. */
    times[0] = times[1] - period_of(&clock, scratch);
    clock.counts[1] = 1;
    straighten(&clock, 0, clock.frames - 1,
               fmin(2 * video->time_base, 0.3 * interval_at(&clock, 1)));
    double period = period_of(&clock, scratch), tagged = video->facts.capture_rate;
    heed_motion(&clock, following, (bool *)(scratch + 2 * frames), period, notes);

    bool is_told = options->fps > 0 || options->slow > 0;
    bool is_tagged = !is_told && tagged >= SLOWEST_TAGGED && tagged * period > 1.5;
    double slow = is_tagged ? tagged * period : options->slow > 0 ? options->slow : 1;
    double start = times[0], count = 0;
    times[0] = 0;
    for (int i = 1; i < clock.frames; i++) {
        count += clock.counts[i];
        double time = options->fps > 0 ? count / options->fps : (times[i] - start) / slow;
        times[i] = clock.counts[i] > 0 ? fmax(time, times[i - 1]) : times[i - 1];
    }
    int midway = (int)fmax(following->surest_frame, 1);
    while (clock.counts[midway] == 0 && midway + 1 < clock.frames) {
        midway++;
    }
    double rate = clock.counts[midway] / interval_at(&clock, midway);
    free(scratch);
    buffer_printf(notes, "filmed at %.0f frames a second, by %s%s\n", rate,
                  is_tagged          ? "the file's slow-motion tag"
                  : options->fps > 0 ? "--fps"
                  : is_told          ? "--slow"
                                     : "the file's clock",
                  !is_told && rate < 61 ? "; if it plays in slow motion, give --fps or --slow"
                                        : "");
    return STATUS_OK;
}
