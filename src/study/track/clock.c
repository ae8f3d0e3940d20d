/* A camera films at a steady rate, but its file need not show that. Stamps are rounded or late,
 * frames are lost, and a change of rate repeats or skips some. So this counts the camera's frames,
 * by the stamps and by the bottle's motion, and fits a straight line of time to that count. */
#include "study/track/stages.h"

enum {
    NEIGHBOURS = 8,     /* intervals on each side, that show the usual one */
    LONGEST_CYCLE = 32, /* frames */
    FEWEST_STEADY = 5,  /* frames that are worth a line */
};

static const double LOST_FRAME = 1.6;           /* usual intervals; rounded stamps give up to 1.5 */
static const double JITTER = 0.01, FAST = 0.08; /* strides, in spacings of the bands */
static const double SLOWEST_TAGGED = 100;       /* frames a second. Phones tag ordinary clips too */

struct film_clock {
    double *times;
    double *counts;  /* of the camera's frames, from the frame before to this one */
    double *scratch; /* room for one more than the frames */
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
    int first = (int)fmax(frame - NEIGHBOURS, 1);
    int count = (int)fmin(frame + NEIGHBOURS + 1, clock->frames) - first;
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

/* A change of rate repeats or skips frames in a cycle. Summed over the cycles, each place in it
 * then has a whole multiple of one distance, which counts its frames: also where the bottle is
 * still. */
static bool count_by_cycle(struct film_clock *clock, const double *strides, int cycle)
{
    double sums[LONGEST_CYCLE] = {0}, most = 0, unit = INFINITY;
    int moving = 0;
    for (int i = 1; i < clock->frames; i++) {
        if (strides[i] > JITTER) {
            most = fmax(most, sums[i % cycle] += strides[i]);
            moving++;
        }
    }
    for (int i = 0; i < cycle; i++) {
        unit = sums[i] > most / 3 ? fmin(unit, sums[i]) : unit;
    }
    int filmed = 0;
    bool is_whole = true, is_even = true;
    for (int i = 0; i < cycle; i++) {
        double count = round(sums[i] / unit);
        is_whole &= fabs(sums[i] / unit - count) < (count > 0 ? 0.2 : 0.05);
        is_even &= count == 1;
        filmed += count > 0;
    }
    bool is_found = is_whole && !is_even && filmed > 0 && moving >= 5 * filmed;
    for (int i = 1; is_found && i < clock->frames; i++) {
        clock->counts[i] = round(sums[i % cycle] / unit);
    }
    return is_found;
}

/* A fast bottle cannot stop dead and go on as before, so such frames are repeats. If it then leaps,
 * they stand for frames that were lost. */
static bool count_stops(struct film_clock *clock, const double *strides)
{
    bool is_found = false;
    for (int i = 2; i < clock->frames; i++) {
        int end = i;
        while (strides[i - 1] > FAST && end < i + LONGEST_CYCLE && strides[end] < JITTER) {
            end++;
        }
        if (end > i && strides[end] > FAST) {
            clock->counts[end] = clamp(round(strides[end] / strides[i - 1]), 1, end - i + 1);
            for (is_found = true; i < end; i++) {
                clock->counts[i] = 0;
            }
        }
    }
    return is_found;
}

/* Once frames are repeated or skipped, the stamps are right only on average. `period` is the
 * file's. */
static void heed_motion(struct film_clock *clock, const struct following *following, double period,
                        struct buffer *notes)
{
    double *strides = clock->scratch;
    for (int i = 1; i <= clock->frames; i++) {
        bool is_seen = i < clock->frames && following->chosen[i - 1] && following->chosen[i];
        strides[i] = is_seen ? distance_between(following->chosen[i - 1], following->chosen[i])
                             : (double)NAN;
    }
    bool is_found = false;
    for (int cycle = LONGEST_CYCLE; cycle > 1 && !is_found; cycle--) {
        is_found = count_by_cycle(clock, strides, cycle);
    }
    if (!is_found && !count_stops(clock, strides)) {
        return;
    }
    int repeats = 0;
    for (int i = 1; i < clock->frames; i++) {
        repeats += clock->counts[i] == 0;
        clock->times[i] = clock->times[clock->counts[i] == 0 ? i - 1 : i];
    }
    straighten(clock, 0, clock->frames - 1, 0.7 * period);
    if (repeats > 0) {
        buffer_printf(notes, "dropped %d repeated frame%s\n", repeats, repeats == 1 ? "" : "s");
    } else {
        buffer_add(notes,
                   "its motion shows that a change of rate left frames out: allowed for them\n");
    }
}

/* The median time of one of the camera's frames. */
static double period_of(const struct film_clock *clock)
{
    int count = 0;
    for (int i = 1; i < clock->frames; i++) {
        if (clock->counts[i] > 0) {
            clock->scratch[count++] = interval_at(clock, i) / clock->counts[i];
        }
    }
    return values_quantile(clock->scratch, count, 0.5);
}

void clock_set(double *times, const struct following *following, const struct video *video,
               const struct track_options *options, struct buffer *notes)
{
    int frames = following->frame_count;
    struct film_clock clock = {times, following->scratch, following->scratch + frames, frames};
    for (int i = 0; i < clock.frames; i++) {
        clock.counts[i] = i < 2 ? 0 : fmax(count_by_stamps(&clock, i), 1);
    }
    /* Android lengthens the first frame, to keep in step with the sound. */
    times[0] = times[1] - period_of(&clock);
    clock.counts[1] = 1;
    straighten(&clock, 0, clock.frames - 1,
               fmin(2 * video->time_base, 0.3 * interval_at(&clock, 1)));
    double period = period_of(&clock), tagged = video->facts.capture_rate;
    heed_motion(&clock, following, period, notes);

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
    const char *source = is_tagged ? "the file's slow-motion tag" : "the file's clock";
    const char *doubt = rate < 61 ? "; if it plays in slow motion, give --fps or --slow" : "";
    buffer_printf(notes, "filmed at %.0f frames a second, by %s%s\n", rate,
                  is_told ? (options->fps > 0 ? "--fps" : "--slow") : source, is_told ? "" : doubt);
}
