/* Most of a range never lands, and a miss does not say how far off it was. But the touchdown angle
 * is smooth, so a few throws show where the bottle comes down nearly upright. Candidates are placed
 * only there, and compete by successive halving: throw each, drop the worse half, throw again. */
#include "study/sweep/search.h"

#include "study/sweep/runner.h"

enum {
    AIMING_THROWS = 8,
    CANDIDATES = 32,
    FINE_STEPS = 2048, /* at which the touchdown angle is interpolated */
    KEPT_DIGITS = 5,   /* so that a value can be typed again */
};

static const struct {
    int candidates, throws; /* of each */
} ROUNDS[] = {{CANDIDATES, 1}, {16, 1}, {8, 2}, {4, 4}};

static const double WIDEST_LEAN = 45 * DEGREE;

/* The widths of two Gaussian weights: over candidates, which are 3 degrees apart if the range holds
 * one whole turn, and over touchdown angles. */
static const double NEIGHBOURS = 3, NEARBY_ANGLE = 2 * DEGREE;

struct candidate {
    double value;
    double angle; /* expected at touchdown; NAN if that is not known */
};

struct search_throw {
    bool counts; /* it has been made, and was stable */
    int candidate;
    double angle; /* at touchdown; NAN if there was none */
    bool upright;
};

struct best_search {
    const struct sweep_plan *plan;
    int cell, jobs;
    struct search_client client;
    struct candidate candidates[CANDIDATES];   /* in the order of the range */
    int playing[CANDIDATES];                   /* those of this round */
    struct search_throw throws[SEARCH_THROWS]; /* the aiming throws come first */
    int started;
};

/* Each throw gets a seed of its own, beyond those that a plan can have. */
static bool choose(void *context, struct planned_throw *throw)
{
    struct best_search *search = context;
    throw->attempt = MAX_SWEEP_THROWS + search->started++;
    return !search->client.should_stop(search->client.context);
}

static enum status take(void *context, struct planned_throw throw, const struct outcome *outcome,
                        struct error *error)
{
    (void)error;
    struct best_search *search = context;
    search->throws[throw.attempt - MAX_SWEEP_THROWS] = (struct search_throw){
        .counts = !outcome->unstable,
        .candidate = search->playing[throw.cell],
        .angle = outcome->touched ? outcome->touchdown_angle : NAN,
        .upright = outcome->phase == PHASE_UPRIGHT,
    };
    search->client.count_throw(search->client.context);
    return STATUS_OK;
}

static bool should_pause(void *context)
{
    const struct search_client *client = &((struct best_search *)context)->client;
    return client->should_stop(client->context);
}

static enum status throw_all(struct best_search *search, const struct sweep_plan *round,
                             struct error *error)
{
    struct runner_client client = {round, search, choose, take, should_pause};
    return runner_run(client, search->jobs, error);
}

/* `share` runs from 0 to 1 over the range, here and below. */
static double value_at(const struct best_search *search, double share)
{
    const struct sweep_axis *range = &search->plan->searched;
    double value = range->first + share * (range->last - range->first);
    return clamp(round_to_digits(value, KEPT_DIGITS), range->first, range->last);
}

/* Evenly over the range, by a steady hand. */
static enum status aim(struct best_search *search, struct error *error)
{
    double values[AIMING_THROWS];
    for (int i = 0; i < AIMING_THROWS; i++) {
        values[i] = value_at(search, (double)i / (AIMING_THROWS - 1));
    }
    struct sweep_plan round = plan_of_cell(search->plan, search->cell, values, AIMING_THROWS);
    round.throws = 1;
    round.scatter_count = 0;
    return throw_all(search, &round, error);
}

static double angle_at(const struct best_search *search, double share)
{
    double along = share * (AIMING_THROWS - 1);
    int before = (int)fmin(along, AIMING_THROWS - 2);
    const struct search_throw *pair = search->throws + before;
    return pair[0].angle + (along - before) * (pair[1].angle - pair[0].angle);
}

static double lean_of(double angle)
{
    return isnan(angle) ? PI : fabs(wrap_angle(angle));
}

/* Evenly over the parts of the range that come down nearly upright; over all of it if none does. */
static void place_candidates(struct best_search *search)
{
    int steps[FINE_STEPS + 1], count = 0;
    for (int pass = 0; pass < 2 && count == 0; pass++) {
        for (int step = 0; step <= FINE_STEPS; step++) {
            if (pass > 0 || lean_of(angle_at(search, (double)step / FINE_STEPS)) <= WIDEST_LEAN) {
                steps[count++] = step;
            }
        }
    }
    for (int i = 0; i < CANDIDATES; i++) {
        int step = steps[i * (count - 1) / (CANDIDATES - 1)];
        double share = (double)step / FINE_STEPS;
        search->candidates[i] =
            (struct candidate){.value = value_at(search, share), .angle = angle_at(search, share)};
    }
}

/* 0 for NAN. */
static double bell(double sigmas)
{
    return fabs(sigmas) < 6 ? portable_exp(-square(sigmas) / 2) : 0;
}

/* The weighted share of the throws near this touchdown angle that landed, or 0 if none was near
 * (Nadaraya and Watson's estimate). */
static double chance_at(const struct best_search *search, const double *weights, double angle)
{
    double upright = 0, all = 1e-3;
    for (int i = AIMING_THROWS; i < SEARCH_THROWS; i++) {
        double weight = weights[i] * bell((search->throws[i].angle - angle) / NEARBY_ANGLE);
        upright += weight * search->throws[i].upright;
        all += weight;
    }
    return upright / all;
}

/* A candidate's own few verdicts say little. But a verdict depends mostly on the touchdown angle.
 * So ask of each neighbour's throw: at what angle would this candidate have come down with the same
 * error of the hand, and do throws land there? One imagined miss makes the well tried win over the
 * barely tried. Where nothing has landed, the least lean wins. */
static double score_of(const struct best_search *search, int index)
{
    double weights[SEARCH_THROWS] = {0};
    for (int i = AIMING_THROWS; i < SEARCH_THROWS; i++) {
        const struct search_throw *throw = &search->throws[i];
        weights[i] = throw->counts ? bell((throw->candidate - index) / NEIGHBOURS) : 0;
    }
    double expected = search->candidates[index].angle, upright = 0, all = 1;
    for (int i = AIMING_THROWS; i < SEARCH_THROWS; i++) {
        const struct search_throw *throw = &search->throws[i];
        double shift = expected - search->candidates[throw->candidate].angle;
        double angle = throw->angle + (isnan(shift) ? 0 : shift);
        upright += weights[i] > 0 ? weights[i] * chance_at(search, weights, angle) : 0;
        all += weights[i];
    }
    return upright / all - 1e-6 * lean_of(expected);
}

/* Leaves so many candidates in play, the best first. One that was dropped may come back. */
static void select_best(struct best_search *search, int count)
{
    double scores[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++) {
        scores[i] = score_of(search, i);
    }
    for (int place = 0; place < count; place++) {
        int best = 0;
        for (int i = 1; i < CANDIDATES; i++) {
            best = scores[i] > scores[best] ? i : best;
        }
        search->playing[place] = best;
        scores[best] = -INFINITY;
    }
}

static enum status play_round(struct best_search *search, int candidates, int throws,
                              struct error *error)
{
    select_best(search, candidates);
    double values[CANDIDATES];
    for (int i = 0; i < candidates; i++) {
        values[i] = search->candidates[search->playing[i]].value;
    }
    struct sweep_plan round = plan_of_cell(search->plan, search->cell, values, candidates);
    round.throws = throws;
    return throw_all(search, &round, error);
}

enum status search_best(const struct sweep_plan *plan, int cell, struct search_client client,
                        int jobs, double *best, struct error *error)
{
    struct best_search search = {.plan = plan, .cell = cell, .jobs = jobs, .client = client};
    TRY(aim(&search, error));
    place_candidates(&search);
    for (int i = 0; i < COUNT_OF(ROUNDS); i++) {
        TRY(play_round(&search, ROUNDS[i].candidates, ROUNDS[i].throws, error));
    }
    select_best(&search, 1);
    *best = search.candidates[search.playing[0]].value;
    return STATUS_OK;
}
