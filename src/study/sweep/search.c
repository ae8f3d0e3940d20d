/* Most of the ranges never land, and a verdict alone says little. So every throw also teaches two
 * smooth models: the touchdown angle that a release gives, and the chance to land from that angle.
 * With the hand's scatter they predict any release's rate, and the next round throws where that is
 * highest. */
#include "study/sweep/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "study/sweep/runner.h"
#include "table/table.h"

enum {
    LEAST_ROUND = 8, /* throws */
    MOST_ROUNDS = 12,
    KEPT_DIGITS = 4, /* so that a value can be typed again */
};

/* How far a model stays smooth: along a parameter, as a share of its range, and along the lean. */
struct smoothness {
    double share, lean;
};

/* The flight changes slowly with the release, but a little more forward speed can spoil a landing.
 */
static const struct smoothness OF_ANGLE = {0.8, INFINITY}, OF_VERDICT = {0.35, 11 * DEGREE};
static const double SEED_NOISE = 2 * DEGREE;    /* of the touchdown angle */
static const double HOPEFUL_LEAN = 20 * DEGREE; /* within which an untried throw may well land */
static const double STRAY_ANGLE = 30 * DEGREE;  /* from the model: that throw clipped the table */
static const double VERDICT_NOISE = 1.2;        /* over the spread of the chance itself */
static const double ODDNESS_COST = 0.04;        /* of the rate: one point at the end of a range */

/* A release, with each searched value as a share of its range, and how it comes down. */
struct release {
    double shares[MAX_AXES];
    double lean;
};

struct search_throw {
    struct release release; /* as scattered */
    double angle;           /* at touchdown; NAN if there was none */
    bool upright;
    double angle_weight, verdict_weight; /* in the two models */
};

struct search {
    const struct sweep_plan *plan;
    int cell, keys;
    struct search_client client;
    struct random random;
    struct search_throw throws[MAX_TRIES];
    struct sweep_plan *round; /* one plan for each of its throws */
    int done;                 /* before this round */
    double mean_angle, noise; /* of the touchdown angles, about their model */
    double hope;              /* the chance that is assumed for an untried, upright touchdown */
    double matrix[MAX_TRIES * MAX_TRIES], vector[MAX_TRIES];
};

static const struct sweep_axis *range_of(const struct search *search, int key)
{
    return &search->plan->axes[search->plan->axis_count + key];
}

static void values_of(const struct search *search, const struct release *release, double *values)
{
    for (int k = 0; k < search->keys; k++) {
        const struct sweep_axis *range = range_of(search, k);
        double value = range->first + release->shares[k] * (range->last - range->first);
        values[k] = clamp(round_to_digits(value, KEPT_DIGITS), range->first, range->last);
    }
}

/* The hand's standard deviation there, as a share of the range. */
static double scatter_of(const struct search *search, const struct release *release, int key)
{
    const struct sweep_axis *range = range_of(search, key);
    double span = range->last - range->first, value = range->first + release->shares[key] * span;
    for (int s = 0; s < search->plan->scatter_count; s++) {
        const struct sweep_scatter *scatter = &search->plan->scatters[s];
        if (strcmp(scatter->name, range->name) == 0) {
            return scatter->sigma * (scatter->relative ? fabs(value) : 1) / span;
        }
    }
    return 0;
}

/* Both models are Gaussian processes with this kernel (Rasmussen and Williams, 2006, chapter 2). */
static double likeness(const struct search *search, const struct release *a,
                       const struct release *b, struct smoothness smooth)
{
    double distance = square((a->lean - b->lean) / smooth.lean);
    for (int k = 0; k < search->keys; k++) {
        distance += square((a->shares[k] - b->shares[k]) / smooth.share);
    }
    return distance < 40 ? portable_exp(-distance / 2) : 0;
}

/* Turns what the throws showed, in `vector`, into their weights. */
static void solve(struct search *search, struct smoothness smooth, const double *noises)
{
    int count = search->done;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j <= i; j++) {
            search->matrix[i * count + j] = search->matrix[j * count + i] =
                likeness(search, &search->throws[i].release, &search->throws[j].release, smooth);
        }
        search->matrix[i * count + i] += square(noises[i]);
    }
    linear_solve(count, search->matrix, search->vector);
}

/* With its slope along each share. */
static double angle_at(const struct search *search, const struct release *release, double *slopes)
{
    double angle = search->mean_angle;
    memset(slopes, 0, MAX_AXES * sizeof *slopes);
    for (const struct search_throw *t = search->throws; t < search->throws + search->done; t++) {
        double part = t->angle_weight * likeness(search, release, &t->release, OF_ANGLE);
        angle += part;
        for (int k = 0; k < search->keys; k++) {
            slopes[k] +=
                part * (t->release.shares[k] - release->shares[k]) / square(OF_ANGLE.share);
        }
    }
    return angle;
}

/* Each pass trusts a throw less the further it lies from the last pass's model. */
static void fit_angles(struct search *search)
{
    double noises[MAX_TRIES] = {0}, misses[MAX_TRIES] = {0}, sorted[MAX_TRIES] = {0},
           slopes[MAX_AXES];
    int count = search->done, known = 0;
    for (int i = 0; i < count; i++) {
        sorted[known] = search->throws[i].angle;
        known += !isnan(sorted[known]);
    }
    double spread = fmax(values_spread(sorted, (size_t)known) / 2, HOPEFUL_LEAN);
    search->mean_angle = known > 0 ? values_quantile(sorted, known, 0.5) : 0;
    search->noise = spread / 10;
    for (int pass = 0; pass < 4; pass++) {
        for (int i = 0; i < count; i++) {
            double angle = search->throws[i].angle;
            search->vector[i] = isnan(angle) ? 0 : angle - search->mean_angle;
            noises[i] = isnan(angle) ? 1e3 : fmax(search->noise, misses[i]) / spread;
        }
        solve(search, OF_ANGLE, noises);
        for (int i = 0; i < count; i++) {
            search->throws[i].angle_weight = search->vector[i];
        }
        known = 0;
        for (int i = 0; i < count; i++) {
            const struct search_throw *throw = &search->throws[i];
            sorted[known] = misses[i] =
                fabs(throw->angle - angle_at(search, &throw->release, slopes));
            known += !isnan(misses[i]);
        }
        /* The median miss of a normal distribution is 0.67 of its standard deviation. */
        search->noise =
            fmax(SEED_NOISE, known > 0 ? values_quantile(sorted, known, 0.5) / 0.67 : 0);
    }
}

/* The chance that is assumed before any throw, for leans that are scattered by `blur`. */
static double hope_at(const struct search *search, double lean, double blur)
{
    double variance = square(HOPEFUL_LEAN) + square(blur);
    return search->hope * HOPEFUL_LEAN / sqrt(variance) *
           portable_exp(-square(lean) / variance / 2);
}

/* A throw that strayed, or was never made, counts as a miss at the lean that it should have had. */
static void fit_verdicts(struct search *search)
{
    double noises[MAX_TRIES] = {0}, slopes[MAX_AXES];
    for (int i = 0; i < search->done; i++) {
        struct search_throw *throw = &search->throws[i];
        double expected = angle_at(search, &throw->release, slopes);
        bool flew = fabs(throw->angle - expected) < fmax(STRAY_ANGLE, 3 * search->noise);
        throw->release.lean = wrap_angle(flew ? throw->angle : expected);
        search->vector[i] = (flew && throw->upright) - hope_at(search, throw->release.lean, 0);
        noises[i] = VERDICT_NOISE;
    }
    solve(search, OF_VERDICT, noises);
    for (int i = 0; i < search->done; i++) {
        search->throws[i].verdict_weight = search->vector[i];
    }
}

/* The hand's scatter blurs the lean, which only widens each Gaussian of the model. Among equals,
 * the middle of the ranges wins, and where nothing lands, the least lean. */
static double predicted_rate(const struct search *search, const struct release *release,
                             const double *slopes)
{
    double variance = square(search->noise), oddness = square(release->lean);
    for (int k = 0; k < search->keys; k++) {
        variance += square(slopes[k] * scatter_of(search, release, k));
        oddness += square(release->shares[k] - 0.5);
    }
    struct smoothness blurred = {OF_VERDICT.share, sqrt(square(OF_VERDICT.lean) + variance)};
    double learnt = 0;
    for (const struct search_throw *t = search->throws; t < search->throws + search->done; t++) {
        learnt += t->verdict_weight * likeness(search, release, &t->release, blurred);
    }
    return hope_at(search, release->lean, sqrt(variance)) +
           learnt * OF_VERDICT.lean / blurred.lean - ODDNESS_COST * oddness;
}

/* Moves the release until it comes down at that lean, or as near as the ranges allow, by damped
 * steps of Newton's method. Returns its predicted rate. */
static double aim(const struct search *search, struct release *release, double lean)
{
    double slopes[MAX_AXES];
    for (int step = 0; step < 2; step++) {
        double miss = wrap_angle(lean - angle_at(search, release, slopes));
        double steepness = square(OF_VERDICT.lean);
        for (int k = 0; k < search->keys; k++) {
            steepness += square(slopes[k]);
        }
        for (int k = 0; k < search->keys; k++) {
            release->shares[k] = clamp(release->shares[k] + miss * slopes[k] / steepness, 0, 1);
        }
    }
    release->lean = wrap_angle(angle_at(search, release, slopes));
    return predicted_rate(search, release, slopes);
}

/* A random search of the models: first anywhere, and then ever nearer to the best so far. */
static struct release climb(struct search *search, int steps)
{
    struct release best = {0};
    double best_rate = -INFINITY;
    for (int step = 0; step < steps; step++) {
        double reach = square(1 - (double)step / steps);
        bool anywhere = 3 * step < steps;
        struct release next = best;
        for (int k = 0; k < search->keys; k++) {
            next.shares[k] =
                anywhere ? random_between(&search->random, 0, 1)
                         : clamp(best.shares[k] + reach * random_normal(&search->random) / 2, 0, 1);
        }
        double lean = random_normal(&search->random) * HOPEFUL_LEAN;
        double rate = aim(search, &next, anywhere ? lean : best.lean + reach * lean);
        if (rate > best_rate) {
            best = next;
            best_rate = rate;
        }
    }
    return best;
}

/* The first round covers the ranges evenly (Richtmyer's sequence). Later ones climb ever harder,
 * and aim a little off, since it is the window's edges that tell two good throws apart. */
static struct release next_release(struct search *search, int index)
{
    static const double PRIMES[MAX_AXES] = {2, 3, 5, 7, 11, 13, 17, 19};
    struct release release = {0};
    if (search->done == 0) {
        for (int k = 0; k < search->keys; k++) {
            release.shares[k] = fmod(0.5 + index * sqrt(PRIMES[k]), 1);
        }
        return release;
    }
    double progress = (double)search->done / plan_tries(search->plan);
    release = climb(search, 3 + (int)(45 * square(progress)));
    aim(search, &release, release.lean + OF_VERDICT.lean / 2 * random_normal(&search->random));
    return release;
}

/* Each throw gets a plan and a seed of its own, beyond those that a sweep can have. */
static bool choose(void *context, struct planned_throw *throw)
{
    struct search *search = context;
    throw->plan = &search->round[throw->attempt];
    throw->attempt += MAX_SWEEP_THROWS + search->done;
    return !search->client.should_stop(search->client.context);
}

static enum status take(void *context, struct planned_throw throw, const struct outcome *outcome,
                        struct error *error)
{
    struct search *search = context;
    struct search_throw *made = &search->throws[throw.attempt - MAX_SWEEP_THROWS];
    struct throw_settings settings;
    TRY(plan_throw(throw.plan, 0, throw.attempt, NULL, &settings, error));
    for (int k = 0; k < search->keys; k++) {
        const struct sweep_axis *range = range_of(search, k);
        double value = settings.values[search->plan->axis_count + k];
        made->release.shares[k] = (value - range->first) / (range->last - range->first);
    }
    made->angle = outcome->touched && !outcome->unstable ? outcome->touchdown_angle : NAN;
    made->upright = outcome->phase == PHASE_UPRIGHT;
    search->client.count_throw(search->client.context);
    return STATUS_OK;
}

static bool should_pause(void *context)
{
    const struct search_client *client = &((struct search *)context)->client;
    return client->should_stop(client->context);
}

static enum status play_round(struct search *search, int throws, int jobs, struct error *error)
{
    search->round = malloc((size_t)throws * sizeof *search->round);
    TRY(search->round ? STATUS_OK : FAIL_MEMORY(error));
    for (int i = 0; i < throws; i++) {
        double values[MAX_AXES];
        struct release release = next_release(search, i);
        values_of(search, &release, values);
        search->round[i] = plan_of_cell(search->plan, search->cell, values);
        search->round[i].throws = throws;
    }
    struct runner_client client = {search->round, search, choose, take, should_pause};
    enum status status = runner_run(client, jobs, error);
    free(search->round);
    search->done += throws;
    return status;
}

enum status search_best(const struct sweep_plan *plan, int cell, struct search_client client,
                        int jobs, double best[MAX_AXES], struct error *error)
{
    struct search *search = calloc(1, sizeof *search);
    TRY(search ? STATUS_OK : FAIL_MEMORY(error));
    search->plan = plan;
    search->cell = cell;
    search->keys = plan->searched_count;
    search->client = client;
    enum status status = STATUS_OK;
    int tries = plan_tries(plan);
    double round = fmin(4 + 4 * search->keys, floor(tries / 2.0));
    while (status == STATUS_OK && search->done < tries && !should_pause(search)) {
        status = play_round(search, (int)fmin(round, tries - search->done), jobs, error);
        round = fmax(LEAST_ROUND, floor((double)tries / MOST_ROUNDS));
        /* Hope draws throws to what is untried. The winner must stand on its evidence. */
        search->hope = search->done < tries ? 1 : 0.2;
        fit_angles(search);
        fit_verdicts(search);
    }
    struct release winner = climb(search, 600);
    values_of(search, &winner, best);
    free(search);
    return status;
}
