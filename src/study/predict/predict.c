#include "study/predict/predict.h"

#include <stdlib.h>

#include "base/random.h"
#include "study/sweep/runner.h"

static const double LEAST_FPS = 240;    /* the release is found to a frame */
static const double LONGEST_FLIGHT = 5; /* s */

/* The resolution alone moves the angle at touchdown by about this much (docs/validation.md), and
 * the window that lands is only four times as wide. Without it, chances come out too sure. */
static const double SOLVER_ERROR = 3 * DEGREE;

enum status predict_prepare(struct scenario *scene, struct error *error)
{
    struct world_spec *world = &scene->world;
    if (!scenario_is_throw(scene) || world->bottle_count > 1 ||
        world->body_count + world->pivot_count + world->spring_count + world->load_count > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a prediction needs a scene with one free bottle and a table, such as toss");
    }
    if (world->gravity == 0 || world->tilt != 0 || world->table.tilt != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a prediction needs gravity that pulls straight down, and a level table");
    }
    action_list_free(&scene->script);
    action_list_free(&scene->timeline);
    scene->scene.length = AUTO;
    scene->record.first = 0;
    scene->record.last = AUTO_INTEGER;
    if (is_auto(world->dt)) {
        world->fps = fmax(world->fps, LEAST_FPS);
    }
    return STATUS_OK;
}

/* It is let go at x = 0, over the scene's table. */
static enum status predict_scenario(const struct scenario *scene,
                                    const struct measured_throw *throw, struct scenario *scenario,
                                    struct error *error)
{
    const struct trajectory *trajectory = &throw->trajectory;
    vec2 base = pose_about(trajectory_at(trajectory, throw->release), (vec2){0, 0}).position;
    vec2 shift = {-base.x, scene->world.table.height - throw->table};
    struct hand_path path;
    drive_path(trajectory, throw->release, throw->release, shift, &path);
    TRY(scenario_copy(scenario, scene, error));
    hand_path_adopt(&scenario->world.bottles[0].throw, &path);
    return STATUS_OK;
}

static enum status fly(struct world *world, const struct measured_throw *throw,
                       struct flight_forecast *forecast, struct error *error)
{
    const struct bottle *bottle = &world->bottles[0];
    const struct trajectory *trajectory = &throw->trajectory;
    double start = throw->release - bottle->swing.duration, squares = 0;
    int next = trajectory_index(trajectory, throw->release);
    while (!bottle->flight.touched) {
        double time = start + world->clock.time, angle = bottle->body->now.angle;
        if (time > throw->release + LONGEST_FLIGHT) {
            return FAIL(error, STATUS_BAD_INPUT, "the model's bottle never comes down");
        }
        TRY(world_advance_frame(world, error));
        for (; !bottle->flight.touched && next < trajectory->count &&
               trajectory->at[next].time <= start + world->clock.time;
             next++) {
            const struct observation *seen = &trajectory->at[next];
            double share = (seen->time - time) * world->spec.fps;
            double predicted = angle + share * (bottle->body->now.angle - angle);
            squares += square(predicted - seen->angle);
            TRY(table_add_row(&forecast->angles, (double[]){seen->time, predicted, seen->angle},
                              error));
        }
    }
    forecast->rms = sqrt(squares / (double)forecast->angles.row_count);
    forecast->release_spin = bottle->flight.release_spin;
    forecast->touchdown_angle = bottle->flight.touchdown_angle;
    return STATUS_OK;
}

enum status predict_flight(const struct scenario *scene, const struct measured_throw *throw,
                           struct flight_forecast *forecast, struct error *error)
{
    *forecast = (struct flight_forecast){0};
    if (!table_add(&forecast->angles, "t_s") || !table_add(&forecast->angles, "theta_rad") ||
        !table_add(&forecast->angles, "measured_theta_rad")) {
        return FAIL_MEMORY(error);
    }
    struct world *world;
    TRY(predict_scenario(scene, throw, &forecast->scenario, error));
    TRY(world_create(&forecast->scenario.world, (struct world_options){0}, &world, error));
    enum status status = fly(world, throw, forecast, error);
    world_destroy(world);
    return status;
}

/* What is drawn for each throw; then come the tolerances. */
enum {
    BY_SOLVER,
    BY_RELEASE,
    BY_SCALE,
    BY_HEIGHT,
    BY_TOLERANCE,
    MOST_ERRORS = BY_TOLERANCE + MAX_TOLERANCES,
};

/* One throw that the measurements could as well have shown. */
struct variant {
    struct scenario scenario;
    struct sweep_plan plan;
    double errors[MOST_ERRORS]; /* in standard deviations */
    double touchdown_angle;     /* NAN if it had none */
};

struct ensemble {
    struct chance_options options;
    struct variant *variants;
    struct tally *tally;
};

/* A parametric bootstrap (Efron, 1979): noise like the track's own moves the smooth curve as far as
 * that curve is likely to lie from the truth. `noisy` has room for every observation. */
static enum status draw_variant(const struct scenario *scene, struct measured_throw throw,
                                const struct tolerances *tolerances, int number,
                                struct observation *noisy, struct variant *variant,
                                struct error *error)
{
    struct trajectory *trajectory = &throw.trajectory;
    struct random random = random_seeded((uint64_t)scene->world.seed, (uint64_t)number);
    double *errors = variant->errors;
    for (int i = 0; i < MOST_ERRORS; i++) {
        errors[i] = clamp(random_normal(&random), -3, 3);
    }
    double stretch = throw.scale_error * errors[BY_SCALE];
    double offset = throw.height_error * errors[BY_HEIGHT] - stretch * throw.middle;
    struct point_motion end = trajectory_at(trajectory, throw.touchdown_time);
    throw.table += stretch * end.position.y - offset * portable_cos(end.angle);
    trajectory->local.y += offset;
    for (int i = 0; i < trajectory->count; i++) {
        noisy[i] = trajectory->at[i];
        noisy[i].point = vec2_scale(noisy[i].point, 1 + stretch);
        noisy[i].point.x += trajectory->point_noise * random_normal(&random);
        noisy[i].point.y += trajectory->point_noise * random_normal(&random);
        noisy[i].angle += trajectory->angle_noise * random_normal(&random);
    }
    trajectory->at = noisy;
    throw.release += throw.release_error * errors[BY_RELEASE];
    variant->plan = (struct sweep_plan){.scenario = &variant->scenario, .throws = 1};
    TRY(predict_scenario(scene, &throw, &variant->scenario, error));
    tolerances_apply(tolerances, errors + BY_TOLERANCE, &variant->scenario);
    variant->scenario.world.bottles[0].throw.angle += SOLVER_ERROR * errors[BY_SOLVER];
    return STATUS_OK;
}

/* The runner gives each attempt a seed of its own. */
static bool choose_variant(void *context, struct planned_throw *throw)
{
    throw->plan = &((struct ensemble *)context)->variants[throw->attempt].plan;
    return true;
}

static enum status count_outcome(void *context, struct planned_throw throw,
                                 const struct outcome *outcome, struct error *error)
{
    (void)error;
    const struct ensemble *ensemble = context;
    const struct chance_options *options = &ensemble->options;
    ensemble->variants[throw.attempt].touchdown_angle =
        outcome->touched ? outcome->touchdown_angle : (double)NAN;
    tally_add(ensemble->tally, outcome);
    if (options->progress) {
        options->progress(options->context, ensemble->tally->throws, options->throws);
    }
    return STATUS_OK;
}

/* Fits the touchdown angle as a sum of the errors' effects, one at a time and round again
 * (backfitting: Friedman and Stuetzle, 1981). It uses the angles up. */
static void find_weakest(struct variant *variants, struct chance_options options,
                         struct chance *chance)
{
    const int rounds = 30, count = BY_TOLERANCE + options.tolerances->count;
    double effects[MOST_ERRORS] = {0};
    for (int i = 0; i < rounds * count; i++) {
        struct regression line = {.terms = 2};
        for (const struct variant *at = variants; at < variants + options.throws; at++) {
            if (!isnan(at->touchdown_angle)) {
                regression_add(&line, (double[]){1, at->errors[i % count]}, at->touchdown_angle);
            }
        }
        if (line.count < 2 * count) {
            return;
        }
        regression_solve(&line);
        effects[i % count] += line.factors[1];
        for (struct variant *at = variants; at < variants + options.throws; at++) {
            at->touchdown_angle -= line.factors[1] * at->errors[i % count];
        }
    }
    chance->weakest = "bands";
    chance->weakest_effect = vec2_length((vec2){effects[BY_SCALE], effects[BY_HEIGHT]});
    for (int i = BY_TOLERANCE; i < count; i++) {
        if (fabs(effects[i]) > chance->weakest_effect) {
            chance->weakest = options.tolerances->at[i - BY_TOLERANCE].name;
            chance->weakest_effect = fabs(effects[i]);
        }
    }
}

enum status predict_chance(const struct scenario *scene, const struct measured_throw *throw,
                           struct chance_options options, struct chance *chance,
                           struct error *error)
{
    *chance = (struct chance){0};
    struct variant *variants = calloc((size_t)options.throws, sizeof *variants);
    struct observation *noisy = calloc((size_t) throw->trajectory.count, sizeof *noisy);
    enum status status = variants && noisy ? STATUS_OK : FAIL_MEMORY(error);
    for (int i = 0; status == STATUS_OK && i < options.throws; i++) {
        status = draw_variant(scene, *throw, options.tolerances, i, noisy, &variants[i], error);
    }
    if (status == STATUS_OK) {
        struct sweep_plan plan = {.scenario = scene, .throws = options.throws};
        struct ensemble ensemble = {options, variants, &chance->tally};
        struct runner_client client = {
            .plan = &plan, .context = &ensemble, .choose = choose_variant, .take = count_outcome};
        status = runner_run(client, options.jobs, error);
        find_weakest(variants, options, chance);
    }
    for (int i = 0; variants && i < options.throws; i++) {
        scenario_free(&variants[i].scenario);
    }
    free(variants);
    free(noisy);
    return status;
}
