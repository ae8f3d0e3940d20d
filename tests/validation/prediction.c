/* Predictions of simulated throws, whose truth is known and was made at a finer resolution. The
 * bottle and its bands are given with the errors of a ruler and kitchen scales. */
#include "base/random.h"
#include "study/predict/predict.h"
#include "support/tracks.h"
#include "validation/cases.h"

enum {
    FILMED_THROWS = 96,
    SCATTERED_THROWS = 16,
    CLASSES = 3, /* of stated chance */
};

static const double BANDS[2] = {0.04, 0.15}; /* as they are given, m */

struct prediction_score {
    double rms, release_error, touchdown_error; /* degrees, ms and degrees */
    double touchdown_angle;                     /* the true one, degrees */
    double chance;
    bool landed;
};

static struct scenario draw_throw(struct random *random, int number, int droplets)
{
    struct scenario scene;
    struct error error;
    open_flip(&scene);
    require(predict_prepare(&scene, &error), &error);
    struct bottle_spec *bottle = &scene.world.bottles[0];
    scene.world.seed = 1000 + number;
    bottle->water.droplets = droplets;
    bottle->water.fill = random_between(random, 0.28, 0.38);
    bottle->throw = (struct throw_spec){.mode = THROW_SWING, .height = AUTO};
    bottle->throw.backswing = random_between(random, -40, -30) * DEGREE;
    bottle->throw.angle = random_between(random, 118, 128) * DEGREE;
    bottle->throw.spin = random_between(random, 17, 23);
    bottle->throw.up = random_between(random, 1.15, 1.6);
    bottle->throw.forward = random_between(random, -0.1, 0.3);
    return scene;
}

/* Half are thrown the other way. Some are filmed more slowly, and some play slowed. */
static struct tracking draw_tracking(struct random *random, int number)
{
    double noise = random_between(random, 0.3e-3, 1e-3);
    return (struct tracking){.every = number % 3 == 0 ? 2 : 1,
                             .point_noise = noise,
                             .angle_noise = noise / 0.12,
                             .length_scale = 1,
                             .time_scale = number % 6 == 4 ? 8 : 1,
                             .mirror = number % 2,
                             .seed = number};
}

/* Makes it the track that `bottleflip track` would give of tape at other heights than it is told.
 */
static void misplace_bands(struct table *track, double sigma, struct random *random)
{
    double low = BANDS[0] + sigma * random_normal(random),
           high = BANDS[1] + sigma * random_normal(random);
    double scale = (BANDS[1] - BANDS[0]) / (high - low);
    double offset = scale * low - BANDS[0];
    for (size_t row = 0; row < track->row_count; row++) {
        struct rotation lean = rotation_of(table_at(track, row, 1));
        track->columns[2].values[row] = scale * table_at(track, row, 2) - offset * lean.sin;
        track->columns[3].values[row] = scale * table_at(track, row, 3) + offset * lean.cos;
    }
}

static struct prediction_score score_throw(int number, int fine, int coarse)
{
    struct random random = random_seeded(2, (uint64_t)number);
    struct scenario scene = draw_throw(&random, number, fine);
    struct table track = {0};
    struct flight truth;
    struct error error;
    struct tolerances tolerances;
    require(tolerances_read(&tolerances, &scene, (const char *[]){NULL}, &error), &error);
    double deviations[MAX_TOLERANCES];
    for (int i = 0; i < tolerances.count; i++) {
        deviations[i] = random_normal(&random);
    }
    struct scenario real;
    require(scenario_copy(&real, &scene, &error), &error);
    tolerances_apply(&tolerances, deviations, &real);
    require(track_simulate(&real.world, draw_tracking(&random, number), &track, &truth, &error),
            &error);
    misplace_bands(&track, tolerances.bands, &random);
    scenario_free(&real);

    /* The prediction knows the bottle as it was measured, and not the throw or the seed. */
    scene.world.seed = 1;
    scene.world.bottles[0].water.droplets = coarse;
    scene.world.bottles[0].throw = (struct throw_spec){.height = AUTO};
    struct measured_throw throw;
    struct flight_forecast forecast;
    struct chance chance;
    struct buffer notes = {0};
    struct throw_hints hints = {AUTO, AUTO, {BANDS[0], BANDS[1]}, tolerances.bands};
    require(measured_throw_read(&throw, &scene, &track, hints, &notes, &error), &error);
    require(predict_flight(&scene, &throw, &forecast, &error), &error);
    struct chance_options options = {
        .throws = SCATTERED_THROWS, .jobs = 1, .tolerances = &tolerances};
    require(predict_chance(&scene, &throw, options, &chance, &error), &error);
    struct tally tally = chance.tally;

    forecast_free(&forecast);
    table_free(&track);
    buffer_free(&notes);
    measured_throw_free(&throw);
    scenario_free(&scene);
    return (struct prediction_score){forecast.rms / DEGREE,
                                     (throw.release - truth.release_time) * 1e3,
                                     (forecast.touchdown_angle - truth.touchdown_angle) / DEGREE,
                                     truth.touchdown_angle / DEGREE,
                                     rate_of(tally.upright, tally.throws - tally.unstable).value,
                                     truth.phase == PHASE_UPRIGHT};
}

/* The mean of the stated chances must lie in the 95 % interval of the share that landed. */
static void compare_chances(const struct prediction_score *scores)
{
    static const char *const NAMES[CLASSES] = {"under 1/3", "1/3 to 2/3", "over 2/3"};
    for (int class = 0; class < CLASSES; class ++) {
        int count = 0, landed = 0;
        double stated = 0;
        for (int i = 0; i < FILMED_THROWS; i++) {
            if ((scores[i].chance > 0.33) + (scores[i].chance > 0.67) == class) {
                count++;
                landed += scores[i].landed;
                stated += scores[i].chance;
            }
        }
        struct rate rate = rate_of(landed, count);
        if (count > 0) {
            row_begin("Stated chance %s: %d of %d landed; their mean chance", NAMES[class], landed,
                      count);
            row_between(MUST_PASS, rate.value, stated / count, rate.low, rate.high);
        }
    }
}

void validate_prediction(struct report *report, int droplets)
{
    struct prediction_score scores[FILMED_THROWS];
    double squares = 0, worst = 0, late = 0, touchdown = 0, brier = 0, landed = 0;
    curve_open(report, "prediction");
    for (int i = 0; i < FILMED_THROWS; i++) {
        struct prediction_score score = scores[i] = score_throw(i, droplets / 2, droplets / 8);
        curve_add(report, "%d %.2f %.1f %.1f %.1f %.3f %d", i, score.rms, score.release_error,
                  score.touchdown_error, score.touchdown_angle, score.chance, score.landed);
        squares += square(score.rms) / FILMED_THROWS;
        worst = fmax(worst, score.rms);
        late += score.release_error / FILMED_THROWS;
        touchdown += square(score.touchdown_error) / FILMED_THROWS;
        brier += square(score.chance - score.landed) / FILMED_THROWS;
        landed += (double)score.landed / FILMED_THROWS;
    }
    curve_close(report);
    row_begin("Predicted flight, %d simulated throws (degrees rms)", FILMED_THROWS);
    row_at_most(MUST_PASS, NAN, sqrt(squares), 6);
    row_begin("Predicted flight, the worst of them (degrees rms)");
    row_shown(NAN, worst);
    row_begin("Predicted touchdown angle (degrees rms)");
    row_shown(NAN, sqrt(touchdown));
    row_begin("Release found, mean delay (ms)");
    row_shown(NAN, late);
    compare_chances(scores);
    /* Brier (1950). The reference is the score of giving every throw the overall rate. */
    row_begin("Brier score of the stated chances");
    row_at_most(MUST_PASS, landed * (1 - landed), brier, landed * (1 - landed));
}
