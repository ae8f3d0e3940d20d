#include "study/fit/starts.h"

enum {
    MOST_OFFSETS = 2000,
    FINE_OFFSETS = 50,
    POINTS_A_PARAMETER = 12,
    MOST_POINTS = 48,
};

static const double REACH = 0.4;         /* of the survey, as a share of each parameter's size */
static const double LEAST_OVERLAP = 0.7; /* of the flight and the measurement */

/* The time offsets to try, and how many seconds of the model to compare at each. */
struct offset_search {
    struct window span, offsets;
    int intervals;
    double length;
};

/* A throw may lie anywhere in a video. Any other scene starts at its first row, or at its zero. */
static struct offset_search plan_search(const struct objective *objective, struct window span,
                                        double flight)
{
    double whole = span.to - span.from;
    struct offset_search search = {
        span, {span.from, 0}, 1, whole / 8 + fmin(fmax(span.from, 0), whole)};
    if (!isnan(flight)) {
        double overlap = LEAST_OVERLAP * fmin(flight, whole);
        search.offsets = (struct window){span.from + overlap - flight, span.to - overlap};
        double frames = (search.offsets.to - search.offsets.from) * objective->scenario.world.fps;
        search.intervals = (int)clamp(frames, 1, MOST_OFFSETS);
        search.length = flight;
    }
    if (!is_auto(objective->request->offset)) {
        search.offsets = (struct window){objective->request->offset, objective->request->offset};
        search.intervals = 1;
    }
    return search;
}

static void try_offsets(struct objective *objective, const struct offset_search *search,
                        struct window offsets, int intervals, struct start *start)
{
    for (int i = 0; i <= intervals; i++) {
        double offset = offsets.from + (offsets.to - offsets.from) * i / intervals;
        objective->window = (struct window){fmax(search->span.from, offset),
                                            fmin(search->span.to, offset + search->length)};
        double misfit = objective_misfit(objective, offset);
        if (misfit < start->misfit) {
            start->misfit = misfit;
            start->values[objective->parameter_count] = offset;
        }
    }
}

/* Gives the start the offset at which the present prediction fits best. */
static void align_clocks(struct objective *objective, const struct offset_search *search,
                         struct start *start)
{
    double *offset = &start->values[objective->parameter_count];
    start->misfit = INFINITY;
    *offset = search->offsets.from;
    try_offsets(objective, search, search->offsets, search->intervals, start);
    if (search->intervals == MOST_OFFSETS) { /* they were more than a frame apart */
        double gap = (search->offsets.to - search->offsets.from) / MOST_OFFSETS;
        try_offsets(objective, search, (struct window){*offset - gap, *offset + gap}, FINE_OFFSETS,
                    start);
    }
}

/* Multiples of the roots of primes, less their whole parts, fill a cube evenly (Weyl). Point 0 is
 * its centre: the scene as given. */
static struct start survey_point(const struct objective *objective, int point)
{
    static const double PRIMES[MAX_UNKNOWNS] = {2,  3,  5,  7,  11, 13, 17, 19,
                                                23, 29, 31, 37, 41, 43, 47, 53};
    struct start start = {0};
    for (int i = 0; i < objective->parameter_count; i++) {
        const struct unknown *unknown = &objective->unknowns[i];
        double side = 2 * fmod(0.5 + point * sqrt(PRIMES[i]), 1) - 1;
        start.values[i] =
            clamp(unknown->value + side * REACH * objective->sizes[i], unknown->low, unknown->high);
    }
    return start;
}

static void keep_if_good(struct starts *starts, struct start start)
{
    for (int i = 0; i < starts->count; i++) {
        if (start.misfit < starts->best[i].misfit) {
            struct start worse = starts->best[i];
            starts->best[i] = start;
            start = worse;
        }
    }
    if (starts->count < MAX_STARTS) {
        starts->best[starts->count++] = start;
    }
}

enum status starts_find(struct objective *objective, struct window span, double flight,
                        struct starts *starts, struct error *error)
{
    struct offset_search search = plan_search(objective, span, flight);
    int points = isnan(flight) ? 0 : POINTS_A_PARAMETER * objective->parameter_count;
    *starts = (struct starts){0};
    objective_set_duration(objective, search.length);
    for (int point = 0; point <= points && point <= MOST_POINTS; point++) {
        struct start start = survey_point(objective, point);
        enum status status = objective_predict(objective, start.values, error);
        if (status == STATUS_OK) {
            align_clocks(objective, &search, &start);
            keep_if_good(starts, start);
        } else if (point == 0 || status == STATUS_FAILED) {
            return status;
        }
    }
    return STATUS_OK;
}
