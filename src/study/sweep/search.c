/* Most of a range never lands, and a miss does not say how far off it was. But the touchdown angle
 * is smooth, so a few throws show where the bottle comes down nearly upright. Candidates are placed
 * only there, and compete by successive halving: throw each, drop the worse half, throw again. */
#include "study/sweep/search.h"

#include "base/maths.h"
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

/* In candidates, which are 3 degrees of lean apart if the range holds one whole turn. */
static const double SMOOTHING = 1.5;

struct candidate {
    double value;
    double lean; /* expected at touchdown, 0 to pi */
    int throws, upright;
};

struct search {
    const struct sweep_plan *plan;
    int cell, jobs;
    struct search_client client;
    int seeds_used;
    double angles[AIMING_THROWS];            /* at touchdown; NAN if there was none */
    struct candidate candidates[CANDIDATES]; /* in the order of the range */
    struct candidate *playing[CANDIDATES];   /* in this round; NULL while aiming */
};

/* Each throw gets a seed of its own, beyond those that a plan can have. */
static bool choose(void *context, struct planned_throw *throw)
{
    struct search *search = context;
    throw->attempt = MAX_SWEEP_THROWS + search->seeds_used++;
    return !search->client.should_stop(search->client.context);
}

static enum status take(void *context, struct planned_throw throw, const struct outcome *outcome,
                        struct error *error)
{
    (void)error;
    struct search *search = context;
    struct candidate *candidate = search->playing[throw.cell];
    if (!candidate) {
        search->angles[throw.cell] = outcome->touched ? outcome->touchdown_angle : NAN;
    } else if (!outcome->unstable) {
        candidate->throws++;
        candidate->upright += outcome->phase == PHASE_UPRIGHT;
    }
    search->client.count_throw(search->client.context);
    return STATUS_OK;
}

static bool should_pause(void *context)
{
    const struct search_client *client = &((struct search *)context)->client;
    return client->should_stop(client->context);
}

static enum status throw_all(struct search *search, const struct sweep_plan *round,
                             struct error *error)
{
    struct runner_client client = {round, search, choose, take, should_pause};
    return runner_run(client, search->jobs, error);
}

/* `share` runs from 0 to 1 over the range, here and below. */
static double value_at(const struct search *search, double share)
{
    const struct sweep_axis *range = &search->plan->searched;
    double value = range->first + share * (range->last - range->first);
    return clamp(round_to_digits(value, KEPT_DIGITS), range->first, range->last);
}

/* Evenly over the range, by a steady hand. */
static enum status aim(struct search *search, struct error *error)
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

static double lean_at(const struct search *search, double share)
{
    double along = share * (AIMING_THROWS - 1);
    int before = (int)fmin(along, AIMING_THROWS - 2);
    const double *angles = search->angles + before;
    double angle = angles[0] + (along - before) * (angles[1] - angles[0]);
    return isnan(angle) ? PI : fabs(wrap_angle(angle));
}

/* Evenly over the parts of the range that come down nearly upright; over all of it if none does. */
static void place_candidates(struct search *search)
{
    int steps[FINE_STEPS + 1], count = 0;
    for (int pass = 0; pass < 2 && count == 0; pass++) {
        for (int step = 0; step <= FINE_STEPS; step++) {
            if (pass > 0 || lean_at(search, (double)step / FINE_STEPS) <= WIDEST_LEAN) {
                steps[count++] = step;
            }
        }
    }
    for (int i = 0; i < CANDIDATES; i++) {
        int step = steps[i * (count - 1) / (CANDIDATES - 1)];
        double share = (double)step / FINE_STEPS;
        search->candidates[i] =
            (struct candidate){.value = value_at(search, share), .lean = lean_at(search, share)};
    }
}

/* A few throws say little, so the neighbours' count too, with Gaussian weights (Nadaraya and
 * Watson's estimate). One imagined miss makes the well tried win over the barely tried. Where
 * nothing has landed, the least lean wins. */
static double score_of(const struct search *search, int index)
{
    double upright = 0, throws = 1;
    for (int i = 0; i < CANDIDATES; i++) {
        double weight = portable_exp(-square((i - index) / SMOOTHING) / 2);
        upright += weight * search->candidates[i].upright;
        throws += weight * search->candidates[i].throws;
    }
    return upright / throws - 1e-6 * search->candidates[index].lean;
}

/* Leaves so many candidates in play, the best first. One that was dropped may come back. */
static void select_best(struct search *search, int count)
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
        search->playing[place] = &search->candidates[best];
        scores[best] = -INFINITY;
    }
}

static enum status play_round(struct search *search, int candidates, int throws,
                              struct error *error)
{
    select_best(search, candidates);
    double values[CANDIDATES];
    for (int i = 0; i < candidates; i++) {
        values[i] = search->playing[i]->value;
    }
    struct sweep_plan round = plan_of_cell(search->plan, search->cell, values, candidates);
    round.throws = throws;
    return throw_all(search, &round, error);
}

enum status search_best(const struct sweep_plan *plan, int cell, struct search_client client,
                        int jobs, double *best, struct error *error)
{
    struct search search = {.plan = plan, .cell = cell, .jobs = jobs, .client = client};
    TRY(aim(&search, error));
    place_candidates(&search);
    for (int i = 0; i < COUNT_OF(ROUNDS); i++) {
        TRY(play_round(&search, ROUNDS[i].candidates, ROUNDS[i].throws, error));
    }
    select_best(&search, 1);
    *best = search.playing[0]->value;
    return STATUS_OK;
}
